#include "support/proof/proof.h"

namespace plumbline {
namespace {

constexpr const char* harness = "tests/checkpoint/proofs/harnesses/ceilings.cpp";
constexpr const char* source = "impl/checkpoint/core/checkpoint.cpp";

TEST(Ceilings, AppendSucceedsExactlyWhenThereIsRoom) {
  covers("CHECKPOINT-5", "CHECKPOINT-6");
  support::expect_proved(
      {harness,
       "ceilings",
       "For each of the four lists, at any size and factor, a good text is appended exactly when "
       "the size is below the ceiling times the factor, and is otherwise Limit. A repeat is never "
       "refused, a refusal changes nothing, and the factor stays.",
       {{"an append before its check", source,
         "Result<> room = list.check_room(entries.size(), factor);\n"
         "  if (room) entries.push_back(std::move(entry));",
         "entries.push_back(std::move(entry));\n"
         "  Result<> room = list.check_room(entries.size() - 1, factor);"}}});
}

TEST(Ceilings, FactorIsFromOneToSixteen) {
  covers("CHECKPOINT-6");
  support::expect_proved(
      {harness,
       "ceiling_factor",
       "A checkpoint keeps any factor from 1 to 16, any other is Limit, and the default is 1.",
       {{"a factor narrowed before its check", source, "factor > max_ceiling_factor",
         "static_cast<std::uint8_t>(factor) > max_ceiling_factor"}}});
}

}  // namespace
}  // namespace plumbline
