#include "tool/report.h"

#include "tool/commands.h"

namespace plumbline::evidence {

Result<> write_report(const Summary& summary, const os::Path& folder) {
  const auto written = os::write_file(folder / "index.html", html_report(summary));
  return written ? os::write_file(folder / "REPORT.md", markdown_report(summary)) : written;
}

Result<> report(const Installation& installation, const std::string& file,
                const std::string& folder, Console& console) {
  const auto ledger = read_ledger(file);
  if (!ledger) return std::unexpected(ledger.error());
  const Summary summary(*ledger, installation.requirements);
  if (auto written = write_report(summary, folder); !written) return written;
  const std::string page = (os::Path(folder) / "index.html").native();
  console.json() = {{"verdict", summary.verdict()}, {"report", page}};
  console.print(summary.headline() + "\nReport: " + page);
  return {};
}

}  // namespace plumbline::evidence
