#include "support/disk.h"

#include <map>

#include <sqlite3.h>

#include "os/disk.h"

namespace plumbline::support {
namespace {

/// A file's methods with two replaced, and the way back to the real ones.
struct Methods : sqlite3_io_methods {
  const sqlite3_io_methods* real;
};

Disk::Hook current_hook;
sqlite3_vfs* real_vfs;
sqlite3_vfs shim;

const sqlite3_io_methods& real_methods(const sqlite3_file* file) {
  return *static_cast<const Methods*>(file->pMethods)->real;
}

int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
  return current_hook(Disk::Call::Write,
                      [=] { return real_methods(file).xWrite(file, bytes, count, offset); });
}

int sync(sqlite3_file* file, int flags) {
  return current_hook(Disk::Call::Sync, [=] { return real_methods(file).xSync(file, flags); });
}

int open(sqlite3_vfs* /*shim*/, const char* name, sqlite3_file* file, int flags, int* granted) {
  static std::map<const sqlite3_io_methods*, Methods> patched;
  const int status = real_vfs->xOpen(real_vfs, name, file, flags, granted);
  if (!file->pMethods) return status;
  Methods& methods = patched[file->pMethods] = {*file->pMethods, file->pMethods};
  methods.xWrite = write;
  methods.xSync = sync;
  file->pMethods = &methods;
  return status;
}

/// Removing the journal commits, and the sync of its folder makes that durable.
int remove(sqlite3_vfs* /*shim*/, const char* name, int syncs_folder) {
  const int status =
      current_hook(Disk::Call::Remove, [=] { return real_vfs->xDelete(real_vfs, name, 0); });
  if (status != SQLITE_OK || syncs_folder == 0) return status;
  return current_hook(Disk::Call::Sync, [=] {
    return os::Disk().sync_folder(os::Path(name).parent_path()) ? SQLITE_OK : SQLITE_IOERR;
  });
}

}  // namespace

Disk::Disk(Hook hook) {
  current_hook = std::move(hook);
  real_vfs = sqlite3_vfs_find(nullptr);
  shim = *real_vfs;
  shim.zName = "plumbline-disk";
  shim.xOpen = open;
  shim.xDelete = remove;
  sqlite3_vfs_register(&shim, 1);
}

Disk::~Disk() {
  sqlite3_vfs_unregister(&shim);
  sqlite3_vfs_register(real_vfs, 1);
}

int skip_syncs(Disk::Call call, const std::function<int()>& proceed) {
  return call == Disk::Call::Sync ? SQLITE_OK : proceed();
}

void run_sql(const std::string& path, const std::string& sql) {
  sqlite3* connection = nullptr;
  sqlite3_open(path.c_str(), &connection);
  const int status = sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr);
  sqlite3_close(connection);
  if (status != SQLITE_OK) throw std::runtime_error(sql + ": " + sqlite3_errstr(status));
}

}  // namespace plumbline::support
