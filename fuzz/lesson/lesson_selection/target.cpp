// Any bytes as a list of lines, a copy and a text, split by 0x01. The restore is held to the model.
#include "lesson/host/selection.h"
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("lesson", {"LESSON-15"});
  auto parts = support::split(support::as_text(data, size), '\1');
  parts.resize(3);
  const auto ranges = lesson::internal::parse_selection(parts[0]);
  campaign.reach(ranges ? "a list of lines" : "not a list of lines");
  if (!ranges) return 0;
  cases::lesson::Restore restore{std::string(parts[1]), std::string(parts[2]), {}};
  for (const auto& [first, last] : *ranges) {
    support::Campaign::require(first <= last, "a reversed range was accepted");
    restore.ranges.push_back({first, last});
  }
  campaign.compare<oracles::Lesson, protocol::Lesson>({restore});
  return 0;
}
