#include "playground/host/scanner.h"

#include "playground/host/syntax.h"
#include "support/test.h"

namespace plumbline::host {
namespace {

/// In these sources, the literals that should be found say "yes", and no others do.
std::vector<std::string> found(const char* path, std::string_view text) {
  std::vector<std::string> contents;
  for (const Literal& literal : must(find_prompts(path, text))) contents.push_back(literal.content);
  return contents;
}

TEST(Python, LiteralsGivenToANameWithPromptInItAreFound) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(found("a.py", R"py(
PROMPT = 'yes 1'
user_Prompt_2: str = f"yes {name!r} 2"
class A:
    prompt = r"""yes\d
3"""
    def f(self, prompt="yes 4", other_prompt: str = "yes 5", name="no"):
        self.prompt = ("yes "  # a note
                       '6')
        call("no", system_prompt="yes 7", model="no")
        return {"prompt": "yes 8", "no": "no prompt"}
first = prompt = last = "yes 9"
table["prompt"] = r'yes 10\\'
empty_prompt = ""
prompt.title = "no"
prompt = make("no")
prompt = "no" + tail
prompt += "no"
# prompt = "no"
)py"),
              ElementsAre("yes 1", "yes {name!r} 2", "yes\\d\n3", "yes 4", "yes 5", "yes 6",
                          "yes 7", "yes 8", "yes 9", R"(yes 10\\)", ""));
}

TEST(JavaScript, LiteralsGivenToANameWithPromptInItAreFound) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(found("a.jsx", R"js(
export const prompt = "yes 1", other = "no";
let myPrompt = `yes ${ask({ prompt: 'yes 3' })} 2`;
class A { static prompt = "yes 4"; #prompt = "yes 5"; m(prompt = "yes 6") { this.prompt = "yes 7"; } }
const { prompt = "yes 8" } = { "a prompt": dedent`yes 9`, name: "no" };
const view = <Ask prompt="yes 10" title="no" userPrompt={"yes 11"}>prompt = "no"</Ask>;
const promptPattern = /"no"/, promptCall = make("no"), { a: [prompts] } = "no";
)js"),
              ElementsAre("yes 1", "yes ${ask({ prompt: 'yes 3' })} 2", "yes 3", "yes 4", "yes 5",
                          "yes 6", "yes 7", "yes 8", "yes 9", "yes 10", "yes 11"));
}

TEST(TypeScript, TypesAreLookedThroughAndNeverTakenForPrompts) {
  covers("PLAYGROUND-16");
  const std::string both = R"ts(
export const prompt: string = "yes 1" as const;
class A { private readonly prompt?: "no" | string = ("yes 2" satisfies string); }
function f(prompt: string = `yes 3`) {}
enum E { Prompt = "yes 4" }
type Prompt = "no";
interface B { prompt: "no" }
const promptKind = kind as "no";
)ts";
  EXPECT_THAT(found("a.ts", both + "const p = <string>'no', prompt5 = <string>'yes 5';"),
              ElementsAre("yes 1", "yes 2", "yes 3", "yes 4", "yes 5"));
  EXPECT_THAT(found("a.TSX", both + "<A prompt='yes 5' />;"),
              ElementsAre("yes 1", "yes 2", "yes 3", "yes 4", "yes 5"));
}

TEST(Literals, AreFoundThroughCallsThatOnlyTidyThem) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(found("a.py", R"py(
a_prompt = textwrap.dedent("""yes 1""").strip("no")
b_prompt = "yes 2".format(name="no")
c_prompt = "no".join(parts)
d_prompt = len("no".strip())
# @prompt
messages = [{"role": "system", "content": "yes 3"}]
)py"),
              ElementsAre("yes 1", "yes 2", "yes 3"));
  EXPECT_THAT(
      found("a.tsx",
            "const prompt = `yes & 1`.trim(), view = <a href='?a&b=c'>Terms & Conditions</a>;"),
      ElementsAre("yes & 1"));
}

TEST(Markers, ReachTheFirstValueOfWhatFollowsAndNoFurther) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(found("a.ts", R"ts(
/** Greets. @prompt */
// Another comment.
export const a: "no" = "yes 1", b = "no";
ask("no", /* @prompt */ "yes 2", "no");
const o = {
  // @prompt
  "no": "yes 3",
  next: "no",
};
// @prompt
const count = 3;
const c = "no"; // @prompt
const d = "no";
// @prompts, me@prompt.example, @prompt/core, @prompt-kit
const e = "no";
// @prompt
function f() { return "no"; }
const g = "// @prompt";
const h = "no";
)ts"),
              ElementsAre("yes 1", "yes 2", "yes 3"));
  EXPECT_THAT(found("a.py", R"py(
def f():
    # @prompt
    table["no"] = dedent("yes 1").strip("no")
    ask(  # @prompt
        "yes " "2",
        "no")
# @prompt
both_prompt = "yes 3"
x = "no"
)py"),
              ElementsAre("yes 1", "yes 2", "yes 3"));
}

TEST(Literals, KnowTheirBytesAndLineAfterABomAndCrlf) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(must(find_prompts("a.py", "\xEF\xBB\xBF# @prompt\r\nx = f'''é\r\n'''\r\n")),
              ElementsAre(testing::FieldsAre("é\r\n", 18, 29, 2)));
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Sources, ThatCannotBeTrustedAreRefusedWhole) {
  covers("PLAYGROUND-17");
  const auto broken = find_prompts("a.js", "const prompt = 'fine';\n\nconst x = (;\n");
  ASSERT_THAT(broken, IsRefused(Code::Syntax));
  EXPECT_THAT(broken.error().message, HasSubstr("line 3"));
  EXPECT_THAT(find_prompts("a.py", "prompt = \"open"), IsRefused(Code::Syntax));
  EXPECT_THAT(find_prompts("a.py", "prompt = 'caf\xE9'"), IsRefused(Code::Encoding));
  EXPECT_THAT(find_prompts("a.rb", "prompt = 'x'"), IsRefused(Code::Unsupported));
  // The parser's recovery from this error never ends.
  for (const char* path : {"a.js", "a.ts"}) {
    EXPECT_THAT(find_prompts(path, "{\"\":m" + std::string(14, '\n') + "]"),
                IsRefused(Code::Syntax));
  }
}

TEST(Sources, ThatAreSlowToParseGiveTheSameTree) {
  covers("PLAYGROUND-17");
  const auto nodes_of = [](const syntax::Tree& tree) {
    std::vector<std::pair<std::string, std::uint32_t>> nodes;
    syntax::walk(tree, [&](syntax::Lineage lineage) {
      nodes.emplace_back(ts_node_type(lineage.back()), ts_node_end_byte(lineage.back()));
      return true;
    });
    return nodes;
  };
  // On each of these the parser follows several readings, and some of them end in an error.
  for (const auto& [path, text] : {std::pair("a.ts", "f(a < b, c > (d));\nx = <T>(y) => y;\n"),
                                   std::pair("a.js", "({a, b} = c);\n({a, b}) => [a, b];\n"),
                                   std::pair("a.py", "print(a)\n(a, b) = match = (c, d)\n")}) {
    const TSLanguage* grammar = syntax::grammar_for(path);
    EXPECT_EQ(nodes_of(must(syntax::parse_warily(grammar, text))),
              nodes_of(must(syntax::parse(grammar, text))));
    const auto broken = syntax::parse_warily(grammar, std::string(text) + "x = ) 1\ny = 2\n");
    ASSERT_FALSE(broken) << path;
    EXPECT_THAT(broken.error().message, HasSubstr("line 3")) << path;
  }
}

TEST(Sources, LimitsHoldFromBothSides) {
  covers("PLAYGROUND-17");
  for (const std::size_t over : {0U, 1U}) {
    for (const std::string& text : {"//" + std::string(max_source_bytes - 2 + over, 'x'),
                                    repeated("prompt='x';", 2'000 + over),
                                    "prompt='" + std::string((256 << 10) + over, 'x') + "'"}) {
      const auto scanned = find_prompts("a.js", text);
      EXPECT_EQ(scanned ? "" : name(scanned.error().code), over == 0 ? "" : "Limit") << text.size();
    }
  }
}

TEST(Sources, DeepNestingOverflowsNothing) {
  covers("PLAYGROUND-17");
  EXPECT_THAT(found("a.js", "prompt=" + repeated("(", 20'000) + "'yes'" + repeated(")", 20'000)),
              ElementsAre("yes"));
  const auto indented = [](std::size_t levels) {
    std::string text;
    for (std::size_t level = 0; level < levels; ++level) text.append(level, ' ') += "if x:\n";
    return text.append(levels, ' ') + "prompt = f'yes'\n";
  };
  EXPECT_THAT(found("a.py", indented(99)), ElementsAre("yes"));
  EXPECT_THAT(find_prompts("a.py", indented(600)), IsRefused(Code::Syntax));
}

}  // namespace
}  // namespace plumbline::host
