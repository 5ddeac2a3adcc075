// Internal. The shapes that the components' JSON has in common.
#pragma once

#include "cases/json.h"

namespace plumbline::cases {

[[nodiscard]] inline Json joined(Json first, const Json& second) {
  first.update(second);
  return first;
}

[[nodiscard]] inline Json write_refusal(const std::string& code) {
  return {{"error", {{"code", code}}}};
}

/// Its code, if the answer is a refusal.
[[nodiscard]] inline std::optional<std::string> read_refusal(const Field& answer) {
  if (!answer.find("error")) return std::nullopt;
  return answer.only("error")["code"].text();
}

[[nodiscard]] inline std::string_view read_op(const Field& operation,
                                              std::span<const std::string_view> names) {
  return names[operation["op"].one_of<std::size_t>(names)];
}

[[nodiscard]] inline std::uint32_t number(const Field& field) {
  return field.whole<std::uint32_t>();
}

}  // namespace plumbline::cases
