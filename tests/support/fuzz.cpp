#include "support/fuzz.h"

#include <cstdlib>
#include <iostream>

namespace plumbline::support {

Campaign::Campaign(std::string_view component, const std::vector<std::string>& requirements)
    : component_(component) {
  begin_record();
  cite(requirements);
}

Campaign::~Campaign() {
  cite(oracles::requirement_ids(component_, cited_));
  measure("inputs_by_class", {reached_.begin(), reached_.end()});
  end_record("pass");
}

void Campaign::add(const oracles::Notes& notes) {
  cited_.requirements |= notes.requirements;
  for (const std::string_view name : notes.classes) reach(name);
}

void Campaign::reach(std::string_view name) { ++reached_[name]; }

void Campaign::fail(const std::string& reason) {
  end_record("fail", reason);
  std::cerr << reason << '\n';
  std::abort();
}

}  // namespace plumbline::support
