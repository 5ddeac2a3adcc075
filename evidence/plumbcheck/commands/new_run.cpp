#include "plumbcheck/commands/new_run.h"

#include <random>

#include <unistd.h>

#include "os/process.h"
#include "plumbcheck/ledger/fuzz_totals.h"
#include "plumbcheck/ledger/machine.h"
#include "plumbcheck/ledger/project.h"
#include "plumbcheck/report/write.h"
#include "plumbcheck/strength/mutation_score.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {

Header new_header(const Installation& installation, std::string profile,
                  std::optional<std::uint64_t> seed) {
  return {.started = current_time(),
          .commit = installation.commit,
          .dirty = installation.dirty,
          .compiler = installation.compiler,
          .machine = describe_machine(),
          .profile = std::move(profile),
          .seed = static_cast<std::uint32_t>(seed ? *seed : std::random_device()())};
}

/// EVIDENCE-9 and EVIDENCE-12
std::vector<Record> records_of_the_whole(const Ledger& ledger, const Installation& installation) {
  std::vector<Record> records = unmet_requirements(ledger, installation);
  if (auto total = total_of_mutants(ledger, installation)) records.push_back(std::move(*total));
  return records;
}

Result<NewRun> NewRun::start(const Installation& installation, const os::Path& runs,
                             Header header) {
  std::string time = header.started;
  std::erase_if(time, [](char c) { return c == '-' || c == ':' || c == '.'; });
  const os::Path folder = runs / (time + "-" + std::to_string(::getpid()));
  auto writer = LedgerWriter::create(folder.native() + ".jsonl", header);
  if (!writer) return std::unexpected(writer.error());
  return NewRun(installation, std::move(header), folder, std::move(*writer));
}

/// PROTOCOL-10
Result<NewRun> NewRun::start_theirs(const Installation& installation, const os::Path& runs,
                                    Header header, std::span<const std::string> commands) {
  const auto git = [](const std::string& question) {
    const auto said =
        os::run({{"sh", "-c", "git --no-optional-locks " + question}}, std::chrono::seconds(20));
    return said && said->exit.succeeded() ? said->output.substr(0, said->output.find('\n')) : "";
  };
  header.checker_commit = std::exchange(header.commit, git("rev-parse HEAD"));
  header.dirty = !header.commit.empty() && !git("status --porcelain --untracked-files=no").empty();
  const os::Path project = os::real_path(".");
  header.project = project.lexically_relative(os::real_path(runs));
  auto inputs = std::make_shared<const Inputs>(their_inputs(project, commands, header.contract));
  Secrets secrets(commands);
  secrets.hide_in(header);
  auto run = start(installation, runs, std::move(header));
  if (!run) return run;
  run->secrets_ = std::move(secrets);
  run->their_inputs_ = std::move(inputs);
  return run;
}

/// EVIDENCE-1, EVIDENCE-19
Result<> NewRun::add(Record record) {
  for (const std::string& id : record.requirements) {
    if (!record.stale.empty()) break;  // It is of the text that it had.
    if (const Requirement* cited = find(installation_->requirements, id)) {
      record.requirement_digests[id] = cited->digest;
      const bool is_a_cost = cited->title == "Cost" || cited->title.starts_with("Cost of ");
      if (is_a_cost && record.backs(id) && !record.measures.contains("cost_unit")) {
        record.measures["uncounted_costs"].push_back(id);
      }
    } else {
      record.conclude(Outcome::Error, "it cites " + text::quote(id) + ", which is not in spec/");
    }
  }
  if (record.method == "fuzz" && record.inputs && installation_->source) {
    auto totals = FuzzTotals::read(*installation_->source / FuzzTotals::file_in_the_source);
    if (!totals) return std::unexpected(totals.error());
    record.measures["totals"] = to_json(totals->targets[record.check].of(*record.inputs));
  }
  if (their_inputs_) {
    record.inputs = their_inputs_;
    record.source_digest = digest_of(*their_inputs_);
  }
  secrets_.hide_in(record);
  return writer_.append(ledger_.records.emplace_back(std::move(record)));
}

Result<> NewRun::seal() {
  auto sealed = writer_.seal();
  ledger_.sealed = sealed.has_value();
  return sealed;
}

Result<> NewRun::publish(console::Console& console) const {
  const Summary summary(ledger_, installation_->requirements);
  if (auto written = write_report(summary, *installation_, folder_); !written) return written;
  const os::Path ledger = folder_.native() + ".jsonl";
  console.json()["ledger"] = std::filesystem::absolute(ledger).native();
  console.json()["report"] = std::filesystem::absolute(folder_ / "index.html").native();
  console.print("Ledger: " + display_path(ledger));
  console.print("Report: " + display_path(folder_ / "index.html"));
  return {};
}

}  // namespace plumbline::evidence
