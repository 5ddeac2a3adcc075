#include "support.h"

#include "flow/host/builtin_run.h"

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
  Memory same = memory;
  const auto run = [&](internal::Engine engine, Memory& its) {
    return run_builtin(engine, internal::Builtin::Integer, listing.program, its, limits);
  };
  const auto plain = run(internal::Engine::Plain, same);
  Ran ran{run(internal::Engine::Fast, memory), {}, memory.output};
  if (std::tie(plain.stack, plain.steps, plain.fault, plain.cause, same.variables, same.output) !=
      std::tie(ran.stack, ran.steps, ran.fault, ran.cause, memory.variables, memory.output)) {
    throw std::runtime_error("the engines differ on " + std::string(text.substr(0, 200)));
  }
  for (std::size_t i = 0; i < names.size(); ++i) ran.variables[names[i]] = memory.variables[i];
  return ran;
}

}  // namespace plumbline::flow
