#include "support/test.h"

namespace plumbline {
namespace {

using support::run_plumbline;

TEST(Usage, MistakeExitsTwoAndPointsAtTheHelp) {
  covers("CLI-1");
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {},
           {"fly"},
           {"flow"},
           {"flow", "run"},
           {"flow", "run", "a", "b"},
           {"flow", "run", "a", "--dialect", "klingon"},
           {"flow", "run", "a", "--max-steps", "-1"},
           {"flow", "run", "a", "--max-steps", "18446744073709551616"}}) {
    const auto ran = run_plumbline(arguments);
    EXPECT_THAT(ran, ExitsWith(Code::Usage));
    EXPECT_THAT(ran.errors, HasSubstr("--help"));
    EXPECT_THAT(ran.output, IsEmpty());
  }
  EXPECT_EQ(run_plumbline({"flow", "run", "--json"}).json()["error"]["code"], "Usage");
}

/// Follows the help's lists of commands down to those that do something, and counts them.
int expect_examples_under(const std::string& command) {
  const std::string program = command.substr(0, command.find(' '));
  const auto ran = support::run(
      {{"sh", "-c", support::program_path(program) + command.substr(program.size()) + " --help"}});
  EXPECT_THAT(ran, Succeeds());
  const std::size_t list = ran.output.find("Subcommands:\n");
  if (list == std::string::npos) {
    EXPECT_THAT(ran.output, testing::ContainsRegex("Example:\n  .*" + command));
    return 1;
  }
  int count = 0;
  std::istringstream lines(ran.output.substr(list));
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(' ') != 2) continue;
    count += expect_examples_under(command + line.substr(1, line.find(' ', 2) - 1));
  }
  return count;
}

TEST(Usage, HelpOfEveryCommandHasAnExample) {
  covers("CLI-1");
  EXPECT_GE(expect_examples_under("plumbline"), 20);
  EXPECT_GE(expect_examples_under("plumbcheck"), 10);
  EXPECT_THAT(run_plumbline({"--version"}).output, testing::MatchesRegex("plumbline [0-9.]+\n"));
}

TEST(Output, ThatCannotBeWrittenIsARefusal) {
  covers("CLI-1");
  const auto ran = support::run(
      {{"sh", "-c", R"("$0" flow run "$1" >/dev/full)", support::program_path("plumbline"),
        support::spec_path("examples/flow/gcd.flow")}});
  EXPECT_THAT(ran, ExitsWith(Code::Io));
}

TEST(Input, ThatCannotBeReadIsNamed) {
  covers("CLI-1", "CLI-2");
  support::Folder folder;
  for (const auto& [path, code] :
       {std::pair(folder / "absent.flow", Code::FileNotFound),
        {folder.path(), Code::Io},
        {folder.write("latin1.flow", "main: var_get caf\xE9"), Code::Encoding},
        {"/dev/zero", Code::Limit}}) {
    const auto ran = run_plumbline({"flow", "run", path});
    EXPECT_THAT(ran, ExitsWith(code));
    EXPECT_THAT(ran.errors, HasSubstr(path));
  }
}

TEST(Input, SavedAsUtf16OrPipedRunsTheSame) {
  covers("CLI-2");
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string("main:\r\n number 7; print")) utf16 += {c, '\0'};
  support::Folder folder;
  EXPECT_EQ(run_plumbline({"flow", "run", folder.write("a.flow", utf16)}).output, "7\n");
  const auto piped =
      support::run({{"sh", "-c", R"(echo 'main: number 7; print' | "$0" flow run /dev/stdin)",
                     support::program_path("plumbline")}});
  EXPECT_EQ(piped.output, "7\n");
}

TEST(Arguments, ArriveExactlyAndAreShownHarmlessly) {
  covers("CLI-3");
  for (const std::string name : {"[a,b]", "++", "a b", "\"q\""}) {
    EXPECT_THAT(run_plumbline({"flow", "run", name}).errors, HasSubstr("'" + name + "'"));
  }
  const auto ran = run_plumbline({"flow", "run", "\x1B[2J"});
  EXPECT_THAT(ran, ExitsWith(Code::FileNotFound));
  EXPECT_THAT(ran.errors, Not(HasSubstr("\x1B")));
}

TEST(Codes, AreOfTheUsageThenOfReadingThenOfTheContentsAndEachIsInTheManual) {
  covers("CLI-5");
  support::Folder folder;
  const std::string absent = folder / "absent.flow";
  EXPECT_THAT(run_plumbline({"flow", "run", absent, "--max-steps", "x"}), ExitsWith(Code::Usage));
  EXPECT_THAT(run_plumbline({"flow", "run", absent}), ExitsWith(Code::FileNotFound));
  EXPECT_THAT(run_plumbline({"flow", "run", folder.write("a.flow", "? \xE9")}),
              ExitsWith(Code::Encoding));
  EXPECT_THAT(run_plumbline({"flow", "run", folder.write("a.flow", "?")}), ExitsWith(Code::Syntax));

  const std::string page = support::contents(support::spec_path("command-line.md"));
  std::set<std::string_view> names;
  for (std::uint16_t value = 0; !name(Code{value}).empty(); ++value) {
    EXPECT_THAT(page, HasSubstr("`" + std::string(name(Code{value})) + "`"));
    EXPECT_TRUE(names.insert(name(Code{value})).second);
  }
  EXPECT_TRUE(names.contains("NewerVersion"));
}

}  // namespace
}  // namespace plumbline
