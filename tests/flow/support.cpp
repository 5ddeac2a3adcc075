#include "support.h"

#include "plumbline/flow/internal/builtin_run.h"

namespace plumbline::flow {

Listing listing_of(std::string_view text) {
  return must(parse_listing(text, IntegerDialect::vocabulary));
}

Ran run_listing(std::string_view text, const Limits& limits, const Variables& start) {
  const Listing listing = listing_of(text);
  const std::vector<std::string>& names = listing.variables;
  Memory memory{.constants = listing.constants};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (start.contains(names[i])) memory.variables[i] = start.at(names[i]);
  }
  Ran ran{
      run_builtin(internal::Builtin::Integer, listing.program, memory, limits), {}, memory.output};
  for (std::size_t i = 0; i < names.size(); ++i) ran.variables[names[i]] = memory.variables[i];
  return ran;
}

std::string times(std::size_t count, std::string_view text) {
  std::string repeated;
  for (; count > 0; --count) repeated += text;
  return repeated;
}

}  // namespace plumbline::flow
