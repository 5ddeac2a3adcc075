// A flow's real commands: their shell, their environment, their lists, and what outlives them.
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "durable/host/run_lock.h"
#include "os/lock.h"
#include "store/schema.h"
#include "support.h"
#include "support/large.h"

namespace plumbline::checkpoint {
namespace process_test {
namespace {

/// A script that says its process id in the file `pid`, and pays once the pipe `go` is written to.
void write_payer(Workplace& here) {
  here.write("pay", "echo $$ >pid.new; mv pid.new pid; read _ <go; echo paid >>log");
  ASSERT_THAT(here.shell("mkfifo go"), Succeeds());
}

int payer_in(const Workplace& here) {
  await([&] { return std::filesystem::exists(here / "pid"); });
  return std::stoi(support::contents(here / "pid"));
}

void let_it_pay(const Workplace& here) {
  const int payer = payer_in(here);
  ASSERT_THAT(here.shell("echo >go"), Succeeds());
  await([&] { return has_ended(payer); });
}

/// With no group, session, environment or descriptor of the command's.
constexpr const char* disguised =
    "setsid env -i bash -c 'for n in $(seq 3 99); do exec {n}>&-; done; exec sh pay' >/dev/null "
    "2>&1"
    " & until test -e pid; do sleep .01; done";

TEST(Busy, ProcessOfAnUnfinishedStepHoldsTheRunInAnyDisguiseAndIsNamed) {
  covers("CHECKPOINT-26", "CHECKPOINT-18", "CHECKPOINT-33");
  for (const std::string ending : {"; kill -9 $PPID", "; exit 1"}) {
    Workplace here = with_flow("main: exec \"" + (disguised + ending) + "\"; APPEND");
    write_payer(here);
    EXPECT_THAT(here.flow().errors, Not(HasSubstr("not-applied")));
    const std::string named = "process " + std::to_string(payer_in(here)) + " (sh)";
    here.write("x.run", golden("empty.run"));
    for (const auto& ran : {here.flow(), here.checkpoint({"effect", "main:0", "not-applied"}),
                            here.checkpoint({"effect", "main:0", "applied", "--if-unknown"}),
                            here.checkpoint({"import", "x.run", "--force"})}) {
      EXPECT_THAT(ran, ExitsWith(Code::RunBusy));
      EXPECT_THAT(ran.errors, HasSubstr(named));
    }
    EXPECT_THAT(support::run(here.command({"flow", "status"})).output,
                testing::AllOf(HasSubstr(named), Not(HasSubstr("not-applied"))));
    let_it_pay(here);
    ASSERT_THAT(here.shell(here.status()["reconcile"]["applied"]), Succeeds());
    EXPECT_THAT(here.flow(), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("paid", "main:1"));
  }
}

TEST(Busy, ProcessThatCannotBeSeenHoldsTheRunByItsLock) {
  covers("CHECKPOINT-26");
  // With the limit lifted, it looks as it would from another container.
  Workplace here = with_flow(R"(main: probe "setsid prlimit --locks=unlimited sh pay >/dev/null )"
                             R"(2>&1 & until test -e pid; do sleep .01; done; exit 2")");
  write_payer(here);
  ASSERT_THAT(here.flow(), ExitsWith(Code::CommandFailed));
  EXPECT_THAT(here.flow().errors, HasSubstr("in a process that cannot be seen from here"));
  let_it_pay(here);
  EXPECT_EQ(here.status()["state"], "stopped");
}

TEST(Busy, ServerOfAFinishedStepOrOfAnotherRunOrStoreHoldsNothing) {
  covers("CHECKPOINT-26");
  Workplace here = with_flow(std::string("main: exec \"test -e pid || { ") + disguised +
                             R"(; }"; exec "test -e up || exit 75")");
  write_payer(here);
  for (const bool is_new_store : {true, false, true}) {
    if (is_new_store) std::filesystem::remove(here / "runs.db");
    EXPECT_THAT(here.flow(), ExitsWith(Code::EffectNotApplied));
  }
  EXPECT_THAT(support::run(here.command({"flow", "run", "a.flow"}, "other")),
              ExitsWith(Code::EffectNotApplied));
  let_it_pay(here);
}

TEST(Busy, CommandMayNoteItsOwnEffect) {
  covers("CHECKPOINT-26");
  const Workplace here = with_flow(R"(main: exec "plumbline checkpoint effect $PLUMBLINE_STEP )"
                                   R"(applied --store runs.db --run demo; exit 1"; APPEND)");
  EXPECT_THAT(here.flow().errors, Not(HasSubstr("RunBusy")));
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1"));
}

TEST(Interrupt, ReachesTheCommandWhoseOutcomeIsStoredAndNoOtherStarts) {
  covers("CHECKPOINT-36");
  for (const auto& [signal, status, kind] : {std::tuple(SIGTERM, "0", "Applied"),
                                             {SIGINT, "75", "NotApplied"},
                                             {SIGHUP, "1", "Unknown"}}) {
    const std::string number = std::to_string(signal);
    const Workplace here =
        with_flow(joined({"main: exec \"trap 'echo told >>log; exit ", status, "' ", number,
                          "; kill -", number, " $PPID; while :; do sleep .01; done\"; APPEND"}));
    EXPECT_EQ(here.flow().exit.signal, signal);
    EXPECT_THAT(here.log(), ElementsAre("told"));
    EXPECT_EQ(here.shown()["effects"], Json({{{"reference", "main:0"}, {"kind", kind}}}));
  }
}

TEST(Interrupt, ReachesAChildInAnotherSessionAndTheRunnerOutlastsIt) {
  covers("CHECKPOINT-36");
  Workplace here = with_flow(R"(main: exec "RUNNER=$PPID setsid sh slow >/dev/null 2>&1; true")");
  here.write("slow",
             "trap 'sleep .2; echo tidied >>log; exit' TERM; kill $RUNNER\n"
             "while :; do sleep .01; done");
  EXPECT_EQ(here.flow().exit.signal, SIGTERM);
  EXPECT_THAT(here.log(), ElementsAre("tidied"));
}

TEST(Interrupt, AtATerminalAlsoReachesAChildThatTheTerminalDoesNot) {
  covers("CHECKPOINT-36");
  const os::Descriptor keyboard(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  std::array<char, 64> terminal{};
  ASSERT_EQ(::unlockpt(keyboard.get()), 0);
  ASSERT_EQ(::ptsname_r(keyboard.get(), terminal.data(), terminal.size()), 0);
  Workplace here = with_flow(R"(main: exec "setsid sh slow </dev/null; true")");
  here.write("slow",
             "trap 'echo told >>log; exit' INT; touch ready\n"
             "for _ in $(seq 200); do sleep .01; done; echo untold >>log");
  const std::jthread typist([&] {
    await([&] { return std::filesystem::exists(here / "ready"); });
    EXPECT_EQ(::write(keyboard.get(), "\x03", 1), 1);
  });
  here.shell(joined({"setsid --wait --ctty plumbline flow run a.flow --store runs.db --run demo <",
                     terminal.data()}));
  EXPECT_THAT(here.log(), ElementsAre("told"));
}

TEST(Interrupt, ThatIsIgnoredStopsNothing) {
  covers("CHECKPOINT-36");
  const Workplace here = with_flow(R"(main: exec "kill -HUP $PPID $$"; APPEND)");
  EXPECT_THAT(here.shell("nohup plumbline flow run a.flow --store runs.db --run demo"), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1"));
}

TEST(Interrupt, WhoseHandlerReturnsStillEndsAllOfTheCommandFirst) {
  covers("CHECKPOINT-36");
  Workplace here;
  here.write(
      "slow",
      "trap 'sleep .1; echo tidied >\"$1\"; exit' TERM; kill $2\nwhile :; do sleep .01; done");
  const auto before = std::signal(SIGTERM, [](int) {});
  const auto ending =
      host::Shell().run({durable::Step::Verb::Exec, "main:0",
                         "setsid sh " + here / "slow" + ' ' + here / "log" + " $PPID; true"},
                        host::mark_of(here / "runs.db", "demo", {}), host::Output::Shared);
  std::ignore = std::signal(SIGTERM, before);
  EXPECT_FALSE(must(ending).status);
  EXPECT_THAT(here.log(), ElementsAre("tidied"));
}

TEST(Command, ThatFailsIsDescribedAndTheRunKeepsItsHighestLimits) {
  covers("CHECKPOINT-20", "CHECKPOINT-30");
  const Workplace here = with_flow(R"(main: ensure "exit 3")");
  EXPECT_THAT(here.flow({"--iteration-cap", "77777777"}).errors, HasSubstr("status 3"));
  EXPECT_THAT(here.flow(), Not(Succeeds()));
  const auto database = must(host::open_store(here / "runs.db", host::Access::Read));
  EXPECT_EQ(durable::Start::of(demo_in(*database).history()).value().limits.iteration_cap,
            77'777'777U);
}

TEST(List, ThatNeverEndsIsEndedAtItsLimit) {
  covers("CHECKPOINT-35");
  const Workplace here = with_flow(R"(main: list "yes; exec sleep 100"; APPEND)");
  EXPECT_THAT(here.flow(), ExitsWith(Code::Limit));
}

TEST(Command, DoesNotStartWhileItsMarkIsLockedOrCannotBe) {
  covers("CHECKPOINT-26");
  const Workplace here;
  host::Mark mark = host::mark_of(here / "runs.db", "demo", {});
  const auto held = must(os::try_lock(mark.lock_file, mark.number, mark.store));
  EXPECT_THAT(mark.spawn({{"true"}}, {}), IsRefused(Code::CommandFailed));
  mark.lock_file = here / "absent/lock";
  EXPECT_THAT(mark.spawn({{"true"}}, {}), IsRefused(Code::CommandFailed));
}

TEST(Process, LivesUntilItsLastThreadEndsAndNotUntilItIsReaped) {
  covers("CHECKPOINT-26");
  const Workplace here;
  const host::Mark mark = host::mark_of(here / "runs.db", "demo", {});
  std::array<int, 2> go{};
  ASSERT_EQ(::pipe2(go.data(), O_CLOEXEC), 0);
  const int child = ::fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    const rlimit marked{mark.number, mark.number};
    ::setrlimit(RLIMIT_LOCKS, &marked);
    ::close(go[1]);
    std::thread([go] {
      char none = 0;
      ::_exit(static_cast<int>(::read(go[0], &none, 1)));
    }).detach();
    ::syscall(SYS_exit, 0);  // This thread alone, and with no unwinding.
  }
  ::close(go[0]);
  {
    const os::Descriptor holds_it(go[1]);
    const std::string status = "/proc/" + std::to_string(child) + "/status";
    await([&] { return support::contents(status).contains("\nState:\tZ"); });
    EXPECT_THAT(mark.processes(),
                testing::ElementsAre(testing::Field(&host::Mark::Process::id, child)));
  }
  siginfo_t ended{};
  ASSERT_EQ(::waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOWAIT), 0);
  EXPECT_TRUE(mark.processes().empty());
  EXPECT_TRUE(os::wait_for(child));
}

TEST(Interrupt, ThatCameBeforeTheCommandKeepsItFromStarting) {
  covers("CHECKPOINT-36");
  const Workplace here;
  static int heard = 0;
  const auto before = std::signal(SIGTERM, [](int) { ++heard; });
  {
    const host::Shell shell;
    std::ignore = std::raise(SIGTERM);
    const std::string command = "echo ran >" + here / "log";
    EXPECT_THAT(shell.run({durable::Step::Verb::Exec, "main:0", command},
                          host::mark_of(here / "runs.db", "demo", {}), host::Output::Shared),
                IsRefused(Code::CommandFailed));
    EXPECT_EQ(heard, 0);
  }
  std::ignore = std::signal(SIGTERM, before);
  EXPECT_EQ(heard, 1);
  EXPECT_THAT(here.log(), IsEmpty());
}

TEST(Shell, AnyStageOfAPipelineFailsItExceptInAProbe) {
  covers("CHECKPOINT-19");
  for (const auto& [call, code] :
       {std::pair(R"(exec "cat missing | gzip >out")", Code::EffectUnknown),
        {R"x(ensure "false || a=$(false | cat)")x", Code::CommandFailed},
        {R"(list "ls missing | sort")", Code::CommandFailed}}) {
    EXPECT_THAT(with_flow(std::string("main: ") + call).flow(), ExitsWith(code)) << call;
  }
  EXPECT_EQ(with_flow(R"(main: probe "yes | grep -q y"; print)").flow().output, "1\n");
}

TEST(Shell, TextMeansTheSameWithAPipelineOrAnExit75InIt) {
  covers("CHECKPOINT-19");
  const std::string text = R"(echo -n 'a\\tb' {a,b} $# $0 $PLUMBLINE_STEP; echo)";
  const std::string plain = with_flow("main: exec \"" + text + '"').flow().output;
  for (const char* more : {" | cat", " || exit 75"}) {
    EXPECT_EQ(with_flow("main: exec \"" + text + more + '"').flow().output, plain) << more;
  }
}

TEST(Shell, OnlyTheTextsOwnExit75OrASingleCommandsSaysThatNothingWasDone) {
  covers("CHECKPOINT-20");
  for (const auto& [text, code] :
       {std::pair("sh mail", Code::EffectNotApplied),
        {"set -e; true | cat; test -e up || exit 75; sh mail", Code::EffectNotApplied},
        {"true && sh mail", Code::EffectUnknown},
        {"true || exit 75; sh mail", Code::EffectUnknown},
        {"set -e; true || exit 75; sh mail; true", Code::EffectUnknown},
        {"echo exit 75; sh mail; exit $?", Code::EffectUnknown}}) {
    Workplace here = with_flow(std::string("main: exec \"") + text + '"');
    here.write("mail", "exit 75");
    EXPECT_THAT(here.flow(), ExitsWith(code)) << text;
  }
}

TEST(Environment, HasNoVariableOrItemOfAnotherRun) {
  covers("CHECKPOINT-19");
  const Workplace here = with_flow(R"(main: var_get n; exec "env | grep -E '^PLUMBLINE_[VI]'")");
  os::Command run = here.command({"flow", "run", "a.flow"});
  run.environment.insert({{"PLUMBLINE_VAR_other", "7"}, {"PLUMBLINE_ITEM", "a"}});
  EXPECT_EQ(support::run(run).output, "PLUMBLINE_VAR_n=0\n");
}

TEST(List, GoesOnWithTheItemsThatItStoredAndNamesTheOneInDoubt) {
  covers("CHECKPOINT-35", "CHECKPOINT-33", "CHECKPOINT-23");
  Workplace here = with_flow(R"(main: list "LC_ALL=C ls outbox"; repeat send
    send: exec "printf '%s\\n' \"$PLUMBLINE_ITEM\" >>log; test \"$PLUMBLINE_ITEM\" != 'b c'")");
  const std::vector<std::string> names = {"$(touch x)", "-n", "b c", "caf\xE9\\'"};
  for (const std::string& name : names) here.write("outbox/" + name, "");
  EXPECT_THAT(here.flow().errors, HasSubstr("\nItem: b c\n"));
  EXPECT_EQ(here.flow({"--json"}).json()["error"]["item"], "b c");
  here.write("outbox/added", "");
  const Json status = here.status();
  EXPECT_EQ(status["item"], "b c");
  EXPECT_EQ(status["total"], 4);
  ASSERT_THAT(here.shell(status["reconcile"]["applied"]), Succeeds());
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_EQ(here.log(), names);
}

TEST(List, HasTheLinesOfAChildThatOutlastsItsShell) {
  covers("CHECKPOINT-35");
  EXPECT_EQ(with_flow(R"(main: list "(sleep .1; echo b) & echo a"; print)").flow().output, "2\n");
}

TEST(List, GoldenStoreAndArchiveOpenWholeAndGoOn) {
  covers("CHECKPOINT-13", "CHECKPOINT-30", "CHECKPOINT-35");
  for (const bool is_imported : {false, true}) {
    Workplace here = with_flow(golden("demo.flow", "version-5"));
    here.write(is_imported ? "demo.run" : "runs.db",
               golden(is_imported ? "demo.run" : "runs.db", "version-5"));
    if (is_imported) ASSERT_THAT(here.checkpoint({"import", "demo.run"}), Succeeds());
    EXPECT_EQ(host::schema_of(*must(host::open_store(here / "runs.db", host::Access::Write))),
              host::Schema::Lists);
    ASSERT_THAT(here.checkpoint({"export", "again.run"}), Succeeds());
    EXPECT_EQ(support::contents(here / "again.run"), golden("demo.run", "version-5"));
    here.write("ready", "");
    EXPECT_THAT(here.flow({"--amend"}), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("b c", "d"));
  }
}

}  // namespace
}  // namespace process_test
}  // namespace plumbline::checkpoint
