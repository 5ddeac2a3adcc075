// Internal. The archive of a run together with its journal: format 2 (CHECKPOINT-30).
//
// The core reads and writes format 1 alone, since a journal is no part of its contract.
#pragma once

#include <string>
#include <vector>

#include "plumbline/checkpoint/archive.h"

namespace plumbline::host {

struct WholeRun {
  checkpoint::Run own;
  std::vector<std::string> entries{};
};

/// Format 1 if the journal is empty.
[[nodiscard]] Result<std::string> to_archive(const WholeRun& run);

/// Takes either format. It refuses as `from_record` does, and the bytes need not be trusted.
[[nodiscard]] Result<WholeRun> from_archive(std::string_view bytes);

}  // namespace plumbline::host
