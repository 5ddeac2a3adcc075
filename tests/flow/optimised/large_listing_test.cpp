// Long listings and large vocabularies, whose meaning is known from how they were written.
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/check.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/listing.h"
#include "plumbline/flow/plain_engine.h"
#include "support/large.h"

namespace plumbline::large_text {
namespace {

using namespace flow;

auto parsed(const std::string& text) {
  static const Vocabulary words =
      IntegerDialect::vocabulary.with({{Opcode{0xA0}, "say", 0, false, 0, Immediate::Text}})
          .value();
  return parse_listing(text, words);
}

void expect_mistake(const std::string& text, std::uint64_t line, std::uint64_t column,
                    Code code = Code::Syntax) {
  const auto listing = parsed(text);
  ASSERT_FALSE(listing);
  EXPECT_EQ(listing.error().code, code);
  EXPECT_EQ(listing.error().at.line, line);
  EXPECT_EQ(listing.error().at.column, column);
}

TEST(LargeListing, CallsAndMistakesAfterManyLinesHaveTheirLine) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"lines", affordable, false}, [](LargeCase& sample) {
    for (const std::string end : {"\n", "\r\n", "\r", "#\n"}) {
      const std::string before = "main:" + repeated(end, sample.size - 1);
      sample.reached(must(parsed(before + "true")).locations.at(0).at(0).line);
      expect_mistake(before + "jump", sample.size, 1);
      expect_mistake(before + "if nowhere", sample.size, 4);
      expect_mistake(before + "main:", sample.size, 1);
    }
  });
}

TEST(LargeListing, CallsAndMistakesOnALongLineHaveTheirColumnInCharacters) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"columns", affordable, false}, [](LargeCase& sample) {
    for (const std::string gap : {" ", "\u00A0", ";"}) {
      const std::string before = "main:" + repeated(gap, sample.size - 6);
      sample.reached(must(parsed(before + "true")).locations.at(0).at(0).column);
      expect_mistake(before + "if nowhere", 1, sample.size + 3);
    }
    const std::string comment =
        "main: #" + repeated(sample.choices.one_in(2) ? "a" : "😀", sample.size);
    EXPECT_EQ(must(parsed(comment + "; stop\ntrue")).program, (Program{{{Opcode::True}}}));
    expect_mistake(comment + "\xE9", 1, sample.size + 8);
  });
}

TEST(LargeListing, LongNamesThatDifferInOnePlaceAreTwo) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"bytes in a name", affordable, false}, [](LargeCase& sample) {
    const std::string name(sample.size, 'a');
    for (const std::string& twin : twins_of(name, sample)) {
      const Listing listing =
          must(parsed(joined({"main: if_else ", twin, " ", name, "\n", name, ": var_get ", name,
                              "; var_get ", twin, "; var_get ", name, "\n", twin, ":"})));
      EXPECT_TRUE(listing.labels == (std::vector<std::string>{"main", name, twin}));
      EXPECT_TRUE(listing.variables == (std::vector{name, twin}));
      const Call first{Opcode::VarGet};
      EXPECT_EQ(listing.program,
                (Program{{{Opcode::IfElse, {2, 1}}}, {first, {Opcode::VarGet, {1}}, first}, {}}));
      expect_mistake(joined({name, ":\nif ", twin}), 2, 4);
      sample.reached(listing.variables.at(0).size());
    }
    expect_mistake(joined({name, ":\n", name, ":"}), 2, 1);
    expect_mistake("main: add" + name, 1, 7);
    EXPECT_FALSE(parsed("main: var_get " + name + "-"));
  });
}

TEST(LargeListing, LongTextIsKeptWholeWithTheEscapesAtItsEnds) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"bytes in a text", affordable, false}, [](LargeCase& sample) {
    const std::string middle(sample.size - 2, '#');
    const std::string open = R"(main: say "\\)" + middle;
    const Listing listing = must(parsed(open + R"(\""; say "\\)" + middle + "b\""));
    EXPECT_TRUE(listing.texts == (std::vector{'\\' + middle + '"', '\\' + middle + 'b'}));
    EXPECT_THAT(parsed(open + R"(\")"), IsRefused(Code::Syntax));
    EXPECT_THAT(parsed(open + R"(\n")"), IsRefused(Code::Syntax));
    sample.reached(listing.texts.at(0).size());
  });
}

TEST(LargeListing, EachOfManyConstantsTextsAndReferencesIsItsOwn) {
  covers("FLOW-23");
  expect_at({"constants, texts and references", affordable, false}, [](LargeCase& sample) {
    std::string text;
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      if (i % 20'000 == 0) text += 'b' + to_string(i / 20'000) + ':';
      const std::string number = to_string(i + 1);
      text.append("number -").append(number).append(";say \"").append(number) += "\";if last\n";
    }
    const Listing listing = must(parsed(text + "last:"));
    for (const std::uint64_t i :
         {std::uint64_t{0}, sample.choices.up_to(sample.size - 1), sample.size - 1}) {
      const auto calls = std::span(listing.program.at(i / 20'000)).subspan(i % 20'000 * 3, 3);
      EXPECT_EQ(listing.constants.at(calls[0].index()), -1 - static_cast<std::int64_t>(i));
      EXPECT_EQ(listing.texts.at(calls[1].index()), to_string(i + 1));
      EXPECT_EQ(calls[2].index(), listing.program.size() - 1);
    }
    sample.reached(listing.constants.size());
  });
}

TEST(LargeListing, LongBodyHasItsLastLabelResolvedAndOneCallTooManyIsLimit) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"calls in a body", 65'535}, [](LargeCase& sample) {
    const std::string text = "main: true\nlong:" + repeated("\nor", sample.size - 1) + "\nif long";
    const Listing listing = must(parsed(text));
    EXPECT_EQ(listing.program.at(1).back(), (Call{Opcode::If, {1}}));
    EXPECT_EQ(listing.locations.at(1).at(sample.size - 1).line, sample.size + 2);
    if (sample.size == 65'535) expect_mistake(text + "\nor", 65'538, 1, Code::Limit);
    sample.reached(listing.program[1].size());
  });
}

TEST(LargeListing, EveryLabelAndVariableKeepsItsIndexAndOneTooManyIsLimit) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"labels and variables", 256}, [](LargeCase& sample) {
    std::string text;
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      text += joined({"b", to_string(i), ": var_get v", to_string(i), "; var_set v",
                      to_string(i / 2), "; if b", to_string(sample.size - 1 - i), "\n"});
    }
    const Listing listing = must(parsed(text));
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      const Body& body = listing.program.at(i);
      ASSERT_TRUE(body.at(0).index() == i && body.at(1).index() == i / 2 &&
                  body.at(2).index() == sample.size - 1 - i)
          << i;
    }
    sample.reached(listing.variables.size());
    if (sample.size == 255) {
      expect_mistake(text + "b0:", 256, 1);
      expect_mistake(text + "b254:", 256, 1);
    } else {
      expect_mistake(text + "more:", 257, 1, Code::Limit);
      expect_mistake(text + "var_get more", 257, 9, Code::Limit);
    }
  });
}

TEST(LargeListing, LargeNumberIsKeptWholeOrRefusedWhereAByteIsWanted) {
  covers("FLOW-23", "FLOW-24");
  expect_at({"a number", INT64_MAX}, [](LargeCase& sample) {
    const auto value = static_cast<std::int64_t>(sample.size);
    for (const std::int64_t written : {value, -value}) {
      const Listing listing = must(parsed("main: number " + to_string(written)));
      EXPECT_EQ(listing.constants.empty() ? listing.program[0][0].index() : listing.constants[0],
                written);
      if (written == 255) continue;
      for (const std::string before : {"", "if ", "if_else 1 ", "ternlog ", "0x50 1 2 "}) {
        expect_mistake("main:\n" + before + to_string(written), 2, before.size() + 1);
      }
    }
    sample.reached(sample.size);
  });
  expect_at({"digits in a number", affordable, false}, [](LargeCase& sample) {
    const std::string zeros(sample.size - 1, '0');
    EXPECT_EQ(must(parsed("main: number " + zeros + "7")).program[0][0].index(), 7U);
    expect_mistake("main: number 1" + zeros, 1, 14);
    expect_mistake("main: number 0x1" + zeros, 1, 14);
    sample.reached(zeros.size() + 1);
  });
}

TEST(LargeVocabulary, EveryVerbOfAFullOneIsFoundByItsLongNameAndWalkedByItsArity) {
  covers("FLOW-3", "FLOW-10", "FLOW-23");
  expect_at(
      {"bytes in a verb", support::by_profile(400, 400, affordable), false}, [](LargeCase& sample) {
        std::vector<std::string> names(256);
        Vocabulary words;
        for (unsigned byte = 0x90; byte < 256; ++byte) {
          names[byte] = std::string(sample.size - 3, 'v') + to_string(byte);
          const auto opcode = static_cast<Opcode>(byte);
          if (byte > 0x90) {
            EXPECT_FALSE(words.with({{opcode, names[byte % 2 == 0 ? 0x90 : byte - 1]}}));
          }
          words =
              words.with({{opcode, names[byte], static_cast<std::uint8_t>(byte), true}}).value();
        }
        for (const std::uint64_t byte : {0x90 + sample.choices.up_to(110), std::uint64_t{255}}) {
          const std::string text = "main:" + repeated("true;", 300) + 'V' + names[byte].substr(1);
          const Body body = must(parse_listing(text, words)).program.at(0);
          EXPECT_EQ(body.back().opcode, static_cast<Opcode>(byte));
          EXPECT_EQ(condition_start(body, body.size(), words), 300 - byte);
        }
        EXPECT_FALSE(Vocabulary().with({{Opcode{0x90}, names[255] + 'V'}}));
        sample.reached(names[255].size());
      });
}

/// Its verbs have the last opcodes and the largest arities, and weigh each operand by its place.
struct Wide {
  using Value = std::uint64_t;
  using Error = int;
  static constexpr Vocabulary vocabulary =
      Vocabulary()
          .with({{Opcode{0xFE}, "many", 254, true}, {Opcode{0xFF}, "most", 255, true}})
          .value();

  static bool truth(Value value) { return value != 0; }
  static std::expected<std::uint64_t, Error> count(Value value) { return value; }
  static Value weigh(Call call, std::span<const Value> operands) {
    Value sum = call.index();
    for (const Value operand : operands) sum = sum * 3 + operand;
    return sum;
  }
  template <Opcode>
  static std::expected<Value, Error> call(Call call, std::span<const Value> operands) {
    return weigh(call, operands);
  }
  static std::expected<void, Error> call_uncovered(Call call, std::vector<Value>& stack) {
    stack.resize(call.index(), 1);
    return {};
  }
};

void expect_of_both(const Body& body, std::uint64_t max_stack,
                    const std::vector<std::uint64_t>& stack, std::optional<Code> code = {}) {
  Wide wide;
  const Limits limits{.max_stack = max_stack};
  for (const auto& outcome : {run({body}, wide, limits), run_plain({body}, wide, limits)}) {
    EXPECT_TRUE(outcome.stack == stack);
    EXPECT_TRUE(outcome.fault ? outcome.fault->code == code : !code);
  }
}

Call indexed(Opcode opcode, std::uint64_t index) {
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(index >> shift); };
  return {opcode, {byte(0), byte(8), byte(16)}};
}

TEST(LargeDialect, WidestVerbGetsEveryOperandAndOneTooFewIsStackUnderflow) {
  covers("FLOW-6", "FLOW-29");
  expect_at({"arity", 255}, [](LargeCase& sample) {
    Body body;
    std::vector<std::uint64_t> operands;
    while (operands.size() < sample.size) {
      body.push_back(
          indexed(Opcode::Number, operands.emplace_back(sample.choices.up_to(0xFFFFFF))));
    }
    body.push_back({static_cast<Opcode>(sample.size)});
    expect_of_both(body, sample.size, {Wide::weigh({}, operands)});
    sample.reached(operands.size());
    body.erase(body.begin());
    operands.erase(operands.begin());
    expect_of_both(body, sample.size, operands, Code::StackUnderflow);
  });
}

TEST(LargeDialect, UncoveredCallMayLeaveAsManyValuesAsTheLimitAndNoMore) {
  covers("FLOW-6", "FLOW-16", "FLOW-29");
  expect_at({"values that a call leaves", affordable, false}, [](LargeCase& sample) {
    const Body body{indexed(Opcode{0x90}, sample.size), {Opcode::Not}};
    const std::vector<std::uint64_t> stack(sample.size, 1);
    expect_of_both(body, sample.size, stack);
    expect_of_both(body, sample.size - 1, stack, Code::StackLimit);
    expect_of_both(body, 100, stack, Code::StackLimit);
    sample.reached(stack.size());
  });
}

}  // namespace
}  // namespace plumbline::large_text
