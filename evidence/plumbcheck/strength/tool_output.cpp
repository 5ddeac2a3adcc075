#include "plumbcheck/strength/tool_output.h"

#include <algorithm>

namespace plumbline::evidence {

std::string complaint_of(const os::Finished& finished) {
  const std::string& said = finished.output;
  const std::size_t at = said.find("error: ");
  if (at == std::string::npos) return finished.last_words();
  const std::size_t start = said.rfind('\n', at) + 1;
  return ": " + said.substr(start, std::min<std::size_t>(said.find('\n', at) - start, 400));
}

Result<std::string> output_of(const os::Command& command, os::Clock::duration timeout) {
  auto finished = os::run(command, timeout);
  if (!finished) return std::unexpected(finished.error());
  if (finished->is_cut) return refuse(Code::Limit, command.arguments.front() + " printed too much");
  if (finished->exit.succeeded()) return std::move(finished->output);
  return refuse(Code::CommandFailed, command.arguments.front() + " " + finished->exit.describe() +
                                         complaint_of(*finished));
}

}  // namespace plumbline::evidence
