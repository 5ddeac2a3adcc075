// A record stands beside each copy. One index for the whole folder was turned down: a copy and its
// entry could not then be written under one lock, or be moved together.
#include "lesson/host/snapshot.h"

#include <climits>
#include <map>

#include "lesson/host/lesson_file.h"
#include "os/batch.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format = "plumbline-snapshot ";

std::string shown(const os::Path& path) { return text::quote_path(path.native()); }

bool is_there(const os::Path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

Snapshot slot_for(const os::Path& snapshots, const os::Path& file) {
  return {file, snapshots / file.parent_path().filename() / file.filename()};
}

os::Path record_of(const os::Path& copy) {
  return copy.parent_path() / ("." + copy.filename().native() + ".source");
}

os::Path from_slot(const Snapshot& slot) {
  std::error_code empty_if_unknown;
  return fs::relative(slot.file, slot.copy.parent_path(), empty_if_unknown);
}

std::string record_for(const Snapshot& slot) {
  return std::string(format) + "1" + '\0' + slot.file.native() + '\0' + from_slot(slot).native() +
         '\0';
}

/// Whether the slot, which holds something, has a record. A record of another source is refused
/// (LESSON-14 and LESSON-15).
Result<bool> check_source(const Snapshot& slot) {
  std::error_code absent_is_different;
  if (fs::equivalent(slot.file, slot.copy, absent_is_different)) {
    return refuse(Code::SnapshotCollision,
                  shown(slot.file) + " would be its own copy; keep snapshots in another folder");
  }
  const os::Path path = record_of(slot.copy);
  if (!is_there(path)) return false;
  const auto record = os::read_file(path, 65'536);
  if (!record) return std::unexpected(record.error());
  std::vector<std::string> fields(1);
  for (const char c : *record) {
    if (c == '\0') fields.emplace_back();
    if (c != '\0') fields.back() += c;
  }
  const auto version = fields[0].starts_with(format)
                           ? text::to_integer<unsigned>(fields[0].substr(format.size()))
                           : std::nullopt;
  if (version > 1U) return refuse(Code::NewerVersion, shown(path) + " needs a later release");
  if (version != 1U || fields.size() != 4 || !fields[3].empty()) {
    return refuse(Code::SnapshotCollision,
                  shown(path) +
                      " is damaged, so the copy beside it may be another file's; if it "
                      "is not, move this record away");
  }
  if (fields[1] == slot.file.native() || fields[2] == from_slot(slot).native()) return true;
  return refuse(Code::SnapshotCollision, shown(slot.copy) + " is a copy of " + shown(fields[1]) +
                                             ", not of " + shown(slot.file));
}

/// LESSON-14
Result<> check_free(const Snapshot& slot, IfTaken if_taken) {
  const os::Path record = record_of(slot.copy);
  if (record.filename().native().size() > NAME_MAX) {
    return refuse(Code::Limit, "the name of " + shown(slot.file) +
                                   " leaves no room for its record's; shorten it to 247 bytes");
  }
  if (std::error_code absent; fs::is_directory(record, absent)) {
    return refuse(Code::SnapshotCollision,
                  shown(record) + " is a folder, and no snapshot's record");
  }
  if (!is_there(slot.copy)) return {};
  const auto recorded = check_source(slot);
  if (!recorded) return std::unexpected(recorded.error());
  if (!*recorded) {
    return refuse(Code::SnapshotCollision, shown(slot.copy) + " is there, and is no snapshot");
  }
  if (if_taken == IfTaken::Replace) return {};
  return refuse(
      Code::SnapshotExists,
      shown(slot.copy) +
          " exists; name another folder to keep both copies, or discard that one with --force");
}

/// Each file once, in the order given.
Result<std::vector<Snapshot>> plan(const os::Path& snapshots, std::span<const os::Path> files,
                                   IfTaken if_taken) {
  std::vector<Snapshot> slots;
  std::map<os::Path, os::Path> source_of;
  for (const os::Path& given : files) {
    const auto file = find_lesson(given);
    if (!file) return std::unexpected(LookalikeNames().explained(file.error(), given));
    if (const auto text = read_lesson(*file); !text) return std::unexpected(text.error());
    const Snapshot slot = slot_for(snapshots, *file);
    const auto [holder, is_new] = source_of.emplace(slot.copy, *file);
    if (is_new) slots.push_back(slot);
    if (holder->second == *file) continue;
    return refuse(Code::SnapshotCollision, shown(holder->second) + " and " + shown(*file) +
                                               " would both be copied to " + shown(slot.copy));
  }
  for (const Snapshot& slot : slots) {
    if (source_of.contains(record_of(slot.copy))) {
      return refuse(Code::SnapshotCollision,
                    shown(record_of(slot.copy)) + " would be both a copy and a record");
    }
    if (auto free = check_free(slot, if_taken); !free) return std::unexpected(free.error());
  }
  return slots;
}

Result<> draft(const Snapshot& slot, os::Batch& batch) {
  const auto text = read_lesson(slot.file);
  if (!text) return std::unexpected(text.error());
  // The record goes first: alone it holds nothing, whereas a copy alone would block the slot.
  const Result<> done =
      batch.add(record_of(slot.copy), record_for(slot), {}, os::Batch::Turn::First);
  return done ? batch.add(slot.copy, *text, slot.file, os::Batch::Turn::Second) : done;
}

std::unexpected<Error> not_restored(const os::Path& file, const Error& error, bool is_recorded) {
  std::string message = shown(file) + ": " + error.message;
  if (error.code == Code::QuestionChanged) {
    message += is_recorded
                   ? "; if that is the same question rewritten, --force discards the rewriting"
                   : "; the copy has no record of its source, so take the text from it by hand";
  }
  return refuse(error.code, std::move(message));
}

}  // namespace

bool is_a_copy(const os::Path& file) { return is_there(record_of(file)); }

/// LESSON-14 and LESSON-18
Result<> take_snapshots(const os::Path& snapshots, std::span<const os::Path> files,
                        IfTaken if_taken, os::Disk& disk, std::vector<Snapshot>& taken,
                        const OnProgress& on_progress) {
  const auto slots = plan(snapshots, files, if_taken);
  if (!slots) return std::unexpected(slots.error());
  // Declared first, so that the lock outlasts the clearing of the batch's drafts.
  std::optional<os::LockedFolder> lock;
  os::Batch batch(disk);
  if (auto made = batch.make_folder(snapshots); !made) return made;
  auto locked = os::LockedFolder::lock(snapshots, disk);
  if (!locked) return std::unexpected(locked.error());
  lock = std::move(*locked);
  std::vector<os::Stamp> stamps;
  for (std::size_t i = 0; i < slots->size(); ++i) {
    if (on_progress) on_progress(i, slots->size());
    stamps.emplace_back((*slots)[i].file);
    if (auto done = draft((*slots)[i], batch); !done) return done;
  }
  Result<> done = batch.commit([&]() -> Result<> {
    for (std::size_t i = 0; const Snapshot& slot : *slots) {
      // A lesson that was being saved may have been read in part.
      if (os::Stamp(slot.file) != stamps[i++]) return os::changed_meanwhile(slot.file);
      if (auto free = check_free(slot, if_taken); !free) return free;
    }
    return {};
  });
  const auto made = std::span(*slots).first(batch.renamed(os::Batch::Turn::Second));
  taken.insert(taken.end(), made.begin(), made.end());
  return done;
}

/// LESSON-15, LESSON-17 and LESSON-18
Result<std::uint64_t> restore_lesson(const os::Path& snapshots, const os::Path& file,
                                     std::span<const lesson::LineRange> ranges, os::Disk& disk,
                                     lesson::IfRewritten if_rewritten) {
  const Snapshot slot = slot_for(snapshots, os::real_path(file));
  if (std::error_code error; !fs::is_regular_file(slot.copy, error)) {
    return refuse(Code::FileNotFound, "there is no snapshot of " + shown(file) + " at " +
                                          shown(slot.copy) +
                                          LookalikeNames().hint(is_there(file) ? slot.copy : file));
  }
  const auto copy = read_lesson(slot.copy);
  if (!copy) return std::unexpected(copy.error());
  if (const auto found = find_lesson(file); !found) {
    return std::unexpected(LookalikeNames().explained(found.error(), file));
  }
  const auto recorded = check_source(slot);
  if (!recorded) return std::unexpected(recorded.error());
  if (!*recorded && if_rewritten == lesson::IfRewritten::Refuse) {
    return refuse(Code::SnapshotCollision,
                  shown(slot.copy) +
                      " has no record of its source, so it may be another file's "
                      "copy; if it is this one's, --force restores the questions that both have");
  }
  if (!*recorded) if_rewritten = lesson::IfRewritten::Refuse;

  auto folder = os::LockedFolder::lock(slot.file.parent_path(), disk);
  if (!folder) return std::unexpected(folder.error());
  const os::Stamp stamp(slot.file);
  const auto text = read_lesson(slot.file);
  if (!text) return std::unexpected(text.error());
  const auto restored = lesson::restore_lines(*copy, *text, ranges, if_rewritten);
  if (!restored) return not_restored(file, restored.error(), *recorded);
  if (restored->changed > 0) {
    Result<> done = check_size(restored->text);
    if (done) done = folder->check_replaceable(slot.file.filename());
    if (done) done = folder->replace(slot.file.filename(), stamp, *text, restored->text);
    if (done) done = folder->sync();
    if (!done) return std::unexpected(done.error());
  }
  return restored->changed;
}

}  // namespace plumbline::host
