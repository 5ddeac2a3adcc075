#include "support.h"

namespace plumbline::checkpoint {

host::DurableProgram program_of(std::string_view listing) {
  const flow::Listing parsed = must(flow::parse_listing(listing, host::durable_vocabulary));
  return {std::string(listing), parsed, {parsed.constants}};
}

Result<> run_flow(host::Database& database, const host::DurableProgram& program,
                  const host::Attempt& attempt) {
  host::Journal journal(database, "demo");
  if (const auto started = journal.start(program, attempt); !started) {
    return std::unexpected(started.error());
  }
  const host::Walked walked = host::walk(program, [&](const host::Step& step) {
    return journal.take(step.verb, step.path,
                        [&] { return os::run_attached(step.in_shell(), os::Output::Shared); });
  });
  return journal.end(walked.fault ? refuse(walked.fault->code, {}) : Result<>());
}

host::OpenRun demo_in(host::Database& database) {
  host::OpenRun run(database, "demo");
  must(run.load());
  return run;
}

os::Command Workplace::command(std::vector<std::string> arguments, const std::string& id) const {
  arguments.insert(arguments.begin() + 2, {"--store", "runs.db", "--run", id});
  arguments.insert(arguments.begin(), support::program_path("plumbline"));
  // So that a flow's commands, and those that plumbline prints, find the same program.
  const std::string programs = os::Path(arguments[0]).parent_path();
  return {arguments, {{"PATH", programs + ":/usr/bin:/bin"}}, path()};
}

support::Ran Workplace::checkpoint(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "checkpoint");
  return support::run(command(arguments));
}

support::Ran Workplace::flow(std::vector<std::string> options) const {
  options.insert(options.begin(), {"flow", "run", "a.flow"});
  return support::run(command(options));
}

std::vector<std::string> Workplace::log() const {
  std::vector<std::string> lines;
  std::istringstream text(os::read_file(path() / "log", 1 << 20).value_or(""));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

support::Ran Workplace::shell(const std::string& script) const {
  os::Command pasted = command({"", ""});
  pasted.arguments = {"sh", "-c", script};
  return support::run(pasted);
}

void Workplace::write_flow(std::string listing) {
  for (auto at = listing.find("APPEND"); at != std::string::npos; at = listing.find("APPEND")) {
    listing.replace(at, 6, R"(exec "echo $PLUMBLINE_STEP >>log")");
  }
  write("a.flow", listing);
}

Workplace with_flow(const std::string& listing) {
  Workplace here;
  here.write_flow(listing);
  return here;
}

}  // namespace plumbline::checkpoint
