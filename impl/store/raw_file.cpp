// The store is read through SQLite's own descriptor. Closing another would drop every lock that
// this process has on the file.
#include "store/raw_file.h"

#include <algorithm>
#include <array>
#include <memory>

#include <sqlite3.h>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;

/// The byte of the header that is 1 with a rollback journal, and 2 with a write-ahead log.
constexpr std::size_t mode_offset = 18;
constexpr std::size_t application_offset = 68;

std::unexpected<Error> failure(int status) {
  if (status == SQLITE_BUSY) return refuse(Code::StoreBusy, "is held by another process");
  return refuse(Code::Io, std::string("cannot be read: ") + sqlite3_errstr(status));
}

bool has_bytes(const os::Path& path) {
  std::error_code absent;
  return fs::file_size(path, absent) > 0 && !absent;
}

Result<> copy_out(sqlite3_file* file, const std::string& name, const os::Path& to) {
  auto copy = os::AppendFile::create(to);
  if (!copy) return std::unexpected(copy.error());
  sqlite3_int64 size = 0;
  int status = file->pMethods->xFileSize(file, &size);
  std::array<char, 65536> block{};
  for (sqlite3_int64 at = 0; status == SQLITE_OK && at < size; at += std::ssize(block)) {
    const auto count = static_cast<int>(std::min<sqlite3_int64>(std::ssize(block), size - at));
    status = file->pMethods->xRead(file, block.data(), count, at);
    if (auto added = copy->append({block.data(), block.data() + count}); !added) return added;
  }
  if (status != SQLITE_OK) return failure(status);
  for (const char* suffix : {"-journal", "-wal"}) {
    if (!has_bytes(name + suffix)) continue;
    std::error_code error;
    fs::copy_file(name + suffix, to.native() + suffix, error);
    if (!error) fs::permissions(to.native() + suffix, fs::perms{0600}, error);
    if (error) return os::file_error("copy", name + suffix, error.value());
  }
  return {};
}

}  // namespace

/// CHECKPOINT-16 and CHECKPOINT-34
Result<std::unique_ptr<PrivateCopy>> inspect(sqlite3* connection, bool is_reader) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  // While this is held, nobody commits through a journal, rolls one back, or removes a log.
  int status = file->pMethods->xLock(file, SQLITE_LOCK_SHARED);
  for (int waited = 0; status == SQLITE_BUSY && waited < patience_ms; waited += sqlite3_sleep(1)) {
    status = file->pMethods->xLock(file, SQLITE_LOCK_SHARED);
  }
  if (status != SQLITE_OK) return failure(status);
  const auto unlock = [](sqlite3_file* held) { held->pMethods->xUnlock(held, SQLITE_LOCK_NONE); };
  const std::unique_ptr<sqlite3_file, decltype(unlock)> until_return(file);

  const std::string name = sqlite3_db_filename(connection, "main");
  std::array<char, 100> header{};
  file->pMethods->xRead(file, header.data(), header.size(), 0);
  const char mode = header[mode_offset];
  if (std::error_code absent; mode == 2 && header[application_offset] == 0 &&
                              fs::file_size(name, absent) <= 4096 &&
                              !fs::exists(name + "-wal", absent)) {
    return refuse(
        Code::StoreDamaged,
        "holds nothing, but may be a copy that lacks its -wal file, "
        "where its runs would be; copy that too, or delete this file if it never had any");
  }
  if (mode == 1 && has_bytes(name + "-wal")) {
    return refuse(Code::StoreDamaged,
                  "is beside " + text::quote_path(name + "-wal") +
                      ", which another store left, and which would corrupt it; move that away");
  }
  int has_writer = 0;
  file->pMethods->xCheckReservedLock(file, &has_writer);
  const bool was_cut_off = has_writer == 0 && has_bytes(name + "-journal");
  if (!is_reader || (mode != 2 && !was_cut_off)) return nullptr;

  auto copy = std::make_unique<PrivateCopy>();
  const auto& folder = copy->folder;
  const Result<> copied = folder ? copy_out(file, name, folder->path() / name_of_copy)
                                 : std::unexpected(folder.error());
  if (copied) return copy;
  return refuse(Code::Io, "must be copied to be read: " + copied.error().message);
}

}  // namespace plumbline::host
