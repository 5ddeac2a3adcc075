// A private folder of lessons, and everything that can be seen of it.
#pragma once

#include <sys/stat.h>

#include "lesson/host/snapshot.h"
#include "support/test.h"

namespace plumbline::lesson {

inline constexpr std::string_view sums = "title: Sums\ntest: 2 + 2? | 3 | *4 | 5 | 22\n";
inline constexpr std::string_view mended_sums = "title: Sums\ntest: 2 + 2? | 3 | *4 | 5 | 6\n";

/// For checks that kill nothing, which syncing would only slow.
struct UnsyncedDisk : os::Disk {
  int sync(int /*descriptor*/) override { return 0; }
};

class Course : public support::Folder {
 public:
  [[nodiscard]] os::Command command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {support::program_path("plumbline"), "lesson"});
    return {arguments, {}, path()};
  }

  /// `plumbline lesson ...`, in this folder.
  support::Ran run(std::vector<std::string> arguments, std::string input = {}) const {
    return support::run(command(std::move(arguments)), std::move(input));
  }

  /// The table goes through a pipe, so it is no part of the folder's state.
  support::Ran edit(std::string table, std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"edit", "/dev/stdin"});
    return run(std::move(options), std::move(table));
  }

  /// Writes a lesson that has a snapshot in "s", with its record.
  std::string write_with_copy(const os::Path& name, std::string_view text, std::string_view copy) {
    UnsyncedDisk disk;
    std::vector<host::Snapshot> taken;
    must(host::take_snapshots(path() / "s", {{write(name, "")}}, {}, disk, taken));
    write("s" / name, copy);
    return write(name, text);
  }

  [[nodiscard]] std::string read(const os::Path& name) const {
    return support::contents(path() / name);
  }

  /// The inode, mode, times and bytes of each file and folder. A folder's own time shows even a
  /// file that came and went.
  [[nodiscard]] std::map<std::string, std::string> state() const {
    std::map<std::string, std::string> all = {{".", describe(path())}};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
      all[entry.path().lexically_relative(path())] = describe(entry.path());
    }
    return all;
  }

 private:
  static std::string describe(const os::Path& path) {
    struct stat s{};
    ::lstat(path.c_str(), &s);
    return testing::PrintToString(std::tuple(s.st_ino, s.st_mode, s.st_mtim.tv_sec,
                                             s.st_mtim.tv_nsec, s.st_ctim.tv_nsec)) +
           (S_ISREG(s.st_mode) ? support::contents(path) : "");
  }
};

}  // namespace plumbline::lesson
