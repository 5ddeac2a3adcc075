// Runs work in a thread that the kernel refuses things to. The restriction ends with the thread,
// and, unlike a child process, the thread's results and coverage stay in this process.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <stdexcept>

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace plumbline::lesson::restricted {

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

}  // namespace plumbline::lesson::restricted
