// The engines' side of the dialect interface, seen from a dialect that only takes notes.
#include "plumbline/flow/check.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/plain_engine.h"
#include "support.h"

namespace plumbline::flow {
namespace {

struct Spy {
  /// It can only be moved, and has no arithmetic.
  using Value = std::unique_ptr<std::string>;
  using Error = std::string;

  static constexpr Vocabulary vocabulary = Vocabulary()
                                               .with({{Opcode{0x90}, "join", 3, true},
                                                      {Opcode{0x91}, "each", 0, false, 1},
                                                      {Opcode{0x92}, "spread"}})
                                               .value();

  static bool truth(const Value& value) { return !value->empty(); }
  static std::expected<std::uint64_t, Error> count(const Value& value) {
    return std::unexpected("cannot count " + *value);
  }

  template <Opcode Op>
  std::expected<Value, Error> call(Call call, std::span<const Value> in) {
    return note(call, in);
  }

  std::expected<Value, Error> note(Call call, std::span<const Value> in) {
    seen.push_back(call.opcode);
    if (call.index() == 666) throw std::runtime_error("unlucky");
    std::string value = call.opcode == Opcode::Number ? "n" + std::to_string(call.index()) : "";
    for (const Value& operand : in) value += *operand;
    return std::make_unique<std::string>(value);
  }

  std::expected<void, Error> call_uncovered(Call call, std::vector<Value>& stack) {
    seen.push_back(call.opcode);
    for (int i = 0; i < 3; ++i) stack.push_back(std::make_unique<std::string>("s"));
    return {};
  }

  std::vector<Opcode> seen;
  bool operator==(const Spy&) const = default;
};

bool is_same(const Spy::Value& a, const Spy::Value& b) { return *a == *b; }
bool is_same(std::uint32_t a, std::uint32_t b) { return a == b; }

/// The fast engine's outcome. The plain one must give the same, and leave its dialect the same.
template <class D>
auto run_both(const Program& program, D& dialect, const Limits& limits = {}) {
  D twin = dialect;
  const auto plain = run_plain(program, twin, limits);
  auto fast = run(program, dialect, limits);
  EXPECT_TRUE(
      twin == dialect && plain.steps == fast.steps && plain.fault == fast.fault &&
      plain.cause == fast.cause &&
      std::ranges::equal(plain.stack, fast.stack, [](auto& a, auto& b) { return is_same(a, b); }))
      << "the engines differ";
  return fast;
}

Program program_of(std::string_view text) {
  return must(parse_listing(text, Spy::vocabulary)).program;
}

TEST(Dialect, EveryOpcodeIsRunRefusedOrHandedOver) {
  covers("FLOW-2", "FLOW-5", "FLOW-6");
  support::use_exhaustive("every opcode");
  for (unsigned byte = 0; byte < 256; ++byte) {
    support::count_cases(1);
    const auto opcode = static_cast<Opcode>(byte);
    Spy spy;
    const Call operand{Opcode::Number};
    const auto outcome =
        run_both({{operand, operand, operand, {opcode, {1, 1}}}, {}}, spy, {.iteration_cap = 0});
    const bool is_control = (byte >= 0x01 && byte <= 0x1F) || byte == 0x83 || byte == 0x91;
    EXPECT_EQ(spy.seen.size(), is_control ? 3U : 4U) << byte;
    EXPECT_EQ(outcome.fault && outcome.fault->code == Code::UnhandledControlFlow,
              is_control && byte > 0x05)
        << byte;
  }
}

TEST(Dialect, ControlFlowIsRefusedBeforeItsArityIsLookedUp) {
  covers("FLOW-5");
  ASSERT_FALSE(Spy::vocabulary[Opcode::Return].arity);
  ASSERT_EQ(Spy::vocabulary[Opcode::ForRange].arity, 3);
  Spy spy;
  EXPECT_THAT(run_both(program_of("main: number 1; return"), spy),
              FailsAt(Code::UnhandledControlFlow, 0, 1));
  EXPECT_THAT(run_both(program_of("main: for_range 1"), spy),
              FailsAt(Code::UnhandledControlFlow, 0, 0));
  EXPECT_THAT(spy.seen, ElementsAre(Opcode::Number));
}

TEST(Dialect, OperandsArriveWithTheTopLastAndNumberIsNotInterpreted) {
  covers("FLOW-6");
  Spy spy;
  const auto outcome = run_both(program_of("main: number 1; number 2; number 3; join"), spy);
  ASSERT_EQ(outcome.stack.size(), 1U);
  EXPECT_EQ(*outcome.stack[0], "n1n2n3");
}

/// Its values are numbers, so an engine could make one itself, but `number` means something else.
struct Ordinals {
  using Value = std::uint32_t;
  using Error = int;
  static constexpr Vocabulary vocabulary{};

  static bool truth(Value /*value*/) { return true; }
  static std::expected<std::uint64_t, Error> count(Value value) { return value; }
  template <Opcode Op>
  std::expected<Value, Error> call(Call /*call*/, std::span<const Value> /*in*/) {
    return ++calls;
  }
  static std::expected<void, Error> call_uncovered(Call, std::vector<Value>&) { return {}; }

  Value calls = 0;
  bool operator==(const Ordinals&) const = default;
};

TEST(Dialect, WhoseValuesAreNumbersStillSaysWhatANumberIs) {
  covers("FLOW-6");
  Ordinals dialect;
  EXPECT_THAT(run_both(program_of("main: number 7; number 7"), dialect).stack, ElementsAre(1, 2));
}

TEST(Dialect, CallShortOfOperandsIsNotHandedOver) {
  covers("FLOW-6");
  Spy spy;
  EXPECT_THAT(run_both(program_of("main: number 1; number 2; join"), spy),
              FailsAt(Code::StackUnderflow, 0, 2));
  EXPECT_THAT(spy.seen, ElementsAre(Opcode::Number, Opcode::Number));
}

TEST(Dialect, CountThatCannotBeConvertedCarriesItsCause) {
  covers("FLOW-14", "FLOW-17");
  Spy spy;
  const auto outcome = run_both(program_of("main: number 7; repeat body\nbody: true"), spy);
  EXPECT_THAT(outcome, FailsAt(Code::Dialect, 0, 1));
  EXPECT_EQ(outcome.cause, "cannot count n7");
  EXPECT_THAT(spy.seen, ElementsAre(Opcode::Number));
}

TEST(Dialect, UncoveredCallThatOverfillsTheStackIsRefusedAfterwards) {
  covers("FLOW-16");
  Spy spy;
  EXPECT_THAT(run_both(program_of("main: spread"), spy, {.max_stack = 3}), Completes());
  const auto outcome = run_both(program_of("main: spread"), spy, {.max_stack = 2});
  EXPECT_THAT(outcome, FailsAt(Code::StackLimit, 0, 0));
  EXPECT_EQ(outcome.stack.size(), 3U);
}

TEST(Dialect, ExceptionPassesThroughTheEngine) {
  covers("FLOW-6");
  Spy spy;
  const Program program = program_of("main: number 1; number 666");
  EXPECT_THROW(std::ignore = run(program, spy), std::runtime_error);
  EXPECT_THROW(std::ignore = run_plain(program, spy), std::runtime_error);
}

TEST(Span, DialectsOwnVerbsAreWalkedByTheirShape) {
  covers("FLOW-10", "FLOW-11");
  const auto start_of = [](std::string_view calls) {
    const Body body = program_of("main:" + std::string(calls))[0];
    return condition_start(body, body.size(), Spy::vocabulary);
  };
  EXPECT_EQ(start_of("true; true; true; true; join"), 1U);
  EXPECT_EQ(start_of("true; each 1"), std::unexpected(Code::UnhandledControlFlow));
  EXPECT_EQ(start_of("true; spread"), std::unexpected(Code::UncoveredArity));
}

TEST(Size, ProgramAtEachLimitRunsAndOnePastItDoesNot) {
  covers("FLOW-1");
  const Body longest(65'535, {Opcode::True});
  Program program(256);
  program[0] = longest;
  Spy spy;
  EXPECT_THAT(run_both(program, spy), Completes());
  ASSERT_EQ(spy.seen.size(), 65'535U);

  program[7] = Body(65'536, {Opcode::True});
  EXPECT_THAT(run_both(program, spy), FailsAt(Code::Limit, 7, 65'535));
  program.emplace_back();
  EXPECT_THAT(run_both(program, spy), FailsAt(Code::Limit, 256, 0));
  EXPECT_THAT(check(program, Spy::vocabulary), ElementsAre(Fault{Code::Limit, {256, 0}}));
  EXPECT_EQ(spy.seen.size(), 65'535U);
}

TEST(Vocabulary, NoCoreOpcodeCanBeRedefined) {
  covers("FLOW-3");
  support::use_exhaustive("every opcode");
  for (unsigned byte = 0; byte < 256; ++byte) {
    support::count_cases(1);
    const auto extended = Vocabulary().with({{static_cast<Opcode>(byte), "mine", 0}});
    ASSERT_EQ(extended.has_value(), byte >= 0x90) << byte;
    if (!extended) EXPECT_EQ(extended.error().code, Code::BadVocabulary);
  }
}

TEST(Vocabulary, WordsThatAListingCouldNotTellApartAreRefused) {
  covers("FLOW-3");
  constexpr Opcode first{0x90};
  constexpr Opcode second{0x91};
  EXPECT_TRUE(Vocabulary().with({{first, "a_1", 0, false, 3}, {second, "b"}}));
  EXPECT_FALSE(Vocabulary().with({{first, "a", 0, false, 4}}));
  EXPECT_FALSE(Vocabulary().with({{first, "a"}, {first, "b"}}));
  EXPECT_FALSE(Vocabulary().with({{first, "a"}, {second, "a"}}));
  for (const std::string_view name : {"", "add", "Upper", "1st", "two words", "a~"}) {
    EXPECT_FALSE(Vocabulary().with({{first, name}})) << name;
  }
}

TEST(Vocabulary, NameTakesExactlyLowerCaseLettersDigitsAndUnderscores) {
  covers("FLOW-3");
  support::use_exhaustive("every byte, first in a name and later");
  const auto is_taken = [](const std::string& name) {
    support::count_cases(1);
    return Vocabulary().with({{Opcode{0x90}, name}}).has_value();
  };
  constexpr std::string_view starts = "abcdefghijklmnopqrstuvwxyz_";
  constexpr std::string_view digits = "0123456789";
  for (int code = 0; code < 256; ++code) {
    const std::string c(1, static_cast<char>(code));
    EXPECT_EQ(is_taken(c + "qq"), starts.contains(c)) << code;
    EXPECT_EQ(is_taken("qq" + c), starts.contains(c) || digits.contains(c)) << code;
  }
}

TEST(Observer, HostsOwnObserverSeesOnlyTheEventsThatItAsksFor) {
  covers("FLOW-18");
  struct Branches : Observer {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the engine binds statically.
    void on_branch(Position at, bool truth) { seen.emplace_back(at.call, truth); }
    std::vector<std::pair<std::uint32_t, bool>> seen;
  } branches;
  MaskDialect dialect;
  const Program program =
      listing_of("main: true; if body; false; if body\nbody: number 6; print").program;
  for (const bool is_plain : {true, false}) {
    EXPECT_THAT(
        is_plain ? run_plain(program, dialect, {}, branches) : run(program, dialect, {}, branches),
        Completes());
    EXPECT_THAT(std::exchange(branches.seen, {}),
                ElementsAre(std::pair(1U, true), std::pair(3U, false)));
    EXPECT_THAT(std::exchange(dialect.output, {}), ElementsAre(6));
  }
}

}  // namespace
}  // namespace plumbline::flow
