// The core against the independent oracles in oracles/flow/.
#include "flow/oracle.h"
#include "flow/span.h"
#include "flow/tree.h"
#include "flow/wire/reference.h"
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/check.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline {
namespace {

const bool vectors =
    support::VectorTest<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>::register_all();

TEST(Model, AgreesOnGeneratedPrograms) {
  covers("FLOW-29");
  support::expect_agreement<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>();
}

TEST(Model, LoweredTreeRunsAsTheTreeEvaluates) {
  covers("FLOW-7", "FLOW-10", "FLOW-12", "FLOW-13", "FLOW-14", "FLOW-20", "FLOW-21");
  support::for_all(
      {"flow", oracles::flow::structured_classes()},
      [](oracles::Choices& choices, oracles::Notes& notes) -> std::string {
        const auto tree = oracles::flow::generate_structured(choices, notes);
        if (support::saves_each_case()) {
          support::save_operations<oracles::Flow>({tree.run});
        }
        for (const auto engine : {flow::internal::Engine::Plain, flow::internal::Engine::Fast}) {
          const auto ran = std::get<cases::flow::Ran>(protocol::answer_with(engine, tree.run));
          const auto error = ran.error.value_or(cases::flow::Fault{});
          if (std::tie(ran.variables, ran.output, error.code, error.cause) ==
              std::tie(tree.variables, tree.output, tree.code, tree.cause)) {
            continue;
          }
          support::save_operations<oracles::Flow>({tree.run});
          return "the " + std::string(flow::internal::engine_names[std::to_underlying(engine)]) +
                 " engine disagrees with the tree";
        }
        return {};
      });
}

TEST(Model, SpanWalkAgreesWithAForwardSimulationOnEveryShortBody) {
  covers("FLOW-10", "FLOW-11");
  support::use_exhaustive("every body of 8 shapes of call, up to `longest_body`");
  support::use_sample("short bodies");
  using enum flow::Opcode;
  // One call of each shape that the walk can tell apart.
  constexpr std::array shapes = {Number, Neg,   Add, Ternlog, Print, flow::MaskDialect::peel_opcode,
                                 If,     Return};
  const std::size_t longest = support::by_profile(4, 5, 7);
  support::measure("longest_body", static_cast<double>(longest));
  for (std::size_t length = 0, count = 1; length <= longest; ++length, count *= shapes.size()) {
    for (std::size_t number = 0; number < count; ++number) {
      flow::Body body;
      cases::flow::Body same;
      for (std::size_t digits = number; body.size() < length; digits /= shapes.size()) {
        body.push_back({shapes[digits % shapes.size()]});
        same.push_back({std::to_underlying(body.back().opcode)});
      }
      const auto walked = condition_start(body, length, flow::MaskDialect::vocabulary);
      std::variant<std::size_t, std::string> actual = walked.value_or(0);
      if (!walked) actual = std::string(name(walked.error()));
      support::count_cases(1);
      ASSERT_EQ(actual, oracles::flow::span_start(cases::flow::Dialect::Mask, same, length))
          << to_text(cases::Flow::write(cases::flow::Check{cases::flow::Dialect::Mask, {same}}));
    }
  }
}

}  // namespace
}  // namespace plumbline
