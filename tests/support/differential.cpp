#include "support/differential.h"

#include <bit>

#include "wire/case_file.h"

namespace plumbline::support {

void save_walks(std::string_view component, const std::vector<cases::Walk>& operations,
                std::vector<std::string> requirements) {
  cases::StoredCase stored{
      "found", "A case that a check failed on", std::move(requirements), {}, {}};
  for (const cases::Walk operation : operations) stored.operations.push_back(to_json(operation));
  save_case(cases::format_case_file({std::string(component), {stored}}));
}

std::string describe_disagreement(cases::Walk operation, cases::Walk expected, cases::Walk actual) {
  return " disagrees with the model\n  operation " + to_text(to_json(operation)) +
         "\n  expected  " + to_text(to_json(expected)) + "\n  actual    " +
         to_text(to_json(actual));
}

void ReachCounts::add(const oracles::Notes& notes) {
  for (std::uint64_t bits = notes.requirements.to_ullong(); bits != 0; bits &= bits - 1) {
    ++counts_[static_cast<std::size_t>(std::countr_zero(bits))];
  }
}

void ReachCounts::keep(std::string_view component) const {
  for (std::size_t number = 0; number < counts_.size(); ++number) {
    oracles::Notes one;
    one.cite(number);
    if (counts_[number] > 0) {
      count_reaching(oracles::requirement_ids(component, one).front(), counts_[number]);
    }
  }
}

}  // namespace plumbline::support
