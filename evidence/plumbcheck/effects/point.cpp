#include "plumbcheck/effects/point.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {

std::string Point::spelling() const {
  return fmt::format("{}{}:{}:{}:{}", name(fault),
                     fault == Fault::Power ? "-" + std::to_string(disk) : "",
                     moment_names[std::to_underlying(moment)], step.number, step.effect);
}

Result<Point> Point::read(std::string_view spelling) {
  std::string_view rest = spelling;
  const auto take = [&] {
    const std::string_view part = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  const auto index = [](const auto& names, std::string_view one) {
    return static_cast<std::size_t>(std::ranges::find(names, one) - names.begin()) % names.size();
  };
  const std::string_view fault = take();
  Point point{static_cast<Fault>(index(fault_names, fault.substr(0, fault.find('-')))),
              static_cast<Moment>(index(moment_names, take()))};
  point.disk = text::to_count(fault.substr(fault.find('-') + 1)).value_or(0);
  point.step.number = text::to_count(take()).value_or(0);
  point.step.effect = rest;
  const bool needs_an_effect = point.fault == Fault::Reply || point.fault == Fault::Freeze;
  if (point.spelling() == spelling && point.fault != Fault::Recovery &&
      (!needs_an_effect || (!rest.empty() && point.moment <= Moment::After))) {
    return point;
  }
  return refuse(Code::Usage,
                "--at takes a point as a failure gives it, such as "
                "effect:after:1:invoice, but found " +
                    text::quote(spelling));
}

}  // namespace plumbline::evidence
