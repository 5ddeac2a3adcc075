// Runs a program whose effects can be seen, and kills it at one of them (PROTOCOL-15).
#pragma once

#include <optional>
#include <span>

#include "os/file.h"
#include "os/process.h"

namespace plumbline::evidence {

enum class Moment : std::uint8_t { Before, After, Returned };

/// An effect's name may come more than once, so it has a number too, from 0.
struct KillPoint {
  std::string name;
  std::size_t occurrence = 0;
  Moment moment = Moment::Before;
};

/// One start of the program, up to its end.
struct Execution {
  /// The effects that happened, in order.
  std::vector<std::string> effects;
  /// Its `errors` have the end of all that it printed.
  os::Finished end;
  bool has_met_its_point = false;
};

/// A fresh state folder, and the socket that $PLUMBCHECK_EFFECT reports to. Both go with it.
class CrashRunner {
 public:
  /// `effect_program` is what the link in $PLUMBCHECK_EFFECT leads to.
  [[nodiscard]] static Result<CrashRunner> set_up(const os::Path& effect_program);

  /// `CommandFailed` if it cannot start, `Timeout` if it is silent for that long, and `Limit` if it
  /// makes too many effects. Whatever it leaves in its process group is killed.
  [[nodiscard]] Result<Execution> run(os::Command command, os::Clock::duration timeout,
                                      const std::optional<KillPoint>& point = std::nullopt) const;

  /// For a file beside the state.
  [[nodiscard]] const os::Path& folder() const { return folder_.path(); }

 private:
  explicit CrashRunner(os::TemporaryFolder folder) : folder_(std::move(folder)) {}

  os::TemporaryFolder folder_;
};

}  // namespace plumbline::evidence
