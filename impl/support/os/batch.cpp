#include "os/batch.h"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace plumbline::os {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".plumbline-draft.";

/// Files that are synced together share one commit of the file system's journal. Each holds a
/// descriptor until then, and a process may have as few as 256.
constexpr std::size_t most_unsynced = 128;

/// Those that a killed writer left.
void clear_drafts(const Path& folder) {
  std::error_code shown_by_the_next_write;
  for (const auto& entry : fs::directory_iterator(folder, shown_by_the_next_write)) {
    if (entry.path().filename().native().starts_with(draft_prefix)) ::unlink(entry.path().c_str());
  }
}

}  // namespace

Batch::~Batch() {
  for (std::size_t turn = 0; turn < drafts_.size(); ++turn) {
    for (std::size_t i = renamed_[turn]; i < drafts_[turn].size(); ++i) {
      ::unlink(drafts_[turn][i].draft.c_str());
    }
  }
  for (; !made_.empty(); made_.pop_back()) ::rmdir(made_.back().c_str());
}

Result<> Batch::make_folder(const Path& folder) {
  Path path = ".";
  for (const Path& name : folder) {
    path /= name;
    if (std::error_code absent; fs::is_directory(path, absent)) continue;
    if (::mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) {
      return file_error("create the folder", folder, errno);
    }
    made_.push_back(path);
  }
  return {};
}

/// LESSON-23
Result<> Batch::add(const Path& path, std::string_view bytes, const Path& model, Turn turn) {
  const Path folder = path.parent_path();
  if (folders_.insert(folder).second) {
    if (auto made = make_folder(folder); !made) return made;
    clear_drafts(folder);
  }
  const std::size_t number = drafts_[0].size() + drafts_[1].size();
  const Path draft = folder / (std::string(draft_prefix) + std::to_string(number));
  drafts_[std::to_underlying(turn)].push_back({draft, path});
  Descriptor file = disk_.write_new(draft, bytes, model, model.empty() ? any_mode : owner_only);
  if (file.get() < 0) return file_error("write", path, errno);
  // Whom it may let in depends on its group, which is known only now.
  if (struct stat status{};
      ::stat(model.c_str(), &status) == 0 &&
      ::fchmod(file.get(), status.st_mode & mode_allowed_by(model, draft)) != 0) {
    return file_error("write", path, errno);
  }
  // Only a hint: it starts the writing that the sync will wait for.
  ::sync_file_range(file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  unsynced_.emplace_back(std::move(file), path);
  return unsynced_.size() < most_unsynced ? Result<>() : sync_drafts();
}

Result<> Batch::sync_drafts() {
  for (const auto& [file, path] : unsynced_) {
    if (disk_.sync(file.get()) != 0) return file_error("write", path, errno);
  }
  unsynced_.clear();
  return {};
}

Result<> Batch::sync_folders(const std::set<Path>& folders) {
  for (const Path& folder : folders) {
    if (auto synced = disk_.sync_folder(folder); !synced) return synced;
  }
  return {};
}

/// LESSON-16 and LESSON-23
Result<> Batch::commit(const LastCheck& last_check) {
  std::set<Path> above_new;
  for (const Path& folder : made_) above_new.insert(folder.parent_path());
  Result<> done = sync_drafts();
  if (done) done = sync_folders(above_new);
  if (done && last_check) done = last_check();
  for (std::size_t turn = 0; done && turn < drafts_.size(); ++turn) {
    for (const auto& [draft, path] : drafts_[turn]) {
      if (disk_.rename(draft, path) != 0) return file_error("write", path, errno);
      ++renamed_[turn];
    }
    done = sync_folders(folders_);
  }
  if (done) made_.clear();
  return done;
}

}  // namespace plumbline::os
