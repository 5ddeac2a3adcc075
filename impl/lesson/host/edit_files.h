// Internal. Applies a table of edits to a folder of lessons (LESSON-13).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lesson/host/diff.h"
#include "lesson/host/table.h"
#include "os/folder.h"

namespace plumbline::host {

struct RowError {
  std::size_t row = 0;
  std::string file;  ///< As the table names it. Empty for a malformed row, which has no line.
  std::uint64_t line = 0;
  Error error;
};

struct ChangedFile {
  std::string path;  ///< From the root.
  std::vector<ChangedLine> lines;
  std::string diff;  ///< Only in a dry run.
};

struct EditReport {
  /// The files that were written or, in a dry run, would be.
  std::vector<ChangedFile> changed;
  /// The files, from the root, that already had all of their edits.
  std::vector<std::string> done;
  /// Those left unwritten beside a refusal, because a second run would undo their edits.
  std::vector<std::string> held_back;
  /// In order of row.
  FirstFew<RowError> errors;
  /// The first error that stopped everything.
  std::optional<RowError> stopped_by;
};

enum class Writing : std::uint8_t { ForReal, DryRun };

/// Refuses as a whole only if `root` is not a folder.
[[nodiscard]] Result<EditReport> edit_lessons(lesson::internal::Table table, const os::Path& root,
                                              Writing writing, os::Disk& disk);

}  // namespace plumbline::host
