#include "support.h"

#include <thread>

#include "durable/host/run_lock.h"

namespace plumbline::checkpoint {

Result<> run_flow(host::Database& database, const durable::Program& program,
                  const durable::Attempt& attempt) {
  StoredRunner journal(database);
  if (const auto started = journal.start(program, attempt); !started) {
    return std::unexpected(started.error());
  }
  const durable::Walked walked = durable::walk(program, [&](const durable::Step& step) {
    const host::Shell shell;
    const host::Mark mark = host::mark_of(database.path(), "demo", journal.stored());
    return journal.take(step, [&] { return shell.run(step, mark, host::Output::Shared); });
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

os::Deadline in_half_a_minute() { return os::Clock::now() + std::chrono::seconds(30); }

void await(const std::function<bool()>& has_come) {
  for (const os::Deadline deadline = in_half_a_minute(); !has_come();) {
    if (os::Clock::now() > deadline) throw std::runtime_error("what was awaited never came");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

bool has_ended(int process) {
  const auto status = os::read_file("/proc/" + std::to_string(process) + "/status", 1 << 16);
  return !status || status->contains("State:\tZ");
}

}  // namespace plumbline::checkpoint
