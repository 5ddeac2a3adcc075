// The span walk, for any vocabulary and any body.
//
// The spec is stated through `height`, which the walk never sees. `height[i]` is how high the stack
// would be before call i if the body ran forwards, counted so that it is 1 at the loop call. That
// is also the spec's debt once the walk has passed call i. A definition holds of every call, and is
// assumed of the one call that a pass meets.
#include "flow/core/span.cpp"

#include "prover/harness.h"

namespace {

using namespace plumbline::flow;
using namespace plumbline::proof;
using plumbline::Code;

Word* words;
Call* body;
std::size_t calls;
std::size_t loop;
std::uint32_t* height;
/// The spec's walk goes past this call and those after it, and no further.
std::size_t last_passed;
/// Any call. What is proved of it holds of them all.
std::size_t other;

const Word& word(std::size_t i) { return words[std::to_underlying(body[i].opcode)]; }
std::uint32_t arity(std::size_t i) { return word(i).arity.value_or(0); }
std::uint32_t height_before(std::size_t i) {
  return height[i + 1] - (word(i).pushes ? 1 : 0) + arity(i);
}
bool goes_past(std::size_t i) { return word(i).bodies == 0 && word(i).arity && height[i] != 0; }

/// FLOW-10 and FLOW-11
std::expected<std::size_t, Code> by_the_spec() {
  if (last_passed == 0) return std::unexpected(Code::StackUnderflow);
  const std::size_t met = last_passed - 1;
  if (word(met).bodies > 0) return std::unexpected(Code::UnhandledControlFlow);
  if (!word(met).arity) return std::unexpected(Code::UncoveredArity);
  return met;
}

Vocabulary* vocabulary;

std::expected<std::size_t, Code> walk() {
  return condition_start({body, calls}, loop, *vocabulary);
}

void make_any_body(std::size_t size, std::size_t loop_call) {
  vocabulary = any_array<Vocabulary>(1);
  words = const_cast<Word*>(vocabulary->words().data());
  calls = size;
  loop = loop_call;
  assume(loop < calls, "the loop call is in the body, which has at most 65,535 calls");
  body = any_array<Call>(calls);
  height = any_array<std::uint32_t>(calls);
  if (is_native()) height[loop] = 1;
  assume(height[loop] == 1, "by definition, the height at the loop call is 1");
}

/// The bound shows that no sum has wrapped.
std::uint64_t debt_is_the_specs() {
  const std::uint64_t at = local("at");
  const std::uint64_t debt = local("debt");
  invariant(at <= loop, "the walk is before the loop call");
  invariant(debt == height[at], "the walk's debt is the spec's");
  invariant(debt >= 1 && debt <= 256 * (max_calls - at), "the debt is from 1 to 256 for each call");
  return at;
}

void meet_next_call() {
  const std::uint64_t at = local("at");
  show("debt", local("debt"));
  if (at == 0) return;
  assume(height[at - 1] == height_before(at - 1),
         "by definition, a call lowers the height by its arity, and raises it by 1 if it pushes");
  show("the next call's bodies", word(at - 1).bodies);
  show("it is covered", word(at - 1).arity ? 1 : 0);
  show("its arity", arity(at - 1));
  show("it pushes", word(at - 1).pushes ? 1 : 0);
}

/// A counterexample is a debt in the middle of a walk, and the call that comes next. This makes a
/// real body of it: `payers` values, that call, void calls that run up the debt, and the loop call.
void make_real_body(std::size_t payers) {
  const std::size_t owing = std::max(any<std::size_t>("debt"), std::size_t{1}) - 1;
  const std::size_t size = std::min(payers + (owing / 255) + 3, max_calls);
  make_any_body(size, size - 1);
  words[0] = {.arity = 0, .pushes = true};
  words[1] = {.arity = 255};
  words[2] = {.arity = static_cast<std::uint8_t>(owing % 255)};
  words[3] = {.pushes = any<bool>("it pushes"),
              .bodies = any<std::uint8_t>("the next call's bodies")};
  if (any<bool>("it is covered")) words[3].arity = any<std::uint8_t>("its arity");
  std::size_t at = loop;
  for (std::size_t i = 0; i < owing / 255; ++i) body[--at].opcode = Opcode{1};
  body[--at].opcode = Opcode{2};
  if (at > 0) body[--at].opcode = Opcode{3};
  for (std::size_t i = loop; i-- > 0;) height[i] = height_before(i);
  for (last_passed = loop; last_passed > 0 && goes_past(last_passed - 1);) --last_passed;
}

void try_real_bodies(void (*judge)(const std::expected<std::size_t, Code>&)) {
  for (const std::size_t payers : {std::size_t{0}, max_calls}) {
    make_real_body(payers);
    const auto start = walk();
    for (other = 0; other < loop; ++other) judge(start);
  }
}

void is_the_specs(const std::expected<std::size_t, Code>& start) {
  check(start == by_the_spec(), "the walk gives the start or the code that the spec defines");
}

void runs_soundly(const std::expected<std::size_t, Code>& start) {
  if (!start) return;
  check(*start < loop && height[loop] - height[*start] == 1, "a good span leaves one value");
  if (*start <= other && other < loop) {
    const auto on_the_stack = static_cast<std::int32_t>(height[other] - height[*start]);
    check(std::cmp_greater_equal(on_the_stack, arity(other)),
          "each call of a good span finds its operands among the span's own values");
  }
}

}  // namespace

extern "C" void span_walk() {
  if (is_native()) return try_real_bodies(is_the_specs);
  make_any_body(any<std::uint16_t>("calls"), any<std::uint16_t>("loop call"));
  last_passed = any<std::uint16_t>("last call passed");
  assume(last_passed <= loop && (last_passed == 0 || !goes_past(last_passed - 1)),
         "by definition, the spec's walk stops before the last call that it passes");
  prove_loop(
      "plumbline::flow::condition_start",
      [] {
        invariant(last_passed <= local("at"), "the walk has gone no further than the spec's");
        return debt_is_the_specs();
      },
      [] {
        meet_next_call();
        if (last_passed < local("at")) {
          assume(goes_past(local("at") - 1),
                 "by definition, the spec's walk passes the calls after");
        }
      });
  is_the_specs(walk());
}

extern "C" void good_span() {
  if (is_native()) return try_real_bodies(runs_soundly);
  make_any_body(any<std::uint16_t>("calls"), any<std::uint16_t>("loop call"));
  other = any<std::uint16_t>("other call");
  prove_loop(
      "plumbline::flow::condition_start",
      [] {
        if (local("at") <= other && other < loop) {
          invariant(arity(other) <= height[other] && height[other] <= 256 * max_calls,
                    "each call that was passed is owed its operands");
        }
        return debt_is_the_specs();
      },
      meet_next_call);
  runs_soundly(walk());
}
