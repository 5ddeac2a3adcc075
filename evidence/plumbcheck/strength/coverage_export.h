// Reads what `llvm-cov export` prints (EVIDENCE-10).
#pragma once

#include <functional>
#include <set>

#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

/// A way that a condition never went.
struct Untaken {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  bool way = false;
};

struct Covered {
  Share lines;
  /// Each condition counts twice: once for true, and once for false.
  Share branches;
  /// The conditions that were shown to decide their `&&` or `||` by themselves.
  Share mcdc;
  /// As "core/span.cpp:10:9 is never true".
  std::vector<std::string> missed;
  std::set<std::string> files;
  std::vector<Untaken> untaken;
};

/// llvm-cov counts a template once for each instantiation. Here all that stand at one place in the
/// source are one. `name_of` gives a file's name in the source, or an empty text to leave it out.
[[nodiscard]] Result<Covered> read_coverage(
    std::string_view json, const std::function<std::string(const std::string&)>& name_of);

}  // namespace plumbline::evidence
