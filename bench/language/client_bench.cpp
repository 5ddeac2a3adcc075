// What waiting for a server's readiness costs, and what the largest inputs do to the command.

#include "language/host/frames.h"
#include "plumbline/language_client.h"
#include "support/commands.h"
#include "support/test.h"

namespace plumbline::language {
namespace {

double seconds_to_define(bool waits_for_work) {
  const os::Path file = support::spec_path("examples/language/greet.cpp");
  auto client = must(host::LanguageClient::start(
      {.command = {"clangd"}, .root = file.parent_path(), .waits_for_work = waits_for_work}));
  const auto start = os::Clock::now();
  const auto key = must(client.open(file, "cpp", "int a; int b = a;"));
  must(client.request(key, Revision{1}, AskDefinition{{0, 15}}));
  must(client.poll(std::chrono::seconds(30)).at(0).outcome);
  const std::chrono::duration<double> taken = os::Clock::now() - start;
  EXPECT_EQ(std::get<2>(*must(client.session().view(key)).answer(Lane::Definition)->items).size(),
            1U);
  return taken.count();
}

TEST(Client, WaitingForAServerThatIsReadyCostsOneLull) {
  covers("LANGUAGE-28");
  support::describe_workload(
      "Readiness: from opening a one-line file to its definition from clangd, with waiting and "
      "without. They take turns; the best of three.");
  double waiting = 1e9;
  double at_once = 1e9;
  for (int round = 0; round < 3; ++round) {
    waiting = std::min(waiting, seconds_to_define(true));
    at_once = std::min(at_once, seconds_to_define(false));
  }
  support::figure("Language: seconds added by waiting for a server that is ready",
                  waiting - at_once, 0.3);
}

/// How `tokens --json` ends under a cap of 1 GB, with a server that gives this result.
std::string ending_with(const std::string& text, const std::string& result) {
  support::Folder folder;
  folder.write("a.txt", text);
  folder.write("said", lsp::frame(R"({"id":0,"result":{"capabilities":{"semanticTokensProvider":
      {"full":true,"legend":{"tokenTypes":["a"],"tokenModifiers":["m"]}}}}})") +
                           lsp::frame(R"({"result":)" + result + R"(,"jsonrpc":"2.0","id":1})"));
  const os::Command command{
      {"sh", "-c",
       R"(ulimit -v 1000000; "$0" language tokens a.txt --json -- sh -c 'cat said; exec cat >/dev/null' >out
          echo $? $(head -c 40 out))",
       bench::plumbline_command({}).arguments[0]},
      {},
      folder.path()};
  support::count_cases(1);
  return bench::output_of(command);
}

TEST(Counts, LargestInputsFitInAGigabyte) {
  covers("LANGUAGE-15", "LANGUAGE-28", "CLI-7");
  support::limits_cost("bytes");
  // The whole size takes ten seconds, so only `full` has it.
  const std::size_t share = support::by_profile(16, 16, 1);
  support::measure("document_bytes",
                   static_cast<double>(max_text_bytes) / static_cast<double>(share));
  const std::string line = std::string(63, 'x') + "\n";
  const std::string tokens =
      R"({"data":[0,0,1,0,1)" + repeated(",1,0,1,0,1", (1'000'000 / share) - 1) + "]}";
  EXPECT_TRUE(ending_with(repeated(line, max_text_bytes / 64 / share), tokens)
                  .starts_with(R"(0 {"tokens":[{"range")"));
  const std::string wide = R"({"a":""},)";
  EXPECT_TRUE(ending_with("", "[" + repeated(wide, 2'999'997) + "0]").contains("InvalidResult"));
  EXPECT_TRUE(ending_with("", "[" + repeated(wide, 2'999'998) + "0]").contains("Limit"));
}

}  // namespace
}  // namespace plumbline::language
