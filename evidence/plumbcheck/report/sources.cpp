#include "plumbcheck/report/sources.h"

#include <algorithm>

namespace plumbline::evidence {

ManualPage parse_manual_page(const Lines& lines) {
  ManualPage page;
  std::string* part = nullptr;
  for (const std::string& line : lines) {
    if (line.starts_with("# ") && page.introduction.empty()) {
      page.purpose = line.substr(line.contains(": ") ? line.find(": ") + 2 : 2);
      part = &page.introduction;
    } else if (line.starts_with("##")) {
      part = line == "## Limits" ? &page.limits : nullptr;
    } else if (part != nullptr && (!part->empty() || !line.empty())) {
      *part += line + "\n";
    }
  }
  page.chief_limits = page.limits.substr(0, page.limits.find("\n\n"));
  std::ranges::replace(page.chief_limits, '\n', ' ');
  std::erase(page.chief_limits, '`');
  return page;
}

/// EVIDENCE-22
std::optional<Lines> Sources::read(const std::string& file) const {
  const os::Path path(file);
  const std::set<os::Path> kinds = {".cpp", ".h", ".json", ".patch"};
  const auto is_hidden = [](const os::Path& name) { return name.native().starts_with('.'); };
  if (!root || path.is_absolute() || file.contains('\0') || !kinds.contains(path.extension()) ||
      std::ranges::any_of(path, is_hidden)) {
    return std::nullopt;
  }
  auto lines = read_lines(*root / path);
  return lines ? std::optional(std::move(*lines)) : std::nullopt;
}

}  // namespace plumbline::evidence
