#include <algorithm>

#include "durable/draw.h"

namespace plumbline::oracles::durable {

std::string draw_path(Choices& choices, const Run& run, Spot& spot) {
  std::string prefix;
  for (spot.body = 0;; ++spot.body) {
    const Body& body = run.bodies[spot.body];
    const bool has_next = spot.body + 1 < run.bodies.size() && !run.bodies[spot.body + 1].empty();
    spot.index = choices.up_to(body.size() - 1);
    if (has_next && choices.one_in(2)) {
      const auto entering = std::ranges::find_if(body, enters_body, &Statement::verb);
      if (entering != body.end()) spot.index = static_cast<std::size_t>(entering - body.begin());
    }
    std::size_t call = 0;
    for (std::size_t index = 0; index < spot.index; ++index) call += calls_in(body[index].verb);
    const Verb verb = body[spot.index].verb;
    if (!has_next || !enters_body(verb) || choices.one_in(8)) {
      return prefix + part_at(spot.body, call);
    }
    prefix += part_at(spot.body, call + 1);
    if (verb != Verb::If) prefix += '@' + std::to_string(1 + choices.up_to(3));
    prefix += '/';
  }
}

std::string misspell(Choices& choices, std::string path) {
  const std::size_t slash = std::min(path.find('/'), path.size());
  const std::size_t marker = std::min(path.find('@'), slash);
  switch (choices.up_to(5)) {
    case 0:
      return "invoice-" + std::to_string(choices.up_to(1));
    case 1:
      return path.replace(path.rfind('b') + 1, 1, std::to_string(choices.up_to(2)));
    case 2:
      return path.replace(0, 2, "main");
    case 3:
      return slash < path.size() ? path.substr(slash + 1) : path + "/b1:0";
    default:
      return path.replace(marker, slash - marker, marker < slash ? "" : "@1");
  }
}

}  // namespace plumbline::oracles::durable
