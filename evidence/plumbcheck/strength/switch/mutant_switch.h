// What lets one build hold every mutant, and choose one at run time (EVIDENCE-12).
//
// Only a copy of the source includes this. There `a < b` is `a <=> Less{7} <=> b`, and `a + b` is
// `a + Site{9} + b`: the first operator only carries `a` to the second, so nothing need know where
// the operands end. A site has two numbers, one for each mutant that it may have.
//
// $PLUMBLINE_MUTANT has the numbers to choose, with spaces between. $PLUMBLINE_MARKS names a file
// with a byte for each number, in which every process marks what it met.
#pragma once

#include <array>
#include <cerrno>
#include <concepts>
#include <csignal>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace mutant {

inline constexpr std::size_t most_numbers = std::size_t{1} << 16U;

/// It ran; it would have changed something; its operands are of types that it does not apply to.
enum Mark : unsigned char { Reached = 1, Mattered = 2, Inapplicable = 4 };

#ifdef PLUMBLINE_MUTATED

inline std::array<unsigned char, most_numbers> unread_marks{};
inline unsigned char* marks = unread_marks.data();
inline std::array<bool, most_numbers> chosen{};
inline bool* is_chosen = chosen.data();

inline void limit(int resource, rlim_t most) {
  rlimit now{};
  ::getrlimit(resource, &now);
  if (most < now.rlim_cur) now.rlim_cur = most;
  ::setrlimit(resource, &now);
}

/// A check's first process takes an odd value for a limit that nothing here uses, and all that it
/// starts inherit that, whatever their group or parent. It is 0 for any other process.
inline rlim_t family_of(pid_t process) {
  rlimit its{};
  ::prlimit(process, RLIMIT_MSGQUEUE, nullptr, &its);
  return its.rlim_cur % 2 == 1 && its.rlim_cur != RLIM_INFINITY ? its.rlim_cur : 0;
}

/// Stands in for the C library's, since a mutant may take every process on the machine for its own.
// NOLINTNEXTLINE(misc-definitions-in-headers,readability-inconsistent-*): it is weak, and libc's.
extern "C" [[gnu::weak]] int kill(pid_t target, int signal) noexcept {
  const pid_t leader = std::abs(target);
  const bool is_ours = family_of(0) != 0 && family_of(leader) == family_of(0);
  if (target == -1 || (!is_ours && ::syscall(SYS_kill, leader, 0) == 0)) {
    errno = EPERM;
    return -1;
  }
  return static_cast<int>(::syscall(SYS_kill, target, signal));
}

[[gnu::constructor(101)]] inline void start() {
  const auto id = static_cast<rlim_t>(::getpid());
  if (family_of(0) == 0) limit(RLIMIT_MSGQUEUE, (2 * (id % 200'000)) + 1);
  if (const char* path = std::getenv("PLUMBLINE_MARKS");
      path != nullptr && marks == unread_marks.data()) {
    const int file = ::open(path, O_RDWR);
    void* shared = ::mmap(nullptr, most_numbers, PROT_WRITE, MAP_SHARED, file, 0);
    if (shared != MAP_FAILED) marks = static_cast<unsigned char*>(shared);
    ::close(file);
  }
  for (char* rest = std::getenv("PLUMBLINE_MUTANT");
       rest != nullptr && *rest >= '0' && *rest <= '9';) {
    is_chosen[std::strtoul(rest, &rest, 10) % most_numbers] = true;
    if (*rest == ' ') ++rest;
  }
  const char* seconds = std::getenv("PLUMBLINE_MUTANT_SECONDS");
  if (seconds == nullptr && marks == unread_marks.data()) return;
  // A mutant may loop, or fill the memory.
  if (seconds != nullptr) limit(RLIMIT_CPU, std::strtoul(seconds, nullptr, 10));
  limit(RLIMIT_DATA, rlim_t{3} << 30U);
  limit(RLIMIT_CORE, 0);
}

[[gnu::always_inline]] constexpr bool is_on(int number, bool matters = true) {
  if (__builtin_is_constant_evaluated()) return false;
  marks[number] |= matters ? Reached | Mattered : Reached;
  return is_chosen[number];
}

constexpr void does_not_apply(int number) {
  if (__builtin_is_constant_evaluated()) return;
  marks[number] |= Inapplicable;
  marks[number + 1] |= Inapplicable;
}

/// Never taken, or negated.
[[gnu::always_inline]] constexpr bool branch(int number, bool condition) {
  return (!is_on(number, condition) && condition) != is_on(number + 1);
}

struct Narrow {
  int number;
};
template <class A>
constexpr A operator->*(A a, Narrow site) {
  if (is_on(site.number, a % 256 != a)) return a % 256;
  return is_on(site.number + 1, a % 65'536 != a) ? a % 65'536 : a;
}

template <class S, class A>
struct Left {
  A&& a;
  int number;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators.
#define MUTANT_COMPARISON(S, op, moved, has_boundary)           \
  struct S {                                                    \
    int number;                                                 \
  };                                                            \
  template <class A>                                            \
  constexpr Left<S, A> operator<=>(A&& a, S site) {             \
    return {static_cast<A&&>(a), site.number};                  \
  }                                                             \
  template <class A, class B>                                   \
  constexpr bool operator<=>(Left<S, A> left, const B& b) {     \
    const bool right = left.a op b;                             \
    if constexpr (has_boundary) {                               \
      const bool other = left.a moved b;                        \
      if (is_on(left.number + 1, other != right)) return other; \
    }                                                           \
    return right != is_on(left.number);                         \
  }
MUTANT_COMPARISON(Equal, ==, ==, false)
MUTANT_COMPARISON(Unequal, !=, !=, false)
MUTANT_COMPARISON(Less, <, <=, true)
MUTANT_COMPARISON(AtMost, <=, <, true)
MUTANT_COMPARISON(More, >, >=, true)
MUTANT_COMPARISON(AtLeast, >=, >, true)

struct Site {
  int number;
};

/// The second mutant drops the right operand. Adding or taking 0 changes nothing.
#define MUTANT_OPERATOR(op, other, matters)                                    \
  template <class A>                                                           \
  constexpr Left<Site, A> operator op(A && a, Site site) {                     \
    return {static_cast<A&&>(a), site.number};                                 \
  }                                                                            \
  template <class A, class B>                                                  \
  constexpr decltype(auto) operator op(Left<Site, A> left, B&& b) {            \
    if constexpr (std::is_arithmetic_v<std::remove_cvref_t<B>> && requires {   \
                    { left.a other b } -> std::same_as<decltype(left.a op b)>; \
                  }) {                                                         \
      if (is_on(left.number, matters)) return left.a other b;                  \
      return left.a op(is_on(left.number + 1) ? std::remove_cvref_t<B>{} : b); \
    } else {                                                                   \
      does_not_apply(left.number);                                             \
      return static_cast<A&&>(left.a) op static_cast<B&&>(b);                  \
    }                                                                          \
  }
MUTANT_OPERATOR(+, -, b != 0)
MUTANT_OPERATOR(-, +, b != 0)
MUTANT_OPERATOR(*, /, true)
MUTANT_OPERATOR(/, *, true)
MUTANT_OPERATOR(%, /, true)
MUTANT_OPERATOR(&, |, true)
MUTANT_OPERATOR(|, &, true)
MUTANT_OPERATOR(^, |, true)
MUTANT_OPERATOR(<<, >>, b != 0)
MUTANT_OPERATOR(>>, <<, b != 0)

/// `a += b` is `a ->* Target{3} += b`.
struct Target {
  int number;
};
template <class A>
constexpr Left<Target, A> operator->*(A&& a, Target site) {
  return {static_cast<A&&>(a), site.number};
}

#define MUTANT_ASSIGNMENT(op, other)                                  \
  template <class A, class B>                                         \
  constexpr decltype(auto) operator op(Left<Target, A> left, B&& b) { \
    if constexpr (requires { left.a other b; }) {                     \
      if (is_on(left.number)) return left.a other b;                  \
    } else {                                                          \
      does_not_apply(left.number);                                    \
    }                                                                 \
    return left.a op static_cast<B&&>(b);                             \
  }
MUTANT_ASSIGNMENT(+=, -=)
MUTANT_ASSIGNMENT(-=, +=)
MUTANT_ASSIGNMENT(|=, &=)
MUTANT_ASSIGNMENT(&=, |=)
MUTANT_ASSIGNMENT(^=, |=)
// NOLINTEND(bugprone-macro-parentheses)

#endif

}  // namespace mutant
