// Internal. Copies of lessons, and taking lines back from them (LESSON-14 and 15).
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "os/folder.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::host {

struct Snapshot {
  os::Path file;  ///< With links resolved.
  os::Path copy;
};

enum class IfTaken : std::uint8_t { Refuse, Replace };

/// Whether a snapshot's record stands beside this file.
[[nodiscard]] bool is_a_copy(const os::Path& file);

/// Told how many files are done, of how many.
using OnProgress = std::function<void(std::size_t, std::size_t)>;

/// Checks every file and slot, and drafts every copy, before it fills any slot. `taken` gains each
/// copy that is made, so it is right even if the disk fails halfway.
[[nodiscard]] Result<> take_snapshots(const os::Path& snapshots, std::span<const os::Path> files,
                                      IfTaken if_taken, os::Disk& disk,
                                      std::vector<Snapshot>& taken,
                                      const OnProgress& on_progress = {});

/// How many lines changed. `IfRewritten::Restore` also lets a copy with no record be used, but only
/// for questions that are the same in both.
[[nodiscard]] Result<std::uint64_t> restore_lesson(
    const os::Path& snapshots, const os::Path& file, std::span<const lesson::LineRange> ranges,
    os::Disk& disk, lesson::IfRewritten if_rewritten = lesson::IfRewritten::Refuse);

}  // namespace plumbline::host
