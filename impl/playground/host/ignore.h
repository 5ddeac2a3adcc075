// Internal. The patterns of .gitignore files (PLAYGROUND-19).
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace plumbline::host {

/// The patterns in force in one folder. A copy is cheap enough to make for each folder below it.
class Ignored {
 public:
  /// Those of the folders above it, as far up as its repository goes. The path is real.
  [[nodiscard]] static Ignored above(const os::Path& folder);

  /// Adds the folder's own. A repository inside another starts afresh.
  void enter(const os::Path& folder);

  /// The path is in the folder that was last entered.
  [[nodiscard]] bool has(std::string_view path, bool is_folder) const;

 private:
  struct Pattern {
    /// Between its slashes.
    std::vector<std::string> parts;
    bool is_anchored = false;
    bool is_negated = false;
    bool needs_a_folder = false;
  };
  struct List {
    /// With a final slash.
    std::string folder;
    std::vector<Pattern> patterns{};
  };

  void read(const os::Path& folder, const os::Path& file);

  std::vector<std::shared_ptr<const List>> lists_;
};

}  // namespace plumbline::host
