// `plumbline language`, with no flags, on a small project for each server that ./dev pins.
#include "support.h"

namespace plumbline::language {
namespace {

using testing::ContainsRegex;

class Peer : public testing::Test {
 protected:
  /// False, with the check recorded as not run, if the server is not installed.
  bool use(const os::Path& program, std::vector<std::string> arguments) {
    covers("LANGUAGE-17", "LANGUAGE-22", "LANGUAGE-26", "LANGUAGE-27");
    if (!std::filesystem::exists(program)) {
      [&] { GTEST_SKIP() << program.filename() << " is not installed; ./dev installs it"; }();
      return false;
    }
    server_ = std::move(arguments);
    server_.insert(server_.begin(), program);
    // So that it finds the toolchain that came with it, and writes nothing in the user's home.
    environment_ = {{"PATH", program.parent_path().native() + ":" + std::getenv("PATH")},
                    {"HOME", home_.path()}};
    return true;
  }

  bool use_from_npm(const std::string& package, const std::string& program) {
    const os::Path modules = support::installation() / "servers/node_modules";
    if (!use(modules / ".bin" / program, {"--stdio"})) return false;
    const Json about = must(parse_json(support::contents(modules / package / "package.json")));
    support::use_peer(package + " " + about["version"].get<std::string>());
    return true;
  }

  /// For a server that is large to install, so that only `full` asks it.
  bool use_large(const os::Path& program, const std::string& version_word) {
    if (!use(program, {})) return false;
    support::use_peer(support::run({{program, version_word}, environment_}).output);
    return true;
  }

  /// What it prints, on both streams.
  [[nodiscard]] std::string ask(std::vector<std::string> words) const {
    words.insert(words.begin(), {support::program_path("plumbline"), "language"});
    words.emplace_back("--");
    words.insert(words.end(), server_.begin(), server_.end());
    const support::Ran ran = support::run({words, environment_, project.path()});
    return ran.output + ran.errors;
  }

  support::Folder project;

 private:
  support::Folder home_;
  std::vector<std::string> server_;
  std::map<std::string, std::string> environment_;
};

TEST_F(Peer, TypeScriptFollowsAnImport) {
  if (!use_from_npm("typescript-language-server", "typescript-language-server")) return;
  project.write("tsconfig.json", R"({"compilerOptions": {"types": [], "lib": ["es5"]}})");
  project.write("src/oven.ts", "/*😀*/ export class Oven { static heat() { return 200; } }\n");
  project.write("bake.mts", "import { Oven } from './src/oven';\r\nOven.heat();\r\n");
  EXPECT_EQ(ask({"define", "bake.mts", "2:2"}), "src/oven.ts:1:20-1:24\n");
  EXPECT_THAT(ask({"complete", "bake.mts", "2:6"}), ContainsRegex("(^|\n)heat\n"));
}

TEST_F(Peer, PyrightReadsTheRootAndTheSettings) {
  if (!use_from_npm("pyright", "pyright-langserver")) return;
  project.write("setup.py", "");
  project.write("vendored/bank/__init__.py", "");
  project.write("vendored/bank/rates.py", "_ = '😀'; interest = 3\n");
  project.write("jobs/run.py", "from bank import rates\nrates.interest\n");
  EXPECT_EQ(ask({"define", "jobs/run.py", "2:8", "--settings",
                 R"({"python.analysis.extraPaths": ["vendored"]})"}),
            "vendored/bank/rates.py:1:10-1:18\n");
  project.write("src/fees/__init__.py", "flat = 1\n");
  project.write("jobs/pay.py", "from fees import flat\n");
  EXPECT_EQ(ask({"define", "jobs/pay.py", "1:19"}), "src/fees/__init__.py:1:1-1:5\n");
  project.write("pyrightconfig.json", R"({"extraPaths": ["vendored"]})");
  EXPECT_THAT(ask({"complete", "jobs/run.py", "2:9"}), ContainsRegex("(^|\n)interest\n"));
}

TEST_F(Peer, CssCompletesAndDefines) {
  if (!use_from_npm("vscode-langservers-extracted", "vscode-css-language-server")) return;
  project.write("a.scss", "$gap: 1px;\np { margin: $gap; pad }\n");
  EXPECT_THAT(ask({"complete", "a.scss", "2:22"}), ContainsRegex("(^|\n)padding\n"));
  EXPECT_EQ(ask({"define", "a.scss", "2:15"}), "a.scss:1:1-1:10\n");
}

TEST_F(Peer, HtmlCompletesATag) {
  if (!use_from_npm("vscode-langservers-extracted", "vscode-html-language-server")) return;
  project.write("a.htm", "<body><tab</body>\n");
  EXPECT_THAT(ask({"complete", "a.htm", "1:11"}), ContainsRegex("(^|\n)table\n"));
}

TEST_F(Peer, JsonCompletesFromASchemaBesideIt) {
  if (!use_from_npm("vscode-langservers-extracted", "vscode-json-language-server")) return;
  project.write("schema.json", R"({"properties": {"flavour": {"type": "string"}}})");
  project.write("a.json", "{\"$schema\": \"./schema.json\",\n\"\"}\n");
  EXPECT_EQ(ask({"complete", "a.json", "2:2"}), "flavour\n");
}

TEST_F(Peer, RustAnalyzerIsAskedOnceItHasLoaded) {
  if (!use_large("/usr/bin/rust-analyzer", "--version")) return;
  project.write("Cargo.toml", "[package]\nname = 'tea'\nversion = '0.1.0'\nedition = '2021'\n");
  project.write("src/pot.rs", "/*😀*/ pub fn brew() {}\n");
  project.write("src/main.rs", "mod pot;\nfn main() { pot::brew(); }\n");
  EXPECT_EQ(ask({"define", "src/main.rs", "2:19"}), "src/pot.rs:1:14-1:18\n");
  EXPECT_THAT(ask({"complete", "src/main.rs", "2:19"}), HasSubstr("brew"));
  EXPECT_THAT(ask({"tokens", "src/main.rs"}), HasSubstr("2:18-2:22\tbrew\tfunction"));
}

TEST_F(Peer, GoplsGivesTokensToo) {
  if (!use_large(support::installation() / "servers/go/bin/gopls", "version")) return;
  project.write("go.mod", "module tea\n\ngo 1.21\n");
  project.write("pot/pot.go", "package pot\n\n/*😀*/ func Brew() {}\n");
  project.write("main.go", "package main\n\nimport \"tea/pot\"\n\nfunc main() { pot.Brew() }\n");
  EXPECT_EQ(ask({"define", "main.go", "5:20"}), "pot/pot.go:3:12-3:16\n");
  EXPECT_THAT(ask({"complete", "main.go", "5:20"}), HasSubstr("Brew\n"));
  EXPECT_THAT(ask({"tokens", "main.go"}), HasSubstr("5:19-5:23\tBrew\tfunction"));
}

}  // namespace
}  // namespace plumbline::language
