#include "plumbcheck/crash/system_calls.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <vector>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;
using enum FileCall::Kind;

constexpr int none = -1;

/// Which arguments name a file: a descriptor, a path, or a path from a folder's descriptor.
struct Operand {
  int descriptor = none;
  int path = none;
};

struct Signature {
  long number;
  FileCall::Kind kind;
  Operand file{};
  Operand from{};
  /// A write's offset; or flags, of which the call is of interest only with one of `flags`.
  int detail = none;
  std::uint32_t flags = 0;
};

constexpr std::uint32_t changing_flags = O_CREAT | O_TRUNC;

// `Resize` with flags is `open`, which may turn out to create.
const std::vector<Signature> signatures = {
    {SYS_write, Write, {0}},
    {SYS_writev, Write, {0}},
    {SYS_pwrite64, Write, {0}, {}, 3},
    {SYS_pwritev, Write, {0}, {}, 3},
    {SYS_pwritev2, Write, {0}, {}, 3},
    {SYS_sendfile, Write, {0}},
    {SYS_copy_file_range, Write, {2}},
    {SYS_splice, Write, {2}},
    {SYS_ftruncate, Resize, {0}},
    {SYS_truncate, Resize, {none, 0}},
    {SYS_fallocate, Resize, {0}},
    {SYS_openat, Resize, {0, 1}, {}, 2, changing_flags},
    {SYS_fchmod, Attributes, {0}},
    {SYS_fchmodat, Attributes, {0, 1}},
    {SYS_utimensat, Attributes, {0, 1}},
    {SYS_mkdirat, Create, {0, 1}},
    {SYS_symlinkat, Create, {1, 2}},
    {SYS_unlinkat, Remove, {0, 1}},
    {SYS_linkat, Link, {2, 3}, {0, 1}},
    {SYS_renameat, Rename, {2, 3}, {0, 1}},
    {SYS_renameat2, Rename, {2, 3}, {0, 1}},
    {SYS_mmap, Map, {4}, {}, 3, MAP_SHARED},
    {SYS_fsync, Sync, {0}},
    {SYS_fdatasync, Sync, {0}},
    {SYS_msync, Sync, {}, {}, 2, MS_SYNC},
    {SYS_sync, SyncAll},
    {SYS_syncfs, SyncAll},
#ifdef SYS_open  // Newer processors have only those above.
    {SYS_open, Resize, {none, 0}, {}, 1, changing_flags},
    {SYS_creat, Resize, {none, 0}, {}, none, changing_flags},
    {SYS_chmod, Attributes, {none, 0}},
    {SYS_mkdir, Create, {none, 0}},
    {SYS_symlink, Create, {none, 1}},
    {SYS_unlink, Remove, {none, 0}},
    {SYS_rmdir, Remove, {none, 0}},
    {SYS_link, Link, {none, 1}, {none, 0}},
    {SYS_rename, Rename, {none, 1}, {none, 0}},
#endif
};

/// These would change files unseen. A program that finds them missing uses the usual ones.
constexpr std::array hidden_calls = {SYS_io_uring_setup, SYS_io_setup, SYS_openat2};

/// Reads a stopped thread's arguments.
class Caller {
 public:
  Caller(int thread, std::span<const std::uint64_t, 6> arguments)
      : self_("/proc/" + std::to_string(thread)), arguments_(arguments) {}

  [[nodiscard]] std::uint64_t argument(int index) const {
    return arguments_[static_cast<std::size_t>(index)];
  }

  /// A path by which this process reaches the same file.
  [[nodiscard]] os::Path handle_of(Operand operand) const {
    const int descriptor =
        operand.descriptor == none ? AT_FDCWD : static_cast<int>(argument(operand.descriptor));
    const std::string start =
        self_ + (descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor));
    std::string path = operand.path == none ? "" : text_at(argument(operand.path));
    while (path.size() > 1 && path.ends_with('/')) path.pop_back();
    if (path.starts_with("/proc/self/")) return self_ + path.substr(10);
    if (path.starts_with("/dev/fd/")) return self_ + path.substr(4);
    if (path == "/dev/stdout") return self_ + "/fd/1";
    if (path == "/dev/stderr") return self_ + "/fd/2";
    return path.empty() ? os::Path(start) : os::Path(start) / path;
  }

  /// From a line such as "7f00-7f10 rw-s 00000000 fe:00 1234   /the/file".
  [[nodiscard]] os::Path file_mapped_at(std::uint64_t address) const {
    std::ifstream maps(self_ + "/maps");
    for (std::string line; std::getline(maps, line);) {
      std::uint64_t start = 0;
      std::uint64_t end = 0;
      char dash = 0;
      std::istringstream(line) >> std::hex >> start >> dash >> end;
      if (address >= start && address < end && line.contains('/')) {
        return line.substr(line.find('/'));
      }
    }
    return {};
  }

 private:
  [[nodiscard]] std::string text_at(std::uint64_t address) const {
    std::array<char, PATH_MAX + 1> bytes{};
    const os::Descriptor memory(::open((self_ + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
    std::ignore = ::pread(memory.get(), bytes.data(), PATH_MAX, static_cast<off_t>(address));
    return bytes.data();
  }

  std::string self_;
  std::span<const std::uint64_t, 6> arguments_;
};

/// The name itself, even if it is a link's or nothing's. Empty if its folder is missing.
os::Path real_name(const os::Path& handle) {
  std::error_code missing;
  const os::Path folder = fs::canonical(handle.parent_path(), missing);
  return missing ? os::Path() : folder / handle.filename();
}

std::optional<FileCall> on_a_name(FileCall call, const os::Path& from) {
  call.path = call.handle = real_name(call.handle);
  if (!from.empty()) call.from = real_name(from);
  struct stat about{};
  const bool exists = ::lstat(call.path.c_str(), &about) == 0;
  const bool must_fail = call.kind != Rename && exists != (call.kind == Remove);
  return call.path.empty() || must_fail ? std::nullopt : std::optional(call);
}

std::optional<FileCall> on_a_file(FileCall call) {
  struct stat about{};
  if (::stat(call.handle.c_str(), &about) != 0 || about.st_nlink == 0 ||
      !(S_ISREG(about.st_mode) || S_ISDIR(about.st_mode))) {
    return std::nullopt;
  }
  std::error_code empty_if_gone;
  call.path = fs::canonical(call.handle, empty_if_gone);
  return call.path.empty() ? std::nullopt : std::optional(call);
}

std::optional<FileCall> on_opening(const FileCall& call, std::uint64_t flags) {
  if (::access(call.handle.c_str(), F_OK) == 0) {
    return (flags & O_TRUNC) != 0 ? on_a_file(call) : std::nullopt;
  }
  if ((flags & O_CREAT) == 0) return std::nullopt;
  return on_a_name({.kind = Create, .handle = call.handle}, {});
}

}  // namespace

bool is_within(const os::Path& path, const os::Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string FileCall::describe(const os::Path& folder) const {
  constexpr std::array verbs = {"write to", "truncate", "set the mode or time of",
                                "create",   "remove",   "link",
                                "rename",   "map",      "sync",
                                "sync"};
  const auto shown = [&](const os::Path& one) -> std::string {
    if (one.empty()) return "everything";
    if (one == folder) return "the state's folder";
    return text::one_line(is_within(one, folder) ? one.lexically_relative(folder).native()
                                                 : one.native());
  };
  return verbs.at(std::to_underlying(kind)) + (from.empty() ? " " : " " + shown(from) + " to ") +
         shown(path);
}

std::string seccomp_filter() {
#ifdef __aarch64__
  constexpr std::uint32_t processor = AUDIT_ARCH_AARCH64;
#else
  constexpr std::uint32_t processor = AUDIT_ARCH_X86_64;
#endif
  std::vector<sock_filter> code;
  const auto load = [&](std::size_t offset) {
    code.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
  };
  const auto skip_unless = [&](unsigned test, long value, std::uint8_t count) {
    code.push_back(
        {static_cast<std::uint16_t>(BPF_JMP | test), 0, count, static_cast<std::uint32_t>(value)});
  };
  const auto answer = [&](std::uint32_t action) {
    code.push_back({BPF_RET | BPF_K, 0, 0, action});
  };
  load(offsetof(seccomp_data, arch));
  code.push_back({BPF_JMP | BPF_JEQ, 1, 0, processor});
  answer(SECCOMP_RET_ALLOW);
  load(offsetof(seccomp_data, nr));
  for (const long number : hidden_calls) {
    skip_unless(BPF_JEQ, number, 1);
    answer(SECCOMP_RET_ERRNO | ENOSYS);
  }
  for (const Signature& call : signatures) {
    const bool has_flags = call.flags != 0 && call.detail != none;
    skip_unless(BPF_JEQ, call.number, has_flags ? 4 : 1);
    if (has_flags) {
      load(offsetof(seccomp_data, args) + (8 * static_cast<std::size_t>(call.detail)));
      skip_unless(BPF_JSET, call.flags, 1);
    }
    answer(SECCOMP_RET_TRACE);
    if (has_flags) answer(SECCOMP_RET_ALLOW);
  }
  answer(SECCOMP_RET_ALLOW);
  return {reinterpret_cast<const char*>(code.data()), code.size() * sizeof code[0]};
}

/// PROTOCOL-17
std::optional<FileCall> decode_call(int thread, std::uint64_t number,
                                    std::span<const std::uint64_t, 6> arguments) {
  const auto known = std::ranges::find(signatures, static_cast<long>(number), &Signature::number);
  if (known == signatures.end()) return std::nullopt;
  FileCall call{known->kind};
  if (call.kind == SyncAll) return call;
  const Caller caller(thread, arguments);
  call.handle =
      number == SYS_msync ? caller.file_mapped_at(arguments[0]) : caller.handle_of(known->file);
  const std::uint64_t detail = known->detail == none ? UINT64_MAX : caller.argument(known->detail);
  if (call.kind == Write && detail != UINT64_MAX) call.offset = detail;
  if (known->flags == changing_flags) return on_opening(call, detail);
  if (call.kind == Link || call.kind == Rename) {
    return on_a_name(call, caller.handle_of(known->from));
  }
  return call.kind == Create || call.kind == Remove ? on_a_name(call, {}) : on_a_file(call);
}

}  // namespace plumbline::evidence
