// Ways to make the system refuse this process something.
#pragma once

#include <csignal>
#include <future>

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/test.h"

namespace plumbline::support::restricted {

inline constexpr unsigned nobody = 65534;

/// The restriction ends with the thread. Unlike a child's, its results and coverage stay here.
inline void in_a_thread(const std::function<void()>& work) {
  std::async(std::launch::async, work).get();
}

/// With no capabilities, root is bound by its files' modes as any owner is.
inline void without_privileges(const std::function<void()>& work) {
  in_a_thread([&] {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    if (::syscall(SYS_capset, &header, none.data()) != 0) throw std::runtime_error("no capset");
    work();
  });
}

/// Each such system call fails with `error`, unless its third argument has one of `sparing_flags`.
inline void with_failing(std::uint32_t call, std::uint32_t error, const std::function<void()>& work,
                         std::uint32_t sparing_flags = 0) {
  in_a_thread([&] {
    std::array<sock_filter, 6> steps = {{
        {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
        {BPF_JMP | BPF_JEQ, 0, 3, call},
        {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args[2])},
        {BPF_JMP | BPF_JSET, 1, 0, sparing_flags},
        {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | error},
        {BPF_RET, 0, 0, SECCOMP_RET_ALLOW},
    }};
    const sock_fprog filter{steps.size(), steps.data()};
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) != 0 ||
        ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
      throw std::runtime_error("no seccomp");
    }
    work();
  });
}

inline struct stat status_of(const os::Path& path) {
  struct stat status{};
  EXPECT_EQ(::stat(path.c_str(), &status), 0) << path;
  return status;
}

/// Only root can make a file another user's.
inline std::string write_as_another(Folder& here, const os::Path& name) {
  std::string path = here.write(name, "");
  if (::geteuid() == 0) {
    EXPECT_EQ(::chown(path.c_str(), nobody, nobody), 0);
  }
  return path;
}

/// The next file to be opened gets descriptor 0.
inline void with_input_closed(const std::function<void()>& work) {
  const os::Descriptor input(::dup(0));
  ::close(0);
  work();
  ::dup2(input.get(), 0);
}

/// Root ignores permissions, so it acts as another user.
class AsAUser {
 public:
  AsAUser() {
    if (is_root_ && ::seteuid(nobody) != 0) throw std::runtime_error("cannot change the user");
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

}  // namespace plumbline::support::restricted
