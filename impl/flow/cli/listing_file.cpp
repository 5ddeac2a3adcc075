#include "flow/cli/listing_file.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/first_few.h"
#include "console/wording.h"
#include "flow/core/rules.h"
#include "flow/host/durable_vocabulary.h"
#include "json/json.h"
#include "os/file.h"
#include "plumbline/flow/check.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

constexpr std::size_t max_listing_bytes = std::size_t{128} << 20U;

std::string reason_for(flow::Cause cause) {
  if (cause == flow::Cause::Overflow) return "Overflow: the result does not fit in 64 bits";
  if (cause == flow::Cause::DivideByZero) return "DivideByZero: the right operand is 0";
  return "Unsupported: this dialect does not define the call";
}

std::string bad_condition(Code code) {
  const std::string start = "its condition is the calls just before it, but ";
  if (code == Code::StackUnderflow) return start + "in this body they do not make a value";
  if (code == Code::UncoveredArity) return start + "one of them has no known arity";
  return start + "they reach back into a branch or loop";
}

}  // namespace

ListingFile::ListingFile(std::string source, flow::Listing parsed, std::string path,
                         const flow::Vocabulary& vocabulary)
    : text(std::move(source)),
      listing(std::move(parsed)),
      path_(std::move(path)),
      vocabulary_(&vocabulary) {}

Result<ListingFile> ListingFile::load(const std::string& path, const flow::Vocabulary& vocabulary,
                                      console::Console& console) {
  auto source = os::read_text(path, max_listing_bytes);
  if (!source) return std::unexpected(source.error());
  auto parsed = flow::parse_listing(*source, vocabulary);
  const std::string shown = text::one_line(path);
  if (parsed) return ListingFile(std::move(*source), std::move(*parsed), shown, vocabulary);
  const auto [line, column] = parsed.error().at;
  console.json()["error"] = {{"line", line}, {"column", column}};
  std::string message = fmt::format("{}:{}:{}: {}", shown, line, column, parsed.error().message);
  if (flow::parse_listing(*source, host::durable_vocabulary)) {
    message += "; it is for durable flows, which need --store and --run";
  }
  return refuse(parsed.error().code, message);
}

const flow::Call* ListingFile::call_at(flow::Position at) const {
  const flow::Program& program = listing.program;
  if (at.body >= program.size() || at.call >= program[at.body].size()) return nullptr;
  return &program[at.body][at.call];
}

flow::Location ListingFile::location(flow::Position at) const {
  return call_at(at) ? listing.locations[at.body][at.call] : flow::Location{};
}

std::string ListingFile::describe(flow::Position at) const {
  const flow::Call* call = call_at(at);
  if (!call) return path_;
  std::string word((*vocabulary_)[call->opcode].name);
  if (word.empty()) word = fmt::format("{:#04x}", std::to_underlying(call->opcode));
  const auto [line, column] = location(at);
  return fmt::format("{}:{}:{}: {} in '{}'", path_, line, column, word, listing.labels[at.body]);
}

std::string ListingFile::reason(const flow::Fault& fault,
                                const std::optional<flow::Limits>& limits) const {
  const auto past = [](std::uint64_t limit, std::string_view what, std::string_view option) {
    return fmt::format("more than {} {}; if that is intended, raise {}", limit, what, option);
  };
  switch (fault.code) {
    case Code::MissingEntryBody:
      return "there is no body; start one with a label, such as 'main:'";
    case Code::UnresolvedBody:
      return "it names the entry or a body that does not exist";
    case Code::RecursionDepth:
      if (!limits) return "it names a body that leads back here";
      return past(limits->max_depth, "nested bodies", "--max-depth");
    case Code::IterationCap:
      return past(limits->iteration_cap, "passes", "--iteration-cap");
    case Code::StepBudget:
      return past(limits->max_steps, "steps", "--max-steps");
    case Code::StackLimit:
      return past(limits->max_stack, "values on the stack", "--max-stack");
    default:
      break;
  }
  const flow::Word& word = (*vocabulary_)[call_at(fault.at)->opcode];
  if (flow::internal::role_of(word) == flow::internal::Role::ConditionalLoop) {
    return bad_condition(fault.code);
  }
  if (fault.code == Code::StackUnderflow) {
    return fmt::format("it takes {} from the stack, which has too few", *word.arity);
  }
  return "the engine runs only if, if_else, repeat, while and repeat_until";
}

Error ListingFile::explain(const flow::Fault& fault, const std::optional<flow::Limits>& limits,
                           std::optional<flow::Cause> cause) const {
  return {fault.code,
          describe(fault.at) + ": " + (cause ? reason_for(*cause) : reason(fault, limits))};
}

Json ListingFile::to_json(const Error& error, flow::Position at) const {
  return {{"code", name(error.code)}, {"message", error.message},  {"body", at.body},
          {"call", at.call},          {"line", location(at).line}, {"column", location(at).column}};
}

/// CLI-7 and FLOW-26
Result<> ListingFile::check(console::Console& console) const {
  const std::vector<flow::Fault> faults = flow::check(listing.program, *vocabulary_);
  if (faults.empty()) return {};
  Json problems = Json::array();
  const std::size_t listed = std::min(faults.size(), max_listed);
  for (const flow::Fault& fault : std::span(faults).first(listed)) {
    const Error error = explain(fault, std::nullopt);
    console.print(fmt::format("{} [{}]", error.message, name(error.code)));
    if (console.wants_json()) problems.push_back(to_json(error, fault.at));
  }
  const Error first = explain(faults[0], std::nullopt);
  console.json()["problems"] = std::move(problems);
  if (listed < faults.size()) console.json()["left_out"] = faults.size() - listed;
  console.json()["error"] = to_json(first, faults[0].at);
  if (console.wants_json()) return std::unexpected(first);
  return refuse(first.code, path_ + " has " + console::counted(faults.size(), "problem") +
                                left_out_note(faults.size() - listed));
}

}  // namespace plumbline::cli
