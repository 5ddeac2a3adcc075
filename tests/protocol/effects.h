// Runs `plumbcheck effects` on shell scripts that go wrong in known ways.
#pragma once

#include "runner.h"

namespace plumbline {

/// The script runs in its state folder, where `send` makes an effect. `$top` is the runner's
/// folder.
inline support::Ran try_effects(const Runner& runner, const std::string& script,
                                std::vector<std::string> options) {
  options.insert(options.begin(), {"effects", "--json"});
  options.insert(
      options.end(),
      {"--", "sh", "-c",
       R"(top=$PWD; cd "$PLUMBCHECK_STATE"; send() { "$PLUMBCHECK_EFFECT" "$@"; }; )" + script});
  return runner.plumbcheck(options);
}

/// With only these faults.
inline Json under(const std::string& faults, const std::string& script,
                  std::vector<std::string> options = {}) {
  options.insert(options.end(), {"--faults", faults});
  const support::Ran ran = try_effects(Runner(), script, options);
  Json result = ran.json();
  EXPECT_EQ(ran.exit.succeeded(), result["verdict"] == "pass") << ran;
  return result;
}

/// The kinds of failure with a space after each, "pass", or the code of a refusal.
inline std::string outcome_of(Json result) {
  std::set<std::string> kinds;
  for (const Json& failure : result["failures"]) kinds.insert(failure["kind"].get<std::string>());
  std::string all;
  for (const std::string& kind : kinds) all += kind + " ";
  if (!all.empty()) return all;
  return (result.contains("error") ? result["error"]["code"] : result["verdict"])
      .get<std::string>();
}

inline std::string in_the_state(const std::string& script) {
  return R"(cd "$PLUMBCHECK_STATE"; )" + script;
}

inline const std::string marks_after =
    "for n in a b; do [ -e $n ] || { send $n || exit; : >$n; }; done";

}  // namespace plumbline
