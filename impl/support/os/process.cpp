#include "os/process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "os/file.h"
#include "plumbline/internal/text.h"

namespace plumbline::os {
namespace {

/// Holds back SIGPIPE in this thread, and discards any that arose meanwhile.
class NoSigpipe {
 public:
  NoSigpipe() {
    sigemptyset(&pipe_);
    sigaddset(&pipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_, &before_);
  }
  NoSigpipe(const NoSigpipe&) = delete;
  NoSigpipe& operator=(const NoSigpipe&) = delete;
  ~NoSigpipe() {
    const timespec now{};
    sigtimedwait(&pipe_, nullptr, &now);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t pipe_{};
  sigset_t before_{};
};

uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

/// Collects one of a child's output streams.
struct Inflow {
  uv_pipe_t pipe{};
  std::string bytes;
  bool ended = false;
  bool overflowed = false;
  std::array<char, 65536> block{};

  void start() {
    pipe.data = this;
    const auto lend = [](uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
      auto& room = static_cast<Inflow*>(handle->data)->block;
      *buffer = uv_buf_init(room.data(), static_cast<unsigned>(room.size()));
    };
    uv_read_start(as_stream(pipe), lend, [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) {
      static_cast<Inflow*>(stream->data)->receive(count);
    });
  }

  void keep_last(std::size_t count) {
    bytes.erase(0, bytes.size() - std::min(bytes.size(), count));
  }
  void keep_one_block() { keep_last(block.size()); }

  /// CLI-4
  void receive(ssize_t count) {
    if (count < 0) {
      ended = true;
      return;
    }
    // Half goes at once, so that each byte is moved only once. A line of the limit still fits.
    if (bytes.size() > kept_bytes) {
      bytes.erase(0, kept_bytes / 2);
      overflowed = true;
    }
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
};

}  // namespace

/// Each child has an event loop to itself, which runs only inside `Child`'s calls.
class Child::State {
 public:
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (!has_loop_) return;
    kill_group();
    const auto close = [](uv_handle_t* handle, void* /*unused*/) {
      if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    };
    uv_walk(&loop_, close, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  /// CLI-4
  Result<> start(const Command& command) {
    const auto failure = [](int error) {
      return refuse(Code::CommandFailed,
                    std::string("cannot start a program: ") + uv_strerror(error));
    };
    if (const int error = uv_loop_init(&loop_); error != 0) return failure(error);
    has_loop_ = true;
    uv_timer_init(&loop_, &timer_);
    ending_.data = this;
    uv_async_init(&loop_, &ending_,
                  [](uv_async_t* ending) { static_cast<State*>(ending->data)->has_ended_ = true; });

    // Real pipes, not socket pairs, so that the child can open /dev/stdin and /dev/stdout.
    Streams streams;
    std::vector<Descriptor> child_ends;
    for (const auto& [number, pipe] : {std::pair(STDIN_FILENO, &input_),
                                       {STDOUT_FILENO, &output_.pipe},
                                       {STDERR_FILENO, &errors_.pipe}}) {
      std::array<uv_file, 2> ends{};
      if (const int error = uv_pipe(ends.data(), 0, 0); error != 0) return failure(error);
      // A caller that polls moves at most a pipe's worth each time. If refused, it is only slower.
      ::fcntl(ends[0], F_SETPIPE_SZ, 256 << 10);
      if (number != STDIN_FILENO) std::swap(ends[0], ends[1]);
      streams[number] = child_ends.emplace_back(ends[0]).get();
      uv_pipe_init(&loop_, pipe, 0);
      uv_pipe_open(pipe, ends[1]);
    }

    const auto child = spawn(command, streams, Group::Own);
    if (!child) return std::unexpected(child.error());
    group_ = *child;
    // SIGCHLD is the host's, so a thread waits. It leaves the child unreaped, which keeps the
    // group's id from being used again before `kill_group`.
    waiter_ = std::thread([this, id = static_cast<id_t>(group_)] {
      sigset_t all{};
      sigfillset(&all);  // The host's handlers do not expect this thread.
      pthread_sigmask(SIG_BLOCK, &all, nullptr);
      siginfo_t ignored{};
      while (::waitid(P_PID, id, &ignored, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
      }
      uv_async_send(&ending_);
    });
    output_.start();
    errors_.start();
    return {};
  }

  void write(std::string bytes) {
    struct Write {
      uv_write_t request;
      std::string bytes;
    };
    auto pending = std::make_unique<Write>(uv_write_t{}, std::move(bytes));
    pending->request.data = pending.get();
    const uv_buf_t buffer{pending->bytes.data(), pending->bytes.size()};
    // A failed write shows up as the child's output ending.
    const auto done = [](uv_write_t* request, int) { delete static_cast<Write*>(request->data); };
    const NoSigpipe guard;
    if (uv_write(&pending->request, as_stream(input_), &buffer, 1, done) == 0) {
      std::ignore = pending.release();
    }
  }

  bool is_writing() { return uv_stream_get_write_queue_size(as_stream(input_)) > 0; }

  Result<std::string> read_line(Deadline deadline) {
    std::string& bytes = output_.bytes;
    std::size_t end = 0;
    const bool in_time = wait_until(deadline, [&] {
      errors_.keep_one_block();
      end = std::min(bytes.find('\n', end), bytes.size());
      return end < bytes.size() || end > kept_bytes || output_.ended;
    });
    if (end > kept_bytes || output_.overflowed) return refuse(Code::Limit, "it flooded its output");
    if (!in_time) return refuse(Code::Timeout, "it did not answer in time");
    if (end == bytes.size()) return refuse(Code::CommandFailed, "its output ended");
    std::string line = bytes.substr(0, end);
    bytes.erase(0, end + 1);
    return line;
  }

  Result<std::string> read_some(Deadline deadline) {
    // A descendant may hold the pipe open after the child itself has gone.
    const auto is_over = [&] { return output_.ended || has_ended_; };
    const auto has_news = [&, was_writing = is_writing()] {
      errors_.keep_one_block();
      return !output_.bytes.empty() || is_over() || (was_writing && !is_writing());
    };
    wait_until(deadline, has_news);
    if (output_.bytes.empty()) {
      // This looks even if the deadline had passed, and finds what was written just before the end.
      const bool was_over = is_over();
      const NoSigpipe guard;
      uv_run(&loop_, UV_RUN_NOWAIT);
      if (was_over && output_.bytes.empty()) return refuse(Code::CommandFailed, "its output ended");
    }
    return std::exchange(output_.bytes, {});
  }

  Finished finish(Deadline deadline) {
    wait_until(deadline, [&] { return has_ended_ || !is_writing(); });
    if (auto* input = reinterpret_cast<uv_handle_t*>(&input_); uv_is_closing(input) == 0) {
      uv_close(input, nullptr);
    }
    const bool in_time = wait_until(deadline, [&] { return has_ended_; });
    Finished finished = kill();
    finished.exit.timed_out = !in_time;
    return finished;
  }

  Finished kill() {
    kill_group();
    // Bounded, because a descendant that left the group may hold the pipes open.
    wait_until(Clock::now() + std::chrono::seconds(1),
               [&] { return output_.ended && errors_.ended; });
    const bool is_cut = output_.overflowed || output_.bytes.size() > kept_bytes;
    output_.keep_last(kept_bytes);
    errors_.keep_last(kept_bytes);
    return {exit_, std::move(output_.bytes), std::move(errors_.bytes), is_cut};
  }

 private:
  template <class Condition>
  bool wait_until(Deadline deadline, Condition done) {
    const NoSigpipe guard;
    while (!done()) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
      if (left.count() <= 0) return false;
      uv_update_time(&loop_);
      // It repeats, in case it fires just before the loop blocks.
      uv_timer_start(&timer_, [](uv_timer_t*) {}, static_cast<std::uint64_t>(left.count()), 1);
      uv_run(&loop_, UV_RUN_ONCE);
    }
    return true;
  }

  /// CLI-4
  void kill_group() {
    if (group_ == 0) return;
    ::kill(-group_, SIGKILL);
    if (waiter_.joinable()) waiter_.join();
    has_ended_ = true;
    exit_ = end_group(std::exchange(group_, 0));
  }

  uv_loop_t loop_{};
  bool has_loop_ = false;
  uv_timer_t timer_{};
  std::thread waiter_;
  uv_async_t ending_{};
  bool has_ended_ = false;
  int group_ = 0;
  uv_pipe_t input_{};
  Inflow output_;
  Inflow errors_;
  Exit exit_;
};

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}
Child::Child(Child&& other) noexcept = default;
Child& Child::operator=(Child&& other) noexcept = default;
Child::~Child() = default;

Result<Child> Child::start(const Command& command) {
  auto state = std::make_unique<State>();
  if (auto started = state->start(command); !started) return std::unexpected(started.error());
  return Child(std::move(state));
}

void Child::write(std::string bytes) { state_->write(std::move(bytes)); }
Result<std::string> Child::read_line(Deadline deadline) { return state_->read_line(deadline); }
Result<std::string> Child::read_some(Deadline deadline) { return state_->read_some(deadline); }
Finished Child::finish(Deadline deadline) { return state_->finish(deadline); }

bool Child::is_writing() const { return state_->is_writing(); }
Finished Child::kill() { return state_->kill(); }

std::string Finished::last_words() const {
  constexpr std::size_t most_bytes = 800;
  std::string_view said = errors.empty() ? output : errors;
  said.remove_prefix(said.size() - std::min(said.size(), most_bytes));
  said = said.substr(0, said.find_last_not_of("\r\n") + 1);
  if (said.empty()) return {};
  // Indented, so that no line of it passes for one of ours.
  std::string words = ", saying:\n  ";
  for (const char c : text::printable(said)) words += c == '\n' ? "\n  " : std::string(1, c);
  return words;
}

Result<Finished> run(const Command& command, Clock::duration timeout, std::string input) {
  auto child = Child::start(command);
  if (!child) return std::unexpected(child.error());
  if (!input.empty()) child->write(std::move(input));
  return child->finish(Clock::now() + timeout);
}

}  // namespace plumbline::os
