// Runs the optimised `plumbcheck conform`.
#pragma once

#include "json/json.h"
#include "support/commands.h"
#include "support/test.h"

namespace plumbline::bench {

/// With `--json`, and its ledger in `folder`.
inline os::Command conform_command(const support::Folder& folder, const std::string& component,
                                   const std::vector<std::string>& adapter,
                                   const std::vector<std::string>& options = {},
                                   std::uint32_t seed = support::seed()) {
  os::Command command{{support::installation() / "bin/plumbcheck", "conform", component, "--json",
                       "--ledger", folder.path(), "--seed", std::to_string(seed)}};
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  command.arguments.emplace_back("--");
  command.arguments.insert(command.arguments.end(), adapter.begin(), adapter.end());
  return command;
}

}  // namespace plumbline::bench
