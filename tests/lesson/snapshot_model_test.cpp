// Generated histories of snapshots, changes and restores, against a model of who owns each slot.
#include "lesson/host/snapshot.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

namespace fs = std::filesystem;
using oracles::Choices;
using oracles::Notes;
using Lines = std::vector<std::string>;

/// The first two want the same slot, and "link" is the first again.
constexpr std::array files = {"x/u/1", "y/u/1", "x/v/1"};
constexpr std::array names = {"x/u/1", "link", "x/v/1", "./x/v/1", "y/u/1"};

std::string resolved(const std::string& name) {
  return name == "link" ? "x/u/1" : name.substr(name.size() - 5);
}

std::string slot_of(const std::string& file) { return "s" + file.substr(1); }

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

class History {
 public:
  History(Choices& choices, Notes& notes) : choices_(choices), notes_(notes) {
    for (const char* file : files) rewrite(file);
    fs::create_symlink("x/u/1", here_ / "link");
  }

  std::string objection() {
    for (int turn = 0; turn < 8; ++turn) {
      if (choices_.one_in(2)) rewrite(choices_.pick(files));
      if (choices_.one_in(10)) overwrite_a_slot();
      const auto before = here_.state();
      wrote_ = false;
      if (!(turn > 0 && choices_.one_in(2) ? restore() : snapshot())) {
        return story_ + "the answer is wrong";
      }
      if (!folder_matches()) return story_ + "a file is wrong";
      if (!wrote_ && here_.state() != before) return story_ + "something was touched";
    }
    return {};
  }

 private:
  using Texts = std::map<std::string, Lines>;

  void rewrite(const std::string& path) {
    Lines& lines = texts_[path] = Lines(choices_.one_in(6) ? 2 : 3);
    for (std::string& line : lines) line = choices_.pick(std::array{"a\n", "b\r\n", "ü\n"});
    here_.write(path, joined(lines));
    story_ += path + " holds " + testing::PrintToString(lines) + "\n";
  }

  /// Leaves something there that `snapshot` did not make.
  void overwrite_a_slot() {
    const std::string slot = slot_of(choices_.pick(files));
    rewrite(slot);
    fs::remove(record_of(slot));
    owners_.erase(slot);
  }

  [[nodiscard]] os::Path record_of(const os::Path& slot) const {
    return here_.path() / slot.parent_path() / ".1.source";
  }

  /// The page gives no order between the refusals of one snapshot, so any of them will do.
  template <class T>
  bool ends_as(const Result<T>& result, const std::set<Code>& refusals) {
    if (result) return refusals.empty();
    notes_.reach(name(result.error().code));
    story_ += result.error().message + "\n";
    return refusals.contains(result.error().code);
  }

  bool snapshot() {
    const bool force = choices_.one_in(2);
    std::vector<os::Path> paths;
    std::map<std::string, std::string> wanted;
    std::set<Code> refusals;
    for (auto left = 1 + choices_.up_to(2); left > 0; --left) {
      const std::string given = choices_.pick(names);
      const std::string file = resolved(given);
      const std::string slot = slot_of(file);
      paths.emplace_back(here_ / given);
      story_ += (force ? "forced snapshot of " : "snapshot of ") + given + "\n";
      if (wanted.emplace(slot, file).first->second != file) {
        refusals.insert(Code::SnapshotCollision);
      }
      if (!texts_.contains(slot)) continue;
      if (!owners_.contains(slot) || owners_[slot] != file) {
        refusals.insert(Code::SnapshotCollision);
      } else if (!force) {
        refusals.insert(Code::SnapshotExists);
      }
    }
    std::vector<host::Snapshot> taken;
    const auto if_taken = force ? host::IfTaken::Replace : host::IfTaken::Refuse;
    if (!ends_as(take_snapshots(here_ / "s", paths, if_taken, disk_, taken), refusals)) {
      return false;
    }
    if (!refusals.empty()) return taken.empty();
    for (const auto& [slot, file] : wanted) {
      notes_.reach(texts_.contains(slot) ? "copy replaced" : "copy made");
      texts_[slot] = texts_[file];
      owners_[slot] = file;
    }
    wrote_ = true;
    return taken.size() == wanted.size();
  }

  bool restore() {
    const std::string given = choices_.pick(names);
    const std::string file = resolved(given);
    const std::string slot = slot_of(file);
    const std::uint64_t first = 1 + choices_.up_to(1);
    const std::uint64_t last = first + choices_.up_to(2);
    story_ += "restore " + testing::PrintToString(std::tuple(given, first, last)) + "\n";
    const bool force = choices_.one_in(2);
    const auto done = host::restore_lesson(here_ / "s", here_ / given, {{{first, last}}}, disk_,
                                           force ? IfRewritten::Restore : IfRewritten::Refuse);
    if (!texts_.contains(slot)) return ends_as(done, {Code::FileNotFound});
    const bool recorded = owners_.contains(slot);
    if (recorded ? owners_[slot] != file : !force) return ends_as(done, {Code::SnapshotCollision});
    const Lines& copy = texts_[slot];
    Lines& lines = texts_[file];
    if (copy.size() != lines.size()) return ends_as(done, {Code::LineCountChanged});
    if (last > lines.size()) return ends_as(done, {Code::LineOutOfRange});
    std::uint64_t changed = 0;
    for (std::size_t i = first - 1; i < last; ++i) {
      if (std::exchange(lines[i], copy[i]) != copy[i]) ++changed;
    }
    wrote_ = changed > 0;
    notes_.reach(wrote_ ? "lines restored" : "nothing to restore");
    if (!recorded) notes_.reach("copy with no record");
    return done == changed;
  }

  [[nodiscard]] bool folder_matches() const {
    const auto has_its_text = [&](const auto& file) {
      return here_.read(file.first) == joined(file.second);
    };
    const auto names_its_source = [&](const auto& owned) {
      const auto& [slot, file] = owned;
      const std::string end(1, '\0');
      return here_.read(record_of(slot)) == "plumbline-snapshot 1" + end +
                                                fs::canonical(here_ / file).string() + end +
                                                "../../" + file + end;
    };
    return std::ranges::all_of(texts_, has_its_text) &&
           std::ranges::all_of(owners_, names_its_source);
  }

  UnsyncedDisk disk_;
  Choices& choices_;
  Notes& notes_;
  Course here_;
  Texts texts_;  ///< Of the lessons and the copies.
  std::map<std::string, std::string> owners_;
  bool wrote_ = false;
  std::string story_;
};

TEST(Snapshot, GeneratedHistoriesKeepEachSlotForItsOwnFile) {
  covers("LESSON-14", "LESSON-15", "LESSON-17");
  const std::vector<std::string_view> classes = {
      "copy made",      "copy replaced",      "SnapshotCollision", "SnapshotExists",
      "lines restored", "nothing to restore", "FileNotFound",      "LineCountChanged",
      "LineOutOfRange", "copy with no record"};
  support::for_all(
      {"lesson", classes, support::by_profile(80, 120, 400)},
      [](Choices& choices, Notes& notes) { return History(choices, notes).objection(); });
}

}  // namespace
}  // namespace plumbline::lesson
