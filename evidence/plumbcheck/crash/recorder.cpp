#include "plumbcheck/crash/recorder.h"

#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence::disk {
namespace {

namespace fs = std::filesystem;
using Cause = FileCall::Kind;
using Kind = Call::Kind;

constexpr std::uint64_t most_kept_bytes = std::uint64_t{512} << 20U;
constexpr std::size_t page_size = 4'096;

/// All zero if there is no such file.
struct stat status_of(const os::Path& path) {
  struct stat about{};
  // A descriptor under /proc is a link, but stands for its file.
  std::ignore = path.native().starts_with("/proc/") ? ::stat(path.c_str(), &about)
                                                    : ::lstat(path.c_str(), &about);
  return about;
}

std::pair<dev_t, ino_t> identity_of(const struct stat& about) {
  return {about.st_dev, about.st_ino};
}

}  // namespace

Recorder::Recorder(os::Path folder) : folder_(std::move(folder)) {
  load(folder_);
  now_ = trace_.start;
}

/// Adds it, with all that it holds, to the start. Pipes and sockets hold nothing, and are left out.
std::optional<std::size_t> Recorder::load(const os::Path& path) {
  const struct stat about = status_of(path);
  const mode_t mode = about.st_mode;
  if (!S_ISREG(mode) && !S_ISDIR(mode) && !S_ISLNK(mode)) return std::nullopt;
  if (const auto known = node_at(path); known && S_ISREG(mode) && about.st_nlink > 1) return known;
  const std::size_t index = nodes_[identity_of(about)] = trace_.start.size();
  trace_.start.push_back({mode, about.st_mtim});
  std::error_code as_if_empty;
  if (S_ISLNK(mode)) trace_.start[index].bytes = fs::read_symlink(path, as_if_empty);
  if (S_ISREG(mode)) {
    trace_.start[index].bytes = read(path, 0, static_cast<std::uint64_t>(about.st_size));
  }
  if (!S_ISDIR(mode)) return index;
  for (fs::directory_iterator entry(path, as_if_empty); entry != fs::directory_iterator();
       entry.increment(as_if_empty)) {
    if (const auto inner = load(*entry)) {
      trace_.start[index].names[entry->path().filename()] = *inner;
    }
  }
  return index;
}

std::optional<std::size_t> Recorder::node_at(const os::Path& path) const {
  const auto found = nodes_.find(identity_of(status_of(path)));
  return found == nodes_.end() ? std::nullopt : std::optional(found->second);
}

std::string Recorder::read(const os::Path& file, std::uint64_t offset, std::uint64_t count) {
  kept_bytes_ += count;
  std::string bytes(kept_bytes_ > most_kept_bytes ? 0 : count, '\0');
  std::ifstream(file, std::ios::binary)
      .seekg(static_cast<std::streamoff>(offset))
      .read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

void Recorder::append(Call call, const os::Path& file, const FileCall& cause) {
  if (call.kind == Kind::Write || call.kind == Kind::Resize) {
    // A file with holes can be far larger than what was written.
    kept_bytes_ += call.number - std::min(call.number, now_[call.node].bytes.size());
  }
  if (kept_bytes_ > most_kept_bytes) return;
  call.modified = status_of(file).st_mtim;
  call.text = cause.describe(folder_);
  call.apply_to(now_);
  trace_.calls.push_back(std::move(call));
}

void Recorder::add(const FileCall& call, std::uint64_t result) {
  catch_up();
  if (call.kind == Cause::SyncAll) {
    unsynced_elsewhere_.clear();
    return append({Kind::SyncAll}, folder_, call);
  }
  if (call.kind >= Cause::Create && call.kind <= Cause::Rename) return add_names(call);
  const auto node = node_at(call.path);
  if (!node) return;  // Another program made it, which `check_whole` finds.
  const struct stat about = status_of(call.path);
  const auto add_plain = [&](Kind kind, std::size_t number) {
    append({kind, *node, number}, call.path, call);
  };
  if (call.kind == Cause::Write) add_write(call, *node, result);
  if (call.kind == Cause::Resize) add_plain(Kind::Resize, static_cast<std::size_t>(about.st_size));
  if (call.kind == Cause::Attributes) add_plain(Kind::Mode, about.st_mode);
  if (call.kind == Cause::Sync) add_plain(Kind::Sync, 0);
  if (call.kind == Cause::Map) {
    mapped_[*node] = {os::Descriptor(::open(call.path.c_str(), O_RDONLY | O_CLOEXEC)), call.path};
  }
}

void Recorder::add_write(const FileCall& call, std::size_t node, std::uint64_t count) {
  if (count == 0) return;
  std::string label;
  std::uint64_t position = 0;
  unsigned flags = 0;
  std::ifstream(call.handle.parent_path().native() + "info/" + call.handle.filename().native()) >>
      label >> position >> label >> std::oct >> flags;
  std::uint64_t offset = call.offset.value_or(position - std::min(position, count));
  if ((flags & O_APPEND) != 0) offset = now_[node].bytes.size();
  append({Kind::Write, node, offset, read(call.path, offset, count)}, call.path, call);
  if ((flags & O_DSYNC) != 0) append({Kind::Sync, node}, call.path, {Cause::Sync, call.path});
}

void Recorder::add_names(const FileCall& call) {
  Call names{Kind::Names};
  std::optional<Call> contents;
  os::Path folder;
  for (const os::Path& path : {call.kind == Cause::Rename ? call.from : os::Path(), call.path}) {
    const auto parent = is_within(path, folder_) ? node_at(path.parent_path()) : std::nullopt;
    if (!parent) continue;
    // A new file may have the identity of one that was removed.
    const bool is_new = call.kind == Cause::Create || !is_within(call.from, folder_);
    const auto node = is_new && path == call.path ? load(path) : node_at(path);
    if (node && unsynced_elsewhere_.erase(identity_of(status_of(path))) > 0 &&
        *node >= now_.size()) {
      contents = {Kind::Write, *node, 0, std::exchange(trace_.start[*node].bytes, {})};
    }
    now_.insert(now_.end(), trace_.start.begin() + std::ssize(now_), trace_.start.end());
    names.entries.push_back({*parent, path.filename(), node});
    names.node = *parent;
    folder = path.parent_path();
  }
  if (contents && !contents->bytes.empty()) append(*contents, call.path, {Cause::Write, call.from});
  if (!names.entries.empty()) append(names, folder, call);
}

void Recorder::note_elsewhere(const FileCall& call) {
  if (call.kind == Cause::Write) unsynced_elsewhere_.insert(identity_of(status_of(call.path)));
  if (call.kind == Cause::Sync) unsynced_elsewhere_.erase(identity_of(status_of(call.path)));
}

void Recorder::catch_up() {
  for (const auto& [node, mapping] : mapped_) {
    const auto& [file, path] = mapping;
    std::string page(page_size, '\0');
    for (std::size_t offset = 0; offset < now_[node].bytes.size(); offset += page_size) {
      const std::string_view before = std::string_view(now_[node].bytes).substr(offset, page_size);
      const ssize_t count =
          ::pread(file.get(), page.data(), before.size(), static_cast<off_t>(offset));
      if (count != std::ssize(before) || page.starts_with(before)) continue;
      kept_bytes_ += page_size;
      append({Kind::Write, node, offset, page.substr(0, before.size())}, path,
             {Cause::Write, path});
    }
  }
}

/// EVIDENCE-17
Result<> Recorder::check_whole() const {
  if (kept_bytes_ > most_kept_bytes) {
    return refuse(Code::Limit, "the state and what was written to it are over 512 MiB");
  }
  if (spelling_of(now_) == spelling_of(Recorder(folder_).now_)) return {};
  return refuse(Code::Unsupported,
                "replaying the program's calls does not give the real disk, so something else "
                "changes its state too, such as a server");
}

}  // namespace plumbline::evidence::disk
