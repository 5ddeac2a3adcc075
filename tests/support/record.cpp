#include "support/record.h"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>

#include "json/json.h"
#include "os/file.h"
#include "plumbline/internal/text.h"

namespace plumbline::support {
namespace {

struct Account {
  std::set<std::string> requirements;
  std::string method;
  std::optional<std::uint64_t> cases;
  Json measures = Json::object();
  std::string shortfall;
  Json places = Json::array();
};

Account& account() {
  static Account current;
  return current;
}

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void keep(const std::string& name, std::string_view bytes) {
  const os::Path folder = setting("PLUMBLINE_ACCOUNT");
  if (folder.empty()) return;
  // Not `os::write_file`, which is among what is checked.
  if (!(std::ofstream(folder / name, std::ios::binary) << bytes << std::flush)) {
    std::cerr << "cannot write " << folder / name << '\n';
    std::_Exit(1);
  }
}

void keep_account(Json ending = Json::object()) {
  const Account& now = account();
  ending.update({{"requirements", now.requirements},
                 {"cases", now.cases.value_or(now.method.empty() ? 1 : 0)},
                 {"measures", now.measures},
                 {"places", now.places}});
  if (!now.method.empty()) ending["method"] = now.method;
  keep("account.json", to_text(ending));
}

void add_to(Json& count, std::uint64_t more) {
  count = (count.is_null() ? 0 : count.get<std::uint64_t>()) + more;
}

void count_faults(const char* kind, std::uint64_t more) {
  add_to(account().measures[kind], more);
  count_cases(more);
  account().method = "crash";
}

/// Why the check has not earned its method, if it has not (EVIDENCE-19).
std::string unearned(const Account& now) {
  const auto lacks = [&](const char* measure) { return now.measures.value(measure, Json(0)) == 0; };
  if (now.method == "crash" && lacks("kills") && lacks("failed_calls")) {
    return "it is labelled crash, but counted no kill and no failed call";
  }
  if (now.method == "exhaustive" && lacks("bound")) {
    return "it is labelled exhaustive, but states no bound";
  }
  if (now.method == "peer" && lacks("peer")) return "it is labelled peer, but names none";
  if (now.method == "power" && lacks("most_unsynced_calls_for_all_subsets")) {
    return "it is labelled power, but built no disk";
  }
  if (now.method == "proof" &&
      (lacks("proved") || lacks("trusted") || now.measures.value("planted", Json()).empty())) {
    return "it is labelled proof, but states none, or refuted no planted defect";
  }
  if (now.method == "property" && now.cases == 1U) {
    return "it is labelled property, but drew one case";
  }
  return {};
}

}  // namespace

std::uint32_t seed() {
  return text::to_integer<std::uint32_t>(setting("PLUMBLINE_SEED")).value_or(1);
}

std::size_t by_profile(std::size_t smoke, std::size_t standard, std::size_t full) {
  const std::string_view profile = setting("PLUMBLINE_PROFILE");
  if (profile == "full") return full;
  return profile == "standard" || profile == "core" ? standard : smoke;
}

void cite(const std::vector<std::string>& requirements) {
  const std::size_t before = account().requirements.size();
  account().requirements.insert(requirements.begin(), requirements.end());
  if (account().requirements.size() > before) keep_account();
}

/// EVIDENCE-22
void note_place(std::string_view file, std::size_t line) {
  // ccache names a file from the build's folder.
  while (file.starts_with("../")) file.remove_prefix(3);
  account().places.push_back({{"file", file}, {"line", line}});
}

void blame(const std::vector<std::string>& requirements) {
  account().requirements.clear();
  cite(requirements);
}

void use_method(std::string_view method) {
  account().method = method;
  keep_account();
}

void use_peer(const std::string& version) {
  account().measures["peer"] = version.substr(0, version.find('\n'));
  count_cases(1);
  use_method("peer");
}

void count_cases(std::uint64_t more) { account().cases = account().cases.value_or(0) + more; }

void count_reaching(const std::string& requirement, std::uint64_t more) {
  cite({requirement});
  add_to(account().measures["reached"][requirement], more);
}

void use_exhaustive(const std::string& bound) {
  account().measures["bound"] = bound;
  use_method("exhaustive");
}

void describe_proof(const Json& measures) { account().measures.update(measures); }

void count_kills(std::uint64_t more) { count_faults("kills", more); }

void count_failed_calls(std::uint64_t more) { count_faults("failed_calls", more); }

void use_sample(const std::string& name) { account().measures["sample"] = name; }

void limits_cost(const std::string& unit) { account().measures["cost_unit"] = unit; }

void measure(const std::string& name, double value) { account().measures[name] = value; }

void measure(const std::string& name, const std::map<std::string, double>& values) {
  account().measures[name] = values;
}

void note_reach(const std::string& dimension, std::uint64_t size) {
  account().measures["reach"][dimension] = size;
}

void describe_workload(const std::string& text) { account().measures["workload"] = text; }

void figure(const std::string& name, double value, std::optional<double> at_most,
            const Beside& beside) {
  Json entry = {{"name", name}, {"value", value}};
  if (!beside.peer.empty()) entry.update({{"peer", beside.peer}, {"level", beside.level}});
  if (!beside.group.empty()) entry["group"] = beside.group;
  std::cout << name << ": " << value;
  if (at_most) {
    entry["target"] = *at_most;
    std::cout << " (target at most " << *at_most << ")";
  }
  std::cout << '\n';
  account().measures["figures"].push_back(entry);
}

void save_case(std::string_view text) { keep("case.json", text); }

bool saves_each_case() { return !setting("PLUMBLINE_SAVE_EACH_CASE").empty(); }

bool wants_only_a_verdict() { return !setting("PLUMBLINE_VERDICT_ONLY").empty(); }

void checked_too_little(const std::string& reason) { account().shortfall = reason; }

void begin_record() { account() = {}; }

std::string end_record(std::string_view outcome, const std::string& reason) {
  Account& now = account();
  if (outcome == "pass") {
    if (now.shortfall.empty()) now.shortfall = unearned(now);
    if (now.requirements.empty()) now.shortfall = "it cites no requirement";
    if (now.cases == 0U || (!now.cases && !now.method.empty())) now.shortfall = "it ran no case";
  } else {
    now.shortfall.clear();
  }
  keep_account(now.shortfall.empty() ? Json{{"outcome", outcome}, {"reason", reason}}
                                     : Json{{"outcome", "error"}, {"reason", now.shortfall}});
  return now.shortfall;
}

}  // namespace plumbline::support
