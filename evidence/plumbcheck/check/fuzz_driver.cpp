// A fuzzer starts from a copy of its corpus. One that spends all of its time there is run again,
// until it has tried as many new inputs as the corpus holds. A failing input is minimised for at
// most 30 seconds, or 5 under `smoke`.
#include <sstream>

#include <fmt/format.h>

#include "plumbcheck/check/drivers.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

/// What libFuzzer counted, from lines such as "#2048 NEW cov: 311 ft: 902 ...".
struct Statistics {
  std::uint64_t inputs = 0;
  std::uint64_t corpus_inputs = 0;
  std::uint64_t edges = 0;
  /// Inputs tried against edges reached: after the corpus, and then wherever the edges rose.
  std::vector<std::array<std::uint64_t, 2>> progress;

  [[nodiscard]] bool tried_new_input() const { return inputs > corpus_inputs; }
};

Statistics read_statistics(const std::string& log) {
  const auto number = [](std::string_view digits) {
    return text::to_integer<std::uint64_t>(digits).value_or(0);
  };
  Statistics counted;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    std::array<std::string, 4> words;
    std::istringstream(line) >> words[0] >> words[1] >> words[2] >> words[3];
    if (words[0] == "stat::number_of_executed_units:") counted.inputs = number(words[1]);
    if (!line.starts_with('#') || words[2] != "cov:") continue;
    const std::uint64_t inputs = number(words[0].substr(1));
    if (words[1] == "INITED") counted.corpus_inputs = inputs;
    if (words[1] == "INITED") counted.progress.clear();
    if (number(words[3]) > counted.edges || words[1] == "INITED") {
      counted.progress.push_back({inputs, number(words[3])});
    }
    counted.edges = std::max(counted.edges, number(words[3]));
  }
  return counted;
}

/// The first paragraph of the comment that a target's source starts with.
std::string description_in(const os::Path& source) {
  std::istringstream lines(os::read_file(source, max_json_bytes).value_or(""));
  std::string words;
  for (std::string line; std::getline(lines, line) && line.starts_with("// ");) {
    words += line.substr(words.empty() ? 3 : 2);
  }
  return words;
}

/// Minimises the input that stopped the fuzzer, and has the target describe it (EVIDENCE-4).
void keep_finding(CheckRun& check_run, const os::Path& finding) {
  const os::Path smallest = check_run.scratch / "smallest";
  const os::Path input = [&] {
    // A target that makes cases is shrunk as a case instead, which gives a smaller result.
    std::ignore = check_run.run({finding.native()}, CheckRun::Saving::EachCase);
    check_run.read_account();
    if (!check_run.saved_case.empty()) return finding;
    // libFuzzer's own limit is for each step, and a step of a hang takes the whole of its timeout.
    check_run.setting.profile.timeout = check_run.setting.profile.minimising;
    std::ignore = check_run.run({"-minimize_crash=1", "-max_total_time=3",
                                 "-exact_artifact_path=" + smallest.native(), finding.native()});
    return fs::exists(smallest) ? smallest : finding;
  }();
  check_run.fuzz_input = os::read_file(input, max_json_bytes).value_or("");
}

}  // namespace

/// EVIDENCE-2 and EVIDENCE-3
void run_fuzzer(CheckRun& check_run) {
  const os::Path data = check_run.installation.share() / "fuzz" / check_run.program.name;
  const os::Path corpus = check_run.scratch / "corpus";
  const os::Path finding = check_run.scratch / "finding";
  // libFuzzer adds to the first folder that it is given.
  fs::create_directory(corpus);
  Setting& setting = check_run.setting;
  if (setting.takes_the_corpus && fs::exists(data / "corpus")) fs::copy(data / "corpus", corpus);
  // Noting a long stack for each block, and holding back 256 MB of freed ones, takes half of the
  // time. Few inputs free as much as is still held back. A finding is replayed without these.
  setting.environment["ASAN_OPTIONS"] =
      "malloc_context_size=2:quarantine_size_mb=16:hard_rss_limit_mb=2048";
  const auto fuzz = [&](const std::string& limit) {
    std::vector<std::string> arguments = {
        // To libFuzzer a seed of 0 means "choose one".
        fmt::format("-seed={}", setting.seed == 0 ? UINT32_MAX : setting.seed), limit,
        "-print_final_stats=1", "-print_funcs=0", "-exact_artifact_path=" + finding.native()};
    if (!setting.corpus.empty()) arguments.push_back(setting.corpus);
    arguments.push_back(corpus);
    if (fs::exists(data / "dictionary")) {
      arguments.push_back("-dict=" + (data / "dictionary").native());
    }
    return check_run.run(arguments);
  };
  const int seconds = setting.profile.fuzz_seconds;
  // libFuzzer stops once more whole seconds than this have passed, and takes 0 for no limit.
  const std::string for_a_time = fmt::format("-max_total_time={}", std::max(seconds - 1, 1));
  auto finished = fuzz(seconds == 0 ? "-runs=0" : for_a_time);
  // libFuzzer's time includes the corpus, which on a busy machine can take all of it.
  if (seconds > 0 && finished && finished->exit.succeeded()) {
    const Statistics first = read_statistics(finished->errors);
    if (!first.tried_new_input()) finished = fuzz(fmt::format("-runs={}", 2 * first.corpus_inputs));
  }
  if (!finished) {
    check_run.record.conclude(Outcome::Error, finished.error().message);
    return;
  }
  check_run.log = finished->errors;
  std::optional<Outcome> claimed = check_run.read_account();
  const std::string claimed_reason = check_run.record.reason;
  setting.environment.erase("ASAN_OPTIONS");
  if (fs::exists(finding) && !setting.findings.empty()) keep_finding(check_run, finding);

  const Statistics counted = read_statistics(finished->errors);
  check_run.record.cases = counted.inputs;
  check_run.record.measures.update({{"about", description_in(data / "target.cpp")},
                                    {"corpus_inputs", counted.corpus_inputs},
                                    {"edges", counted.edges},
                                    {"progress", counted.progress}});
  if (claimed == Outcome::Fail || claimed == Outcome::Error) {
    check_run.record.conclude(*claimed, claimed_reason);
  } else if (!finished->exit.succeeded()) {
    check_run.conclude_died(*finished);
  } else if (counted.edges == 0) {
    check_run.record.conclude(Outcome::Error,
                              "it ran without coverage; is the library instrumented?");
  } else if (seconds > 0 && !counted.tried_new_input()) {
    check_run.record.conclude(Outcome::Error, "it tried no new input, so it checked nothing");
  } else {
    check_run.record.conclude(Outcome::Pass);
  }
}

}  // namespace plumbline::evidence
