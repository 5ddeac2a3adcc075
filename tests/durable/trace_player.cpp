#include "trace_player.h"

#include <csignal>

#include <fcntl.h>
#include <sys/stat.h>

#include "plumbline/internal/text.h"

namespace plumbline::checkpoint {
namespace trace_player {
namespace {

/// It does as the pipe `orders` tells it, in a session of its own.
constexpr const char* puppet = R"(exec 3<orders </dev/null >/dev/null 2>&1
tell() { echo "$1" >told.new; mv told.new told; }
obey() { while read -r order <&3; do eval "$order"; done; }
tell $$; obey)";

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

class Player {
 public:
  Player() {
    here_.write("puppet", puppet);
    // The model's store is there from the start.
    require(here_.checkpoint({"evidence", "e"}).exit.succeeded(), "no store was made");
  }

  void play(const TraceEvent& event, const TraceEvent& next) {
    const std::string& name = event.name;
    const std::size_t who = event.who;
    if (name == "start") runners_.at(who) = start_runner();
    if (name == "hold") await_gate(who, "@commit");
    if (name == "commit") commit(who, event.first == "fails_late" ? 'l' : event.first[0]);
    if (name == "spawn") spawn(who, commands_.at(std::stoul(event.first)));
    if (name == "kill_runner") runners_.at(who).value().process.kill();
    if (name == "exit" && who < 2) expect_exit(who, event.first, next);
    if (name == "exit" && who == 2) expect_paste(event.first);
    if (name == "status") expect_status(event.first, next);
    if (name == "paste") {
      paste_ =
          advice_.at({who, event.first})[event.second == "Applied" ? "applied" : "not-applied"];
    }
    if (name == "act") act(commands_.at(who));
    if (name == "end") end(commands_.at(who), "exit " + event.first);
    if (name == "kill_command") end(commands_.at(who), "kill -9 $$");
    if (name == "leave_child") end(commands_.at(who), "obey & tell $!; exit 1");
    if (name == "serve") {
      end(commands_.at(who), "obey & tell $!; exit 0");
      servers_.at(std::stoul(event.first)) = std::move(commands_.at(who));
    }
    if (name == "end_server") end(servers_.at(who), "exit");
  }

  [[nodiscard]] std::vector<std::string> log() const { return here_.log(); }

 private:
  struct Runner {
    os::Child process;
    /// What it has said, and waits for an answer to.
    std::string gate{};
  };
  /// Its process ends once `orders` is closed.
  struct Puppet {
    os::Descriptor orders;
    int process = 0;
  };

  static std::map<std::string, std::string> gated() {
    return {{"LD_PRELOAD", support::installation() / "libexec/plumbline/durable_gate.so"},
            {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}};
  }

  Runner start_runner() {
    os::Command command = here_.command({"flow", "run", "a.flow", "--json"});
    command.environment.merge(gated());
    return {must(os::Child::start(command))};
  }

  std::string hear(std::size_t who) {
    return must(runners_.at(who).value().process.read_line(in_half_a_minute()));
  }

  void await_gate(std::size_t who, const std::string& expected) {
    std::string& gate = runners_.at(who).value().gate;
    if (gate.empty()) gate = hear(who);
    require(gate == expected, "the runner said " + gate);
  }

  void pass_gate(std::size_t who, const std::string& gate, char order) {
    await_gate(who, gate);
    runners_.at(who).value().gate.clear();
    runners_.at(who).value().process.write({order});
  }

  void commit(std::size_t who, char order) {
    if (who == 2) {
      paste_order_ = order;
      return;
    }
    pass_gate(who, "@commit", order);
    require(hear(who) == "@done", "the runner did not commit");
  }

  int told() {
    await([&] { return std::filesystem::exists(here_ / "told"); });
    const int process = std::stoi(support::contents(here_ / "told"));
    std::filesystem::remove(here_ / "told");
    return process;
  }

  void spawn(std::size_t who, Puppet& command) {
    const std::string pipe = here_ / "orders";
    std::filesystem::remove(pipe);
    ::mkfifo(pipe.c_str(), 0600);
    command.orders = os::Descriptor(::open(pipe.c_str(), O_RDWR | O_CLOEXEC));
    pass_gate(who, "@spawn", 's');
    require(hear(who) == "@done", "the runner started nothing");
    command.process = told();
  }

  static void order(const Puppet& command, const std::string& line) {
    require(::write(command.orders.get(), (line + '\n').data(), line.size() + 1) > 0, "no order");
  }

  void act(const Puppet& command) {
    order(command, "echo $PLUMBLINE_STEP >>log; tell 0");
    told();
  }

  void end(Puppet& command, const std::string& line) {
    order(command, line);
    const int ending = command.process;
    if (line.contains("tell")) command.process = told();
    await([&] { return has_ended(ending); });
  }

  /// The model prints its advice just after the event that gives it.
  void expect_advice(const Json& said, const TraceEvent& next) {
    require(said.contains("reconcile") == (next.name == "advice"), "it said " + to_text(said));
    if (next.name != "advice") return;
    const std::string not_applied = said["reconcile"]["not-applied"];
    require(said["reference"] == "main:" + std::to_string(next.who) &&
                not_applied.ends_with("--attempt " + next.first),
            "it advised " + not_applied);
    advice_[{next.who, next.first}] = said["reconcile"];
  }

  void expect_exit(std::size_t who, const std::string& code, const TraceEvent& next) {
    const std::string line = hear(who);
    require(line.starts_with('{'), "the runner went on, to " + line);
    const Json error = must(parse_json(line)).value("error", Json::object());
    require(error.value("code", "Finished") == code, "the runner said " + line);
    runners_.at(who).value().process.finish(in_half_a_minute());
    expect_advice(error, next);
  }

  void expect_status(const std::string& state, const TraceEvent& next) {
    const Json said = here_.status();
    require(said["state"] == text::ascii_lower(state), "status said " + to_text(said));
    expect_advice(said, next);
  }

  void expect_paste(const std::string& code) {
    std::string line = std::string("printf ") + std::exchange(paste_order_, 's') + " | ";
    for (const auto& [name, value] : gated()) line += name + '=' + os::shell_word(value) + ' ';
    const auto ran = here_.shell(line + paste_);
    require(code == "Accepted" ? ran.exit.succeeded() : ran.errors.contains(": " + code + ": "),
            "the paste " + testing::PrintToString(ran));
  }

  Workplace here_ = with_flow(R"(main: exec "exec setsid sh puppet"; ensure "exec setsid sh puppet"
                                       exec "exec setsid sh puppet")");
  std::array<Puppet, 2> commands_;
  std::array<Puppet, 3> servers_;
  std::array<std::optional<Runner>, 2> runners_;
  /// The commands that were printed, by step and attempt.
  std::map<std::pair<std::size_t, std::string>, Json> advice_;
  std::string paste_;
  char paste_order_ = 's';
};

}  // namespace
}  // namespace trace_player

std::vector<TraceEvent> events_in(const std::string& printed) {
  std::vector<TraceEvent> events;
  std::istringstream lines(printed);
  for (std::string line; std::getline(lines, line);) {
    TraceEvent event;
    std::istringstream words(line);
    // Spin's own lines have no number there.
    if (words >> event.name >> event.who && std::islower(event.name[0]) != 0) {
      words >> event.first >> event.second;
      events.push_back(event);
    }
  }
  return events;
}

std::string first_departure(const std::vector<TraceEvent>& trace) {
  trace_player::Player player;
  std::string played;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const auto& [name, who, first, second] = trace[i];
    played.append(name) += ' ' + std::to_string(who) + ' ' + first + '\n';
    try {
      player.play(trace[i], i + 1 < trace.size() ? trace[i + 1] : TraceEvent());
    } catch (const std::exception& departure) {
      return played + "but " + departure.what();
    }
  }
  std::vector<std::string> log = player.log();
  std::erase(log, "main:1");  // An `ensure` may happen again.
  if (log == std::vector<std::string>{"main:0", "main:2"}) return {};
  return played + "and the effects were " + testing::PrintToString(log);
}

}  // namespace plumbline::checkpoint
