// The world of one trial: a fresh state folder, the receiver of effects, and what runs on them.
#pragma once

#include <functional>
#include <map>

#include "plumbcheck/crash/process_tree.h"
#include "plumbcheck/crash/recorder.h"
#include "plumbcheck/effects/history.h"
#include "plumbcheck/effects/options.h"

namespace plumbline::evidence {

/// Each is killed at three times, and each kill runs the whole program.
inline constexpr std::size_t most_effects = 2'000;

/// Use it from one thread.
class Scene : Watcher {
 public:
  /// Makes one, runs `--setup`, `work` and `--teardown`, and leaves nothing behind.
  [[nodiscard]] static Result<History> play(const EffectsOptions& options,
                                            const std::function<Result<>(Scene&)>& work);

  /// Starts the program under test. The scene owns it.
  [[nodiscard]] Result<ProcessTree*> start(bool is_traced);

  enum class Stop : std::uint8_t {
    Ended,
    Reached,  ///< The calls at the points are being held, and so is every later one.
    Silent,   ///< It made no effect in that time.
    Endless,  ///< It made far too many.
  };
  Stop wait(ProcessTree& tree, os::Clock::duration patience);

  /// Makes `wait` stop once all of these are met. Steps are counted afresh.
  void aim(std::vector<Point> points);

  /// Lets other calls go on, while those that are held stay so.
  void carry_on();
  /// The held calls take effect, if they have not, and return.
  void answer_held();
  /// The held calls fail.
  void drop_held();

  /// Runs a shell command with these arguments to its end, or until it has timed out. `Protocol`
  /// if it makes an effect.
  [[nodiscard]] Result<os::Finished> run_beside(
      const std::string& option, const std::string& script, const Names& arguments = {},
      std::map<std::string, std::string> environment = {});

  void note(Event::Kind kind, std::string text);

  /// From now on, it keeps a model of the state's disk.
  void record_the_disk() { recorder_.emplace(folder); }

  // Use these only while no traced program runs.
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] disk::Recorder& recorder() { return *recorder_; }
  /// The call on the state that it was last held at, and the one before.
  [[nodiscard]] const auto& last_calls() const { return last_calls_; }

  [[nodiscard]] const os::Path& state() const { return folder; }
  /// The longest that a `wait` has gone with no effect, and then seen one or the end.
  [[nodiscard]] os::Clock::duration longest_silence() const { return longest_silence_; }

 private:
  Scene(const EffectsOptions& options, const os::Path& home);
  Result<> open();
  Result<ProcessTree*> start(os::Command command, Watcher* watcher);
  Result<> run_fixture(const std::string& option, const std::optional<std::string>& script);

  /// Waits for something to happen. True if an effect was asked for.
  bool serve(os::Deadline deadline);
  bool take_call(os::Descriptor connection);
  /// Whether that is one of the points.
  bool meet(const Step& step, Moment moment);
  void take_step(const Step& step, bool is_a_change);
  void reach();

  bool before(const FileCall& call) override;
  bool after(const FileCall& call, std::uint64_t result) override;
  void elsewhere(const FileCall& call) override;

  const EffectsOptions& options_;
  os::Descriptor socket_;
  /// Written to when the tracer's thread meets a point.
  os::Descriptor alarm_;
  /// Callers that have not yet said what for.
  std::vector<os::Descriptor> callers_;
  /// By their place in the history's calls, with whether they have taken effect.
  std::map<std::size_t, std::pair<os::Descriptor, bool>> held_;
  os::Clock::duration longest_silence_{};
  /// When the program is to be killed, after a call has returned.
  std::optional<os::Deadline> due_;

  /// For all below.
  std::mutex mutex_;
  std::vector<Point> unmet_;
  bool has_reached_ = false;
  std::map<std::string, std::size_t> counts_;
  std::array<std::optional<FileCall>, 2> last_calls_;
  History history_;
  std::optional<disk::Recorder> recorder_;
  /// Last, since their tracers use the rest.
  std::vector<std::unique_ptr<ProcessTree>> trees_;
};

}  // namespace plumbline::evidence
