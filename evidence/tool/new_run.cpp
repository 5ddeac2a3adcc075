#include "tool/new_run.h"

#include <random>

#include <unistd.h>

#include "tool/findings.h"
#include "tool/machine.h"
#include "tool/report.h"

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

Result<NewRun> NewRun::start(const os::Path& runs, const Header& header) {
  std::string time = header.started;
  std::erase_if(time, [](char c) { return c == '-' || c == ':' || c == '.'; });
  const os::Path folder = runs / (time + "-" + std::to_string(::getpid()));
  auto writer = LedgerWriter::create(folder.native() + ".jsonl", header);
  if (!writer) return std::unexpected(writer.error());
  return NewRun{folder, std::move(*writer)};
}

Result<> NewRun::publish(const Summary& summary, console::Console& console) const {
  if (auto written = write_report(summary, folder); !written) return written;
  const os::Path ledger = folder.native() + ".jsonl";
  console.json()["ledger"] = std::filesystem::absolute(ledger).native();
  console.json()["report"] = std::filesystem::absolute(folder / "index.html").native();
  console.print("Ledger: " + display_path(ledger));
  console.print("Report: " + display_path(folder / "index.html"));
  return {};
}

}  // namespace plumbline::evidence
