#include "playground/host/scanner.h"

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
prompt.title = "no"
prompt = make("no")
prompt += "no"
# prompt = "no"
)py"),
              ElementsAre("yes 1", "yes {name!r} 2", "yes\\d\n3", "yes 4", "yes 5", "yes 6",
                          "yes 7", "yes 8", "yes 9", R"(yes 10\\)"));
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

TEST(Uses, LongPartOfAPromptsFunctionIsFoundThoughItIsAPassage) {
  covers("PLAYGROUND-24");
  std::string passage;
  for (int i = 0; i < 8; ++i) passage += "The river runs to sea. ";
  EXPECT_THAT(found("a.py", "def a_prompt():\n  x = '" + passage + "'"), ElementsAre(passage));
}

TEST(Uses, AndIsNotTakenForOrInASourceThatIsParsedAgain) {
  covers("PLAYGROUND-24");
  EXPECT_THAT(
      found("a.jsx",
            "a = <b>x & y</b>;\nprompt = ok && 'Say no now';\nprompt = ok || 'Say yes now';\n"),
      ElementsAre("Say yes now"));
}

TEST(Sources, RecoveryThatLoopsBeforeItReportsAnErrorIsASyntaxError) {
  covers("PLAYGROUND-17");
  EXPECT_THAT(find_prompts("a.ts", "{\"\":m" + std::string(31, '\n') + "]"),
              IsRefused(Code::Syntax));
}

TEST(Uses, AsRealCodeWritesThemAreFound) {
  covers("PLAYGROUND-24");
  EXPECT_THAT(found("a.py", R"py(
Agent(name="No name here", instructions="Say yes 1")
base_system = "Be yes 2."
chat = [{"content": "yes 3", "role": "user"}, dict(role=r, content="yes 4"), ("system", "Be yes 5"),
        {"role": "user", "content": [{"type": "text", "text": "yes 6"}]}, HumanMessage(content="yes 7")]
def plan_prompt(t):
    """No docstring is a prompt, though you are a reader."""
    if t: return f"Plan yes 8 {t}"
    return ""
PROMPTS = {"plan": "Make a plan yes 9", "id": "no"}
await Runner.run(agent, "Hello yes 10")
role_text = "You are a poet yes 11"
guide = "Use short lines yes 12"
prompt = f"yes 13 {guide}" if guide else "Or yes 14"
prompt += "And then yes 15"
question = "What is yes 16?"
@agent.instructions
def today(): return "It is yes 17"
)py"),
              ElementsAre("Say yes 1", "Be yes 2.", "yes 3", "yes 4", "Be yes 5", "yes 6", "yes 7",
                          "Plan yes 8 {t}", "Make a plan yes 9", "Hello yes 10",
                          "You are a poet yes 11", "Use short lines yes 12", "yes 13 {guide}",
                          "Or yes 14", "And then yes 15", "What is yes 16?", "It is yes 17"));
  EXPECT_THAT(found("a.ts", R"ts(
generate({ system: "Be yes 1.", messages: [{ role, content: `yes 2` }] });
const getPrompt = (t) => `Say yes 3`, prompts = ["One yes 4", given ?? "Two yes 5"];
class A { systemInstruction() { const f = () => { return "not this one"; }; return "Be yes 6"; } }
)ts"),
              ElementsAre("Be yes 1.", "yes 2", "Say yes 3", "One yes 4", "Two yes 5", "Be yes 6"));
}

TEST(Uses, OrdinaryStringsStayOut) {
  covers("PLAYGROUND-24");
  const std::string ordinary = R"py(
system = "Mac OS X"
file_system = "It is not supported here."
system_error = "Something went wrong, so try again."
instructions_path = "my notes/a.txt"
message = "The file was not found."
page = {"title": "Write a letter to a friend", "content": "Welcome to our page."}
button = {"role": "button", "content": "Press here."}
query = "SELECT name FROM users WHERE id = 1"
os.system("ls -l /tmp")
subprocess.run("make all install")
log.info("Write failed for this file")
tool(description="You are a user of this tool.")
if kind == "system" or mode in ("user", "assistant"): pass
)py";
  EXPECT_THAT(found("a.py", ordinary + "prompt = 'yes'"), ElementsAre("yes"));
  EXPECT_THAT(found("a.py", "question = 'How do I log in?'"), IsEmpty());
}

TEST(Uses, OwnWordsCountInNames) {
  covers("PLAYGROUND-16");
  const std::string text = "my_Brief = 'a'\ndef brief_of(): return 'b'\nbrief('c d')\nother = 'no'";
  EXPECT_THAT(found("a.py", text), IsEmpty());
  EXPECT_THAT(must(find_prompts("a.py", text, {{{"brief"}}})), testing::SizeIs(3));
}

TEST(Literals, ThatAreJoinedAreOnePrompt) {
  covers("PLAYGROUND-16");
  EXPECT_THAT(found("a.py", R"py(
a_prompt = "Say " + ("yes " "1" + name) + "."
b_prompt = "\n".join(["Say", "yes 2"])
prompt_path = folder + "/no.txt"
# @prompt
x = "yes " + "3"
y = "no " + "no"
)py"),
              ElementsAre("Say yes 1{name}.", "Say\\nyes 2", "yes 3"));
  EXPECT_THAT(found("a.js",
                    "prompt = ['Say', x, 'yes'].filter(Boolean).join(' ') ; n = 1 + f({prompt: "
                    "'yes 2'}) + 'no'"),
              ElementsAre("Say {x} yes", "yes 2"));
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
              ElementsAre(testing::FieldsAre("é\n", 18, 29, 2, "x", "é\r\n")));
}

TEST(Sources, ThatCannotBeTrustedAreRefusedWhole) {
  covers("PLAYGROUND-17");
  const auto broken = find_prompts("a.js", "const x = 'fine';\n\nconst prompt = (;\nf();\n");
  ASSERT_THAT(broken, IsRefused(Code::Syntax));
  EXPECT_THAT(broken.error().message, HasSubstr("line 3"));
  EXPECT_THAT(find_prompts("a.py", "prompt = \"open"), IsRefused(Code::Syntax));
  EXPECT_THAT(find_prompts("a.py", "prompt = 'caf\xE9'"), IsRefused(Code::Encoding));
  EXPECT_THAT(find_prompts("a.rb", "prompt = 'x'"), IsRefused(Code::Unsupported));
  for (const char* path : {"a.js", "a.ts"}) {
    EXPECT_THAT(find_prompts(path, "{\"\":m" + std::string(14, '\n') + "]"),
                IsRefused(Code::Syntax));
  }
}

/// Python's comments are joined before parsing, since a long run of them is slow.
TEST(Sources, ThatAreSlowToParseGiveTheSameTree) {
  covers("PLAYGROUND-16", "PLAYGROUND-17");
  EXPECT_THAT(found("a.py", R"py(
def f():
    # One.
# @prompt

        # Three.
    x = "yes 1"
    prompt = """yes
    # 2"""; other_prompt = "yes 3"
    # Four.
    return "no"
)py"),
              ElementsAre("yes 1", "yes\n    # 2", "yes 3"));
}

TEST(Sources, ErrorFarFromEveryPromptIsPassedOver) {
  covers("PLAYGROUND-17");
  for (const std::string line :
       {"let m = f<typeof import('x')>();", "const B = css.p<{a: 1}>`b: c`;",
        "export type * from './c';", "let a = 1 2;"}) {
    EXPECT_THAT(found("a.ts", line + "\nconst prompt = 'yes';\n"), ElementsAre("yes")) << line;
    EXPECT_THAT(found("a.ts", "const prompt = 'yes';\n" + line), ElementsAre("yes")) << line;
  }
  EXPECT_THAT(found("a.py", "x = 1 2\nprompt = t'yes'\n"), ElementsAre("yes"));
}

/// As an editor sees a file while it is typed in.
TEST(Sources, NoErrorLosesAPromptWhoseTextIsStillThere) {
  covers("PLAYGROUND-17");
  support::use_exhaustive("every place in two small sources");
  for (const auto& [path, text] : {std::pair<const char*, std::string>("a.py", R"(x = f(1, [2])
def a_prompt(t):
    y = {"k": 1}
    return """First of
them all"""
m = [{"role": "user",
      "content": "Second one"}]
z = 3
)"),
                                   {"a.ts", R"(let x = f(1, [2]);
function aPrompt(t) {
  let y = {k: 1};
  return `First of
them all`;
}
m = [{role: "user",
      content: "Second one"}];
z = 3;
)"}}) {
    const std::vector<playground::Prompt> earlier = {{"1", "First of\nthem all"},
                                                     {"2", "Second one"}};
    std::size_t passed_over = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] != '\n') continue;
      for (const char* typed :
           {"(", ")", "[", "{", "}", "'", "\"", "\"\"\"", "`", " if", " 1 2", " ="}) {
        support::count_cases(1);
        const std::string edited = std::string(text).insert(at, typed);
        const auto scanned = find_prompts(path, edited, {.earlier = earlier});
        passed_over += scanned ? 1 : 0;
        EXPECT_TRUE(!scanned || scanned->size() == 2) << edited;
      }
    }
    EXPECT_GT(passed_over, 20U);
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

TEST(Sources, ThatAreWideAreReadWhole) {
  covers("PLAYGROUND-17");
  EXPECT_THAT(found("a.js", "x=1\n" + repeated("// a\n", 66'000) + "prompt='yes'"),
              ElementsAre("yes"));
  const std::string comments = repeated("    # x = f(y)\r\n\r\n", 30'000);
  EXPECT_THAT(must(find_prompts(
                  "a.py", "def f():\n    x = 1\n" + comments + "    prompt = '''\n#a\n#b'''\n")),
              ElementsAre(testing::AllOf(testing::Field(&Literal::content, "\n#a\n#b"),
                                         testing::Field(&Literal::line, 60'003))));
  EXPECT_THAT(found("a.js", "prompt='a b'" + repeated("+'c'", 20'000)),
              ElementsAre("a b" + repeated("c", 20'000)));
}

}  // namespace
}  // namespace plumbline::host
