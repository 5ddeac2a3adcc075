#include "plumbcheck/report/report.h"

#include <fmt/core.h>

#include "plumbcheck/commands.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {

std::string escape_markup(std::string_view raw) {
  std::string safe;
  for (const char c : text::printable(raw)) {
    safe +=
        std::string_view("<>&\"'").contains(c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
    // XML has no way to hold U+FFFE or U+FFFF.
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
  }
  return safe;
}

Result<> write_report(const Summary& summary, const os::Path& folder) {
  const bool is_ours = summary.ledger.header.implementation.empty();
  Result<> done =
      os::write_file(folder / "index.html", is_ours ? html_report(summary) : outside_html(summary));
  if (done) {
    done = os::write_file(folder / "REPORT.md",
                          is_ours ? markdown_report(summary) : outside_markdown(summary));
  }
  return done ? os::write_file(folder / "junit.xml", junit_report(summary)) : done;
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
