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
       "For each of the four lists, at any size and factor, a good text that is new is appended "
       "exactly when the size is below the ceiling times the factor, and is otherwise Limit. So is "
       "a "
       "correction, new or not. In the other three a repeat is accepted, and adds nothing. What is "
       "appended has that text and kind, a refusal changes nothing, and the factor stays.",
       {{"an append before its check", source,
         "Result<> room = list.check_room(entries.size(), factor);\n"
         "  if (room) entries.push_back(std::move(entry));",
         "entries.push_back(std::move(entry));\n"
         "  Result<> room = list.check_room(entries.size() - 1, factor);"},
        {"a correction that loses its last byte", source, "{kind, std::string(text)}",
         "{kind, std::string(text.substr(0, text.size() - 1))}"}}});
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

TEST(Archive, ReaderStaysWithinTheBytesThatAreLeft) {
  covers("CHECKPOINT-12");
  constexpr const char* reader = "impl/checkpoint/core/portable_archive.h";
  support::expect_proved({"tests/checkpoint/proofs/harnesses/reader.cpp",
                          "archive_reader",
                          "Whatever the bytes that are left of an archive, if they are fewer than "
                          "2^32, reading a number "
                          "or a text from them reads and allocates no more than those, and leaves "
                          "their end. A list is "
                          "given room for no more entries than there are bytes.",
                          {{"a count that is believed", reader,
                            "std::min(bounded.list.ceiling(bounded.factor), rest_.size())",
                            "bounded.list.ceiling(bounded.factor)"},
                           {"a number that is cut short", reader, "if (count > rest_.size()) throw",
                            "if (count > rest_.size() + 1) throw"}}});
}

}  // namespace
}  // namespace plumbline
