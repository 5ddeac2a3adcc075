#include "plumbcheck/effects/scene.h"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace plumbline::evidence {
namespace {

/// Long enough for a program to start recording the effect, and too short for a lazy one to finish.
constexpr std::chrono::milliseconds soon{10};

/// Nothing if the caller has gone, as one has that was killed while it waited its turn.
std::optional<EffectCall> read_call(const os::Descriptor& connection) {
  pollfd state{connection.get(), 0, 0};
  const ssize_t size = ::recv(connection.get(), nullptr, 0, MSG_PEEK | MSG_TRUNC);
  if (size <= 0 || ::poll(&state, 1, 0) != 0) return std::nullopt;
  std::string message(static_cast<std::size_t>(size) + 2, '\0');
  ::recv(connection.get(), message.data(), message.size(), 0);
  EffectCall call;
  const char* next = message.c_str();
  for (std::string* part : {&call.name, &call.key, &call.payload}) {
    *part = next;
    next += part->size() + 1;
  }
  return call;
}

}  // namespace

Scene::Scene(const EffectsOptions& options, const os::Path& home)
    : Watcher(home / "state"),
      options_(options),
      alarm_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Result<History> Scene::play(const EffectsOptions& options,
                            const std::function<Result<>(Scene&)>& work) {
  const auto home = os::TemporaryFolder::create();
  if (!home) return std::unexpected(home.error());
  Scene scene(options, os::real_path(home->path()));
  if (auto opened = scene.open(); !opened) return std::unexpected(opened.error());
  Result<> done = scene.run_fixture("--setup", options.setup);
  const std::size_t spared = scene.trees_.size();
  if (done) done = work(scene);
  scene.trees_.resize(spared);
  scene.drop_held();
  scene.aim({});
  const Result<> tidied = scene.run_fixture("--teardown", options.teardown);
  if (done) done = tidied;
  if (!done) return std::unexpected(done.error());
  return std::move(scene.history_);
}

Result<> Scene::open() {
  const os::Path home = folder.parent_path();
  const os::Path effect = options_.helpers / "plumbcheck-effect";
  if (::access(effect.c_str(), X_OK) != 0) return os::file_error("run", effect, errno);
  std::filesystem::create_directory(folder);
  std::filesystem::create_directory(home / "scratch");
  std::filesystem::create_symlink(effect, home / "effect");
  const os::Descriptor opened(::open(home.c_str(), O_PATH | O_CLOEXEC));
  // The folder's own path may be too long for an address.
  const std::string path = fmt::format("/proc/self/fd/{}/socket", opened.get());
  sockaddr_un address{AF_UNIX, {}};
  path.copy(std::data(address.sun_path), sizeof address.sun_path - 1);
  socket_ = os::Descriptor(::socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (::bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(socket_.get(), 128) != 0) {
    return os::file_error("make a socket in", home, errno);
  }
  return {};
}

Result<ProcessTree*> Scene::start(os::Command command, Watcher* watcher) {
  const os::Path home = folder.parent_path();
  command.environment.insert({{"PLUMBCHECK_STATE", folder},
                              {"PLUMBCHECK_EFFECT", home / "effect"},
                              {"PLUMBCHECK_SCRATCH", home / "scratch"}});
  auto tree = ProcessTree::start(options_.helpers, std::move(command), watcher);
  if (!tree) return std::unexpected(tree.error());
  return trees_.emplace_back(std::move(*tree)).get();
}

Result<ProcessTree*> Scene::start(bool is_traced) {
  return start({options_.command}, is_traced ? static_cast<Watcher*>(this) : nullptr);
}

Result<os::Finished> Scene::run_beside(const std::string& option, const std::string& script,
                                       const Names& arguments,
                                       std::map<std::string, std::string> environment) {
  os::Command command{{"sh", "-c", script, option.substr(2)}, std::move(environment)};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  const std::size_t calls = history_.calls.size();
  const auto tree = start(std::move(command), nullptr);
  if (!tree) return std::unexpected(tree.error());
  const os::Clock::duration silence = longest_silence_;
  // A server may take longer to start than the program may be silent.
  const auto least = std::chrono::seconds(option == "--setup" || option == "--teardown" ? 60 : 0);
  const Stop stop = wait(**tree, std::max<os::Clock::duration>(options_.first_timeout(), least));
  longest_silence_ = silence;
  if (option != "--setup") (*tree)->kill();
  if (history_.calls.size() > calls) {
    return refuse(Code::Protocol, option + " made an effect, which only the program may do");
  }
  os::Finished end = (*tree)->end();
  end.exit.timed_out = stop != Stop::Ended;
  return end;
}

Result<> Scene::run_fixture(const std::string& option, const std::optional<std::string>& script) {
  if (!script) return {};
  const auto end = run_beside(option, *script);
  if (!end) return std::unexpected(end.error());
  if (end->exit.succeeded()) return {};
  return refuse(Code::CommandFailed, option + " " + end->exit.describe() + end->last_words());
}

Scene::Stop Scene::wait(ProcessTree& tree, os::Clock::duration patience) {
  for (os::Deadline since = os::Clock::now();;) {
    const bool has_spoken = !tree.has_ended() && serve(due_.value_or(since + patience));
    const os::Deadline now = os::Clock::now();
    if (has_spoken || tree.has_ended()) {
      longest_silence_ = std::max(longest_silence_, now - std::exchange(since, now));
    }
    const std::scoped_lock lock(mutex_);
    if (due_ && (now >= *due_ || tree.has_ended())) reach();
    if (tree.has_ended() && tree.end().exit.succeeded() && meet({}, Moment::Exit)) reach();
    if (has_reached_) return Stop::Reached;
    if (tree.has_ended()) return Stop::Ended;
    if (history_.calls.size() > 4 * most_effects) return Stop::Endless;
    if (!due_ && now >= since + patience) return Stop::Silent;
  }
}

bool Scene::serve(os::Deadline deadline) {
  std::vector<pollfd> watched = {{socket_.get(), POLLIN, 0}, {alarm_.get(), POLLIN, 0}};
  for (const os::Descriptor& caller : callers_) watched.push_back({caller.get(), POLLIN, 0});
  for (const auto& tree : trees_) {
    for (const int one : tree->descriptors()) watched.push_back({one, POLLIN, 0});
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - os::Clock::now());
  ::poll(watched.data(), watched.size(),
         static_cast<int>(std::clamp<long>(left.count(), 0, 1'000)));
  for (const auto& tree : trees_) tree->take_news();
  eventfd_t ignored = 0;
  ::eventfd_read(alarm_.get(), &ignored);
  // One call at a time, since it may be the one to stop at.
  for (std::size_t i = 0; i < callers_.size(); ++i) {
    if (watched[i + 2].revents == 0) continue;
    os::Descriptor caller = std::move(callers_[i]);
    callers_.erase(callers_.begin() + static_cast<std::ptrdiff_t>(i));
    return take_call(std::move(caller));
  }
  if (const int caller = ::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC); caller >= 0) {
    callers_.emplace_back(caller);
  }
  return false;
}

/// PROTOCOL-15
bool Scene::take_call(os::Descriptor connection) {
  std::optional<EffectCall> call = read_call(connection);
  if (!call) return false;
  const std::scoped_lock lock(mutex_);
  const Step step{call->name, ++counts_[call->name]};
  call->earlier = static_cast<std::size_t>(std::ranges::count_if(
      history_.calls, [&](auto& one) { return one.has_happened && one.name == call->name; }));
  const std::size_t index = history_.calls.size();
  history_.calls.push_back(std::move(*call));
  take_step(step, false);
  // An effect that comes while a kill is due does not happen.
  const bool happens = !has_reached_ && !due_ && !meet(step, Moment::Before);
  if (happens) history_.let_happen(index);
  if (!happens || meet(step, Moment::After)) {
    // Closing it now would fail the call, and the program might record that before it died.
    held_.emplace(index, std::pair(std::move(connection), happens));
    if (unmet_.empty()) reach();
    return true;
  }
  ::send(connection.get(), "1", 1, MSG_NOSIGNAL);
  if (meet(step, Moment::Returned)) due_ = os::Clock::now() + soon;
  return true;
}

bool Scene::meet(const Step& step, Moment moment) {
  return std::erase_if(unmet_, [&](const Point& one) {
           return one.moment == moment && one.step == step;
         }) > 0;
}

void Scene::take_step(const Step& step, bool is_a_change) {
  if (recorder_ && !is_a_change) recorder_->catch_up();
  history_.steps.push_back({step, is_a_change, recorder_ ? recorder_->trace().calls.size() : 0});
}

void Scene::reach() {
  has_reached_ = true;
  ::eventfd_write(alarm_.get(), 1);
}

void Scene::aim(std::vector<Point> points) {
  const std::scoped_lock lock(mutex_);
  unmet_ = std::move(points);
  counts_.clear();
}

void Scene::carry_on() {
  const std::scoped_lock lock(mutex_);
  has_reached_ = false;
  due_.reset();
}

void Scene::answer_held() {
  for (const auto& [index, held] : held_) {
    const std::scoped_lock lock(mutex_);
    if (!held.second) history_.let_happen(index);
    ::send(held.first.get(), "1", 1, MSG_NOSIGNAL);
  }
  drop_held();
}

void Scene::drop_held() {
  held_.clear();
  carry_on();
}

void Scene::note(Event::Kind kind, std::string text) {
  const std::scoped_lock lock(mutex_);
  history_.events.push_back({kind, std::move(text)});
  if (kind == Event::Kind::Fault) history_.steps.clear();
}

bool Scene::before(const FileCall& call) {
  const std::scoped_lock lock(mutex_);
  if (has_reached_ || call.kind == FileCall::Kind::Map) return !has_reached_;
  last_calls_[0] = call;
  if (meet({"", counts_[""] + 1}, Moment::Before)) reach();
  return !has_reached_;
}

bool Scene::after(const FileCall& call, std::uint64_t result) {
  const std::scoped_lock lock(mutex_);
  if (call.kind != FileCall::Kind::Map) {
    const Step step{"", ++counts_[""]};
    take_step(step, call.is_a_change());
    history_.events.push_back({Event::Kind::State, "called: " + call.describe(folder)});
    last_calls_[1] = call;
    if (meet(step, Moment::After)) reach();
  }
  if (recorder_) recorder_->add(call, result);
  return !has_reached_;
}

void Scene::elsewhere(const FileCall& call) {
  const std::scoped_lock lock(mutex_);
  if (recorder_) recorder_->note_elsewhere(call);
  if (call.is_a_change()) history_.changed_elsewhere.insert(call.path);
}

}  // namespace plumbline::evidence
