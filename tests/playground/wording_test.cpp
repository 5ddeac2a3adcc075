#include "playground/host/wording.h"

#include "scanned.h"

namespace plumbline::host::wording_test {
namespace {

using enum Sign;

struct Signed {
  std::string name;
  const char* text;
  Sign wanted;
};

TEST(Wording, WordsHaveALetterAndLieOutsidePlaceholders) {
  covers("PLAYGROUND-24");
  for (const auto& [text, words] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"A Z a z", 4},
           {"@ [ ` 1 ~", 0},
           {"a {b c} d", 2},
           {"a {b {c} d} e", 2},
           {"} a", 1},
           {"a\\nb", 2},
           {"a \\n b", 2},
           // The ends of the alphabets and of Hangul, and then their neighbours.
           {"\u00C0 \u1FFF \uAC00 \uD7A3", 4},
           {"\u00BF \u2000 \uABFF \uD7A4", 0},
           // The same for Japanese and Chinese, where two characters are a word.
           {"\u3040\u9FFF", 1},
           {"\u303F\u303F \uA000\uA000", 0},
           {"你好世界{名字}", 2}}) {
    EXPECT_EQ(Prose(text).words, words) << text;
  }
}

TEST(Wording, SentenceIsJudgedByItsEndsWithoutTheirPadding) {
  covers("PLAYGROUND-24");
  for (const std::string& text : std::initializer_list<std::string>{
           "A.", " Say it. ", "\\\nSay it.\n", "第一", "S" + repeated("o", 254) + "."}) {
    EXPECT_TRUE(Prose(text).starts_a_sentence) << text;
    EXPECT_TRUE(Prose(text).ends_a_sentence) << text;
  }
  EXPECT_TRUE(Prose("Stop.\\nGo on").has_a_stop);
  EXPECT_FALSE(Prose("Stop\\nGo on").has_a_stop);
}

TEST(Wording, RequestIsAnOrderOfFiveWordsOrAPlainPassageOfThirty) {
  covers("PLAYGROUND-24");
  EXPECT_TRUE(Prose("Summarise this text for me").may_be_a_request);
  EXPECT_FALSE(Prose("Summarise this for me").may_be_a_request);
  const std::string most = repeated("so ", 28);
  EXPECT_TRUE(Prose(most + "on. End").may_be_a_request);
  for (const char* end : {". End", "on and on", "on. End</p>", "on. End;\nf()"}) {
    EXPECT_FALSE(Prose(most + end).may_be_a_request) << end;
  }
}

TEST(Wording, WeakerNameNeedsMoreOfASentence) {
  covers("PLAYGROUND-24");
  for (const Signed& row :
       std::initializer_list<Signed>{{"instructions", "Rhyme.", Firm},
                                     {"instructions", "rhyme", None},
                                     {"system", "be a good poet", Firm},
                                     {"system", "Linux.", None},
                                     {"LLMSystem", "be a good poet", Firm},
                                     // Only a name's first 256 bytes are read.
                                     {repeated("_", 247) + "LLMSystem", "be a good poet", Firm},
                                     {repeated("_", 248) + "LLMSystem", "be a good poet", None},
                                     {"question", "Why not?", Likely},
                                     {"question", "Why not", None},
                                     {"question", "Why?", None},
                                     {"question", "why not now?", None},
                                     {"user_message", "Why not now", Likely}}) {
    EXPECT_EQ(sign_of_name(row.name, Prose(row.text)), row.wanted) << row.name << ' ' << row.text;
  }
}

TEST(Wording, DictionaryHoldsPromptsOnlyIfItsNameSaysSeveral) {
  covers("PLAYGROUND-24");
  const Prose prose("Make a plan now");
  EXPECT_EQ(sign_of_table("prompt_map", prose), Firm);
  EXPECT_EQ(sign_of_table("prompt_options", prose), None);
  EXPECT_EQ(sign_of_table("templates", prose), None);
}

TEST(Wording, ArgumentNeedsMoreOfASentenceWhereNoModelIsNamed) {
  covers("PLAYGROUND-24");
  for (const Signed& row : std::initializer_list<Signed>{{"HumanMessage", "{x}", None},
                                                         {"llm.run", "Hello", Firm},
                                                         {"llm.run", "hello", None},
                                                         {"llm.run", "→", None},
                                                         {"llm.run", "say it now", Firm},
                                                         {"job.run", "Say it.", Likely},
                                                         {"job.run", "Say it to me", Likely},
                                                         {"job.run", "Say it now", None},
                                                         {"job.run", "say it to me.", None},
                                                         {"form.ask", "Say it to me.", None}}) {
    const std::string function = row.name.substr(row.name.find('.') + 1);
    EXPECT_EQ(sign_of_call(function, row.name + "(", Prose(row.text)), row.wanted)
        << row.name << ' ' << row.text;
  }
}

}  // namespace
}  // namespace plumbline::host::wording_test
