// The client and `plumbline language` against real servers. A column that is off by one finds a
// neighbouring name and no error, so these assert whole ranges.
#include "language/host/uri.h"
#include "support.h"

namespace plumbline::language {
namespace {

using host::LanguageClient;
using testing::Contains;
using testing::Field;

/// Reached through a link, in a folder whose name servers escape in different ways.
class Project {
 public:
  explicit Project(std::string server) : server_(std::move(server)) {
    support::use_peer(support::run({{server_, "--version"}}).output);
    std::filesystem::create_directory(folder_ / "c++ code");
    std::filesystem::create_symlink("c++ code", root());
  }

  [[nodiscard]] os::Path root() const { return folder_ / "link"; }
  [[nodiscard]] std::string uri(const std::string& name) const {
    return lsp::canonical_uri(lsp::uri_of(root() / name));
  }
  std::string write(const std::string& name, std::string_view text) {
    return folder_.write("link/" + name, text);
  }
  [[nodiscard]] LanguageClient start() const {
    return must(LanguageClient::start({{server_}, root()}));
  }

  [[nodiscard]] support::Ran run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {support::program_path("plumbline"), "language"});
    arguments.insert(arguments.end(), {"--", server_});
    return support::run({arguments, {}, root()});
  }

 private:
  std::string server_;
  support::Folder folder_;
};

/// `use` is where `text` names something that `other` defines at `defined`.
void expect_definitions_follow_edits(Project& project, const std::string& language,
                                     const std::array<std::string, 2>& names,
                                     const std::array<std::string, 2>& texts, Position use,
                                     Range defined) {
  covers("LANGUAGE-8", "LANGUAGE-12", "LANGUAGE-17", "LANGUAGE-20", "LANGUAGE-21");
  const std::array paths = {project.write(names[0], texts[0]), project.write(names[1], texts[1])};
  LanguageClient client = project.start();
  const auto key = must(client.open(paths[0], language, texts[0]));
  const auto other = must(client.open(paths[1], language, texts[1]));

  must(client.request(key, Revision{1}, AskDefinition{use}));
  must(client.request(key, Revision{1}, AskCompletion{use}));
  must(client.edit(key, Revision{1}, {}, "\r\n"));  // While both are in flight.
  ++use.line;
  EXPECT_THAT(must(ask<Location>(client, key, AskDefinition{use})),
              ElementsAre(Location{other.uri(), defined}));
  EXPECT_EQ(must(client.session().view(key)).answer(Lane::Completion), nullptr);

  must(client.edit(other, Revision{1}, {}, "\r\n"));
  EXPECT_EQ(must(client.session().view(key)).answer(Lane::Definition), nullptr);
  EXPECT_EQ(client.session().retained_units(), 0U);
}

const std::string cpp_header =
    "// 😀\r\n/*😀*/ int a; int helper();\r\nstruct S { int member; };\r\n";
const std::string cpp_source = "#include \"lib.h\"\r\nint x = /*😀😀😀*/a+helper();\r\n";
const std::string python_library = "# 😀\r\n_ = '😀'; a = 1; b = 2\r\ndef helper(): pass\r\n";
const std::string python_source = "from lib import a, b, helper\r\nx = '😀😀', a,b\r\n";

TEST(Clangd, DefinitionsFollowEdits) {
  Project project("clangd");
  expect_definitions_follow_edits(project, "cpp", {"a.cpp", "lib.h"}, {cpp_source, cpp_header},
                                  {1, 18}, {{1, 11}, {1, 12}});
}

TEST(Pylsp, DefinitionsFollowEdits) {
  Project project("pylsp");
  expect_definitions_follow_edits(project, "python", {"a.py", "lib.py"},
                                  {python_source, python_library}, {1, 12}, {{1, 10}, {1, 11}});
}

TEST(Clangd, TokensAreClampedAndFiltered) {
  covers("LANGUAGE-19");
  Project project("clangd");
  const std::string text =
      "/*😀*/ int one, two;\r\n#if 0\r\nskipped\r\n#endif\r\nint spl\\\r\nit;\r\n";
  LanguageClient client = project.start();
  const auto key = must(client.open(project.write("a.cpp", text), "cpp", text));
  const auto tokens = must(ask<Token>(client, key, AskTokens{}));
  for (const Range range : {Range{{0, 11}, {0, 14}}, {{2, 0}, {2, 7}}, {{4, 4}, {4, 8}}}) {
    EXPECT_THAT(tokens, Contains(Field(&Token::range, range)));
  }
  EXPECT_THAT(must(ask<Token>(client, key, AskTokens{Range{{0, 17}, {0, 18}}})),
              ElementsAre(testing::FieldsAre(Range{{0, 17}, {0, 18}}, "variable",
                                             Contains("declaration"))));
}

TEST(Clangd, AnswersTheCommands) {
  covers("LANGUAGE-19", "LANGUAGE-20", "LANGUAGE-22");
  Project project("clangd");
  project.write("lib.h", cpp_header);
  project.write("a.cpp", "\xEF\xBB\xBF" + cpp_source + "S s; int y = /*😀*/s.");
  EXPECT_EQ(project.run({"define", "a.cpp", "2:16"}).output, "lib.h:2:11-2:12\n");
  EXPECT_EQ(
      to_text(project.run({"define", "a.cpp", "2:18", "--json"}).json()["locations"]),
      R"([{"uri":")" + project.uri("lib.h") +
          R"(","range":{"start":{"line":1,"character":18},"end":{"line":1,"character":24}}}])");
  // Later releases of clangd have a token for the operator too.
  EXPECT_THAT(
      project.run({"tokens", "a.cpp", "--range", "2:17-2:21"}).output,
      testing::MatchesRegex("(2:17-2:18\t\\+\toperator[^\n]*\n)?2:18-2:21\thel\tfunction[^\n]*\n"));
  EXPECT_EQ(project.run({"complete", "a.cpp", "3:21"}).output, " member\n");

  const os::Path example = support::spec_path("examples/language/greet.cpp");
  EXPECT_THAT(project.run({"define", example, "5:29"}).output,
              testing::EndsWith("greet.h:3:12-3:20\n"));
}

TEST(Pylsp, AnswersTheCommands) {
  covers("LANGUAGE-17", "LANGUAGE-20", "LANGUAGE-22", "LANGUAGE-25");
  Project project("pylsp");
  project.write("lib.py", python_library);
  project.write("a.py", python_source + "'😀', helpe");
  EXPECT_EQ(project.run({"define", "a.py", "2:11"}).output, "lib.py:2:10-2:11\n");
  EXPECT_EQ(to_text(project.run({"complete", "a.py", "3:11", "--json"}).json()),
            R"x({"items":[{"id":"0","label":"helper()"}]})x");
  EXPECT_THAT(project.run({"tokens", "a.py"}), ExitsWith(Code::Unsupported));
}

TEST(Commands, CheckTheirInputBeforeTheServerStarts) {
  covers("LANGUAGE-22");
  support::Folder folder;
  const std::string file = folder.write("a.c", "😀x\r\n");
  const auto run = [](std::vector<std::string> arguments,
                      const std::string& server = "no-such-server") {
    arguments.insert(arguments.begin(), "language");
    arguments.insert(arguments.end(), {"--", "sh", "-c", server});
    return support::run_plumbline(arguments);
  };
  for (const char* place : {"1:3", "2:1"}) {
    EXPECT_THAT(run({"define", file, place}), ExitsWith(Code::CommandFailed));
  }
  for (const char* place : {"1:4", "3:1", "0:1", "1:0", "4294967297:1"}) {
    EXPECT_THAT(run({"define", file, place}), ExitsWith(Code::InvalidPosition)) << place;
  }
  EXPECT_THAT(run({"tokens", file, "--range", "1:2-1:1"}), ExitsWith(Code::InvalidPosition));
  EXPECT_THAT(run({"tokens", file, "--range", "1:2"}), ExitsWith(Code::Usage));
  EXPECT_THAT(run({"complete", file, "12"}), ExitsWith(Code::Usage));
  EXPECT_THAT(run({"define", file, "1:1", "--timeout", "0"}).errors, HasSubstr("Usage: --timeout"));
  EXPECT_THAT(run({"define", file, "1:1", "--root", folder / "absent"}),
              ExitsWith(Code::FileNotFound));
  EXPECT_THAT(support::run({{"sh", "-c", R"("$0" language define "$1" 1:1 -- true <&-)",
                             support::program_path("plumbline"), file}}),
              ExitsWith(Code::CommandFailed));
  EXPECT_THAT(run({"define", folder.write("b.c", "caf\xE9"), "1:1"}), ExitsWith(Code::Encoding));
  EXPECT_THAT(run({"define", file, "1:1", "--timeout", "0.05"}, "sleep 99"),
              ExitsWith(Code::Timeout));
}

/// Runs a shell command, in which "$@" is `plumbline language` with these words and this server.
support::Ran run_in_shell(const support::Folder& folder, const std::string& script,
                          std::vector<std::string> words, const std::vector<std::string>& server) {
  words.insert(words.begin(),
               {"sh", "-c", script, "sh", support::program_path("plumbline"), "language"});
  words.emplace_back("--");
  words.insert(words.end(), server.begin(), server.end());
  return support::run({words, {}, folder.path()});
}

TEST(Commands, ThatTrulyFindNothingSucceed) {
  covers("LANGUAGE-22", "LANGUAGE-26");
  support::Folder folder;
  folder.write("a.c", "x");
  const auto server = repeating_server(
      greeting() + lsp::frame(R"({"method":"textDocument/publishDiagnostics"})"), "null");
  const auto nothing = run_in_shell(folder, R"("$@")", {"define", "a.c", "1:1", "--json"}, server);
  EXPECT_THAT(nothing, Succeeds());
  EXPECT_EQ(nothing.output, "{\"locations\":[]}\n");
}

TEST(Commands, EndTheServerIfTheirOutputIsClosed) {
  covers("LANGUAGE-22", "CLI-4");
  support::Folder folder;
  folder.write("a.c", "x");
  auto server = repeating_server(greeting(), R"([{"label":"x"}])", "exec sleep 30");
  server[2].insert(0, "echo $$ >pid; ");
  // The pipe's only reader is gone before the command starts.
  const auto ran = run_in_shell(
      folder,
      R"(mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; env --default-signal=PIPE "$@" >&4; echo $?; cat /proc/$(cat pid)/cmdline)",
      {"complete", "a.c", "1:1"}, server);
  EXPECT_EQ(ran.output, "141\n");
}

}  // namespace
}  // namespace plumbline::language
