// Internal. The archive of a run together with its journal: formats 2 and 3 (CHECKPOINT-30).
//
// The checkpoint reads and writes format 1 alone, since a journal is no part of its contract.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "plumbline/checkpoint/archive.h"

namespace plumbline::durable {

struct WholeRun {
  checkpoint::Run own;
  std::vector<std::string> entries{};
};

/// Releases that know no `list` must take a run with one for newer, and not for damaged.
[[nodiscard]] bool has_a_list(std::span<const std::string> entries);

/// Format 1 if the journal is empty.
[[nodiscard]] Result<std::string> to_archive(const WholeRun& run);

/// Takes any format. It refuses as `from_record` does, and the bytes need not be trusted.
[[nodiscard]] Result<WholeRun> from_archive(std::string_view bytes);

}  // namespace plumbline::durable
