// What a report can show beside its ledger: the manual, and the source if it is at hand.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plumbcheck/ledger/citations.h"

namespace plumbline::evidence {

using Lines = std::vector<std::string>;

/// The parts of a component's page in spec/ that are no requirement, as Markdown.
struct ManualPage {
  /// What its title says after the component's name.
  std::string purpose;
  /// From below the title to the first section.
  std::string introduction;
  /// The section "Limits", and its first paragraph.
  std::string limits;
  std::string chief_limits;
};

[[nodiscard]] ManualPage parse_manual_page(const Lines& lines);

struct Sources {
  std::optional<os::Path> root{};
  /// What to say where lines would be shown, if there is no root.
  std::string lack = "The source is not at hand, so its lines cannot be shown.";
  Citations code{};
  Citations models{};
  /// By component.
  std::map<std::string, ManualPage> manual{};
  /// The components that have a core, whose coverage and defects can be measured.
  std::set<std::string> cores{};
  /// What has changed under each record that is stale.
  std::map<const Record*, std::string> stale{};

  /// Nothing unless it is a file of code, vectors or a patch, under the root. A ledger may name any
  /// path, and a report is passed on to others.
  [[nodiscard]] std::optional<Lines> read(const std::string& file) const;
};

}  // namespace plumbline::evidence
