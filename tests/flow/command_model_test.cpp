// `flow run` and `flow check` against the model, on generated programs written out as listings.
#include "flow/oracle.h"
#include "flow/vocabulary.h"
#include "support/test.h"

namespace plumbline {
namespace {

namespace spec = cases::flow;
using oracles::Choices;
using oracles::Notes;
using oracles::flow::Op;
using std::to_string;

spec::Run draw_run(Choices& choices) {
  const auto operation = oracles::Flow::generate(choices).front();
  if (const auto* run = std::get_if<spec::Run>(&operation)) return *run;
  const auto& check = std::get<spec::Check>(operation);
  return {check.dialect, check.bodies, {}, {}, {.max_steps = 2'000}, false};
}

/// A program as a file, with the place of each call in it.
class Written {
 public:
  explicit Written(const spec::Run& run) : mask_(run.dialect == spec::Dialect::Mask) {
    std::size_t line = 1;
    for (std::size_t body = 0; body < run.bodies.size(); ++body) {
      ++line;
      text += "b" + to_string(body) + ":\n";
      for (std::size_t call = 0; call < run.bodies[body].size(); ++call) {
        const std::size_t indent = (body + call) % 5;
        places_[{body, call}] = {++line, indent + 1};
        text += std::string(indent, ' ') + words(run.bodies[body][call], run.constants) + "\n";
      }
    }
  }

  [[nodiscard]] support::Ran give_to(const std::string& command,
                                     std::vector<std::string> options) const {
    support::Folder folder;
    options.insert(options.begin(), {"flow", command, folder.write("a.flow", text)});
    if (mask_) options.emplace_back("--dialect=mask");
    return support::run_plumbline(options);
  }

  /// A fault at the start of an empty entry has no call, and so no line to compare.
  [[nodiscard]] bool reports(const Json& error, const spec::Fault& fault) const {
    const auto place = places_.find({fault.body, fault.call});
    return error.value("code", "") == fault.code && error.value("cause", "") == fault.cause &&
           error.at("body") == fault.body && error.at("call") == fault.call &&
           error.contains("message") &&
           (place == places_.end() || (error.at("line") == place->second.first &&
                                       error.at("column") == place->second.second));
  }

  std::string text = "# generated\n";
  std::set<std::uint8_t> variables;

 private:
  /// Variables and constants go by name and value, since a listing numbers them itself.
  std::string words(const spec::Call& call, const std::vector<std::int64_t>& constants) {
    static const std::map<Op, std::string> verbs = {{Op::VarGet, "var_get"},
                                                    {Op::VarSet, "var_set"},
                                                    {Op::VarChange, "var_change"},
                                                    {Op::Peel, "peel"}};
    const Op op = oracles::flow::op_of(call);
    const auto [low, middle, high] = call.immediates;
    if (verbs.contains(op) && (mask_ || op != Op::Peel)) {
      variables.insert(low);
      return verbs.at(op) + " v" + to_string(low);
    }
    if (op == Op::Constant) {
      const std::size_t index = low + (256U * middle) + (65'536U * high);
      return index < constants.size() ? "constant " + to_string(constants[index])
                                      : "0x90 255 255 255";
    }
    return to_string(call.opcode) + " " + to_string(low) + " " + to_string(middle) + " " +
           to_string(high);
  }

  using Pair = std::pair<std::size_t, std::size_t>;
  bool mask_;
  std::map<Pair, Pair> places_;
};

std::vector<std::string> options_of(const spec::Run& run, const Written& listing) {
  std::vector<std::string> options = {"--iteration-cap=" + to_string(run.limits.iteration_cap),
                                      "--max-depth=" + to_string(run.limits.max_depth),
                                      "--max-steps=" + to_string(run.limits.max_steps),
                                      "--max-stack=" + to_string(run.limits.max_stack)};
  for (const auto& [index, value] : run.variables) {
    if (!listing.variables.contains(index)) continue;
    options.push_back("--set=v" + to_string(index) + "=" + to_string(value));
  }
  if (run.trace) options.emplace_back("--trace");
  return options;
}

bool has_state(const Json& json, const Written& listing, spec::Ran expected) {
  const auto same_value = [&](std::uint8_t index) {
    return json.at("variables").at("v" + to_string(index)) == expected.variables[index];
  };
  return json.at("variables").size() == listing.variables.size() &&
         std::ranges::all_of(listing.variables, same_value) &&
         json.at("stack") == Json(expected.stack) && json.at("output") == Json(expected.output) &&
         json.at("steps") == expected.steps &&
         (expected.error ? listing.reports(json.at("error"), *expected.error)
                         : !json.contains("error"));
}

std::string objection(const Written& listing, const support::Ran& ran,
                      const cases::Flow::Answer& expected) {
  return listing.text + testing::PrintToString(ran) +
         "\nmodel: " + to_text(cases::Flow::write(expected));
}

std::string run_against_the_model(Choices& choices, Notes& notes) {
  const bool as_json = !choices.one_in(2);
  const spec::Run run = draw_run(choices);
  Notes unused;  // So few cases are no evidence for the engine's own requirements.
  const auto expected = std::get<spec::Ran>(oracles::Flow::Model::apply(run, unused));
  const Written listing(run);
  auto options = options_of(run, listing);
  if (as_json) options.emplace_back("--json");
  const auto ran = listing.give_to("run", options);
  options.emplace_back("--engine=plain");
  const auto plain = listing.give_to("run", options);
  notes.reach(as_json ? "as JSON" : "as text");
  notes.reach(expected.error ? "failure" : "success");
  if (!expected.events.empty()) notes.reach("traced");
  if (!expected.output.empty()) notes.reach("output");

  std::string lines;
  for (const std::int64_t value : expected.output) lines += to_string(value) + "\n";
  const std::size_t refusals = expected.error && !as_json ? 1 : 0;
  const auto agrees = [&](const support::Ran& each) {
    // A generated program often reads a variable that it never sets, which is warned of first.
    std::string_view errors = each.errors;
    while (errors.starts_with("warning: the variable ")) {
      errors.remove_prefix(errors.find('\n') + 1);
    }
    return each.exit.signal == 0 && each.exit.status == (expected.error ? 1 : 0) &&
           std::cmp_equal(std::ranges::count(errors, '\n'), expected.events.size() + refusals) &&
           (as_json ? has_state(each.json(), listing, expected) : each.output == lines);
  };
  if (!agrees(plain)) return "with --engine plain:\n" + objection(listing, plain, expected);
  return agrees(ran) ? "" : objection(listing, ran, expected);
}

std::string check_against_the_model(Choices& choices, Notes& notes) {
  const spec::Run run = draw_run(choices);
  Notes unused;
  const auto expected = std::get<spec::Checked>(
      oracles::Flow::Model::apply(spec::Check{run.dialect, run.bodies}, unused));
  const Written listing(run);
  const auto ran = listing.give_to("check", {"--json"});
  const bool sound = expected.problems.empty();
  notes.reach(sound ? "no problem" : "problems");
  if (expected.problems.size() > 1) notes.reach("several problems");

  const Json json = ran.json();
  const Json& problems = json.at("problems");
  const auto reported = [&](const Json& error, const spec::Fault& fault) {
    return listing.reports(error, fault);
  };
  const bool agrees = ran.exit.signal == 0 && ran.exit.status == (sound ? 0 : 1) &&
                      std::equal(problems.begin(), problems.end(), expected.problems.begin(),
                                 expected.problems.end(), reported) &&
                      (sound ? !json.contains("error") : json.at("error") == problems.front());
  return agrees ? "" : objection(listing, ran, expected);
}

// Each case starts a process, so the smaller samples must reach only the commoner classes.

TEST(FlowRun, ReportsWhatTheModelDoesOnGeneratedListings) {
  covers("FLOW-25", "FLOW-29");
  const std::vector<std::string_view> classes = {"as JSON", "as text", "failure",
                                                 "traced",  "success", "output"};
  support::for_all({"flow", std::span(classes).first(support::by_profile(4, 6, 6)),
                    support::by_profile(28, 70, 300)},
                   run_against_the_model);
}

TEST(FlowCheck, ListsWhatTheModelFindsInGeneratedListings) {
  covers("FLOW-26");
  const std::vector<std::string_view> classes = {"no problem", "problems", "several problems"};
  support::for_all({"flow", std::span(classes).first(support::by_profile(2, 3, 3)),
                    support::by_profile(24, 70, 200)},
                   check_against_the_model);
}

}  // namespace
}  // namespace plumbline
