// Any bytes as a lesson and its edits, against the model, with no generator to tidy them.
//
// An input is a lesson and then, for each edit, a line, an old text and a new one, split by 0x01.
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("lesson");
  const auto parts = support::split(support::as_text(data, size), '\1');
  cases::lesson::Edit edit{std::string(parts[0]), {}};
  for (std::size_t i = 1; i + 2 < parts.size(); i += 3) {
    edit.edits.push_back({parts[i].size(), std::string(parts[i + 1]), std::string(parts[i + 2])});
  }
  campaign.compare<oracles::Lesson, protocol::Lesson>({edit, cases::lesson::Check{edit.text}});
  return 0;
}
