#include <csignal>
#include <sstream>

#include "plumbcheck/check/drivers.h"

namespace plumbline::evidence {

const Profile* Profile::named(std::string_view name) {
  const auto* const found = std::ranges::find(profiles, name, &Profile::name);
  return found == profiles.end() ? nullptr : found;
}

Result<os::Finished> CheckRun::run(const std::vector<std::string>& arguments, Saving saving) const {
  os::Command command{installation.command_of(program)};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.directory = scratch.native();
  command.environment = {
      {"PLUMBLINE_SEED", std::to_string(setting.seed)},
      {"PLUMBLINE_PROFILE", std::string(setting.profile.name)},
      {"PLUMBLINE_ACCOUNT", scratch.native()},
      {"PLUMBLINE_SAVE_EACH_CASE", saving == Saving::EachCase ? "1" : ""},
      {"PLUMBLINE_SOURCE", installation.source.value_or("").native()},
      // The user's own settings could make a test run nothing, or a sanitizer report nothing.
      {"GTEST_REPEAT", "1"},
      {"GTEST_TOTAL_SHARDS", "1"},
      {"GTEST_SHARD_INDEX", "0"},
      {"ASAN_OPTIONS", ""},
      {"LSAN_OPTIONS", ""},
      {"UBSAN_OPTIONS", "print_stacktrace=1"}};
  for (const auto& [name, value] : setting.environment) command.environment[name] = value;
  // Processes of one program add their counts to one of a few files, under a lock.
  if (!setting.coverage.empty()) {
    command.environment["LLVM_PROFILE_FILE"] = setting.coverage / "%2m.profraw";
  }
  return os::run(command, setting.profile.timeout);
}

std::optional<Outcome> CheckRun::read_account() {
  saved_case = os::read_file(scratch / "case.json", max_json_bytes).value_or("");
  const auto text = os::read_file(scratch / "account.json", max_json_bytes);
  if (!text) return std::nullopt;
  const auto claimed = read_json_text(*text, [&](const Field& account) -> std::optional<Outcome> {
    record.requirements = account.list("requirements", &Field::text);
    record.places = account.list("places", read_place);
    record.cases = account["cases"].whole<std::uint64_t>();
    record.measures = read_measures(account["measures"]);
    if (const auto method = account.find("method")) {
      record.method = method_names[method->one_of<std::size_t>(method_names)];
    }
    if (const auto reason = account.find("reason")) record.reason = reason->text();
    const auto outcome = account.find("outcome");
    return outcome ? std::optional(outcome->one_of<Outcome>(outcome_names)) : std::nullopt;
  });
  if (claimed) return *claimed;
  record.reason = "its account cannot be read: " + claimed.error().message;
  return Outcome::Error;
}

void CheckRun::conclude_died(const os::Finished& finished) {
  record.conclude(Outcome::Error, diagnosis(finished));
  // SIGKILL comes from outside, as when the machine is out of memory.
  if (finished.exit.signal != SIGKILL) record.measures["crashed"] = true;
  if (finished.exit.timed_out || record.reason.ends_with("libFuzzer: timeout")) {
    record.measures["hung"] = true;
  }
}

std::string diagnosis(const os::Finished& finished) {
  std::string last;
  std::istringstream lines(finished.errors);
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) last = line.substr(0, 400);
    if (line.starts_with("SUMMARY: ") || line.contains("Assertion")) break;
  }
  return "it " + finished.exit.describe() + (last.empty() ? "" : ": " + last);
}

}  // namespace plumbline::evidence
