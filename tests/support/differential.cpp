#include "support/differential.h"

#include "cases/case_file.h"
#include "cases/checkpoint.h"
#include "cases/flow.h"
#include "cases/language.h"
#include "cases/lesson.h"
#include "cases/playground.h"

namespace plumbline::support {

template <class Component>
void Written<Component>::save(const std::vector<Operation>& operations,
                              std::vector<std::string> requirements) {
  cases::StoredCase stored{
      "found", "A case that a check failed on", std::move(requirements), {}, {}};
  for (const Operation& operation : operations) {
    stored.operations.push_back(Component::write(operation));
  }
  save_case(cases::format_case_file({std::string(Component::name), {stored}}));
}

template <class Component>
std::string Written<Component>::disagreement(const Operation& operation, const Answer& expected,
                                             const Answer& actual) {
  return "the core disagrees with the model\n  operation " + to_text(Component::write(operation)) +
         "\n  expected  " + to_text(Component::write(expected)) + "\n  actual    " +
         to_text(Component::write(actual));
}

template struct Written<cases::Checkpoint>;
template struct Written<cases::Flow>;
template struct Written<cases::Language>;
template struct Written<cases::Lesson>;
template struct Written<cases::Playground>;

}  // namespace plumbline::support
