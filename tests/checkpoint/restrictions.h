// Ways to make the system refuse this process something, each for as long as an object lives.
#pragma once

#include <csignal>
#include <stdexcept>
#include <tuple>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace plumbline::checkpoint::restrictions {

/// Root ignores permissions, so it acts as another user.
class AsAUser {
 public:
  AsAUser() {
    if (is_root_ && ::seteuid(65534) != 0) throw std::runtime_error("cannot change the user");
  }
  AsAUser(const AsAUser&) = delete;
  AsAUser& operator=(const AsAUser&) = delete;
  ~AsAUser() {
    // A change of user also stops the process from being traced, which LeakSanitizer needs.
    if (is_root_ && ::seteuid(0) == 0) ::prctl(PR_SET_DUMPABLE, 1);
  }

 private:
  bool is_root_ = ::geteuid() == 0;
};

/// No file grows past this size. That includes the test's output, so assert afterwards.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::ignore = std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_{};
  sighandler_t handler_ = std::signal(SIGXFSZ, SIG_IGN);
};

}  // namespace plumbline::checkpoint::restrictions
