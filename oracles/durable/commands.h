// What the text of a command says, and what the output of a list holds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plumbline::oracles::durable {

/// The names are views into `command`, and may repeat.
[[nodiscard]] std::vector<std::string_view> mentioned_variables(std::string_view command);
[[nodiscard]] bool mentions_item(std::string_view command);
[[nodiscard]] bool is_single(std::string_view command);

/// A case's output is UTF-8, so UTF-16 and its BOM cannot occur.
[[nodiscard]] std::vector<std::string> items_of(std::string_view output);

}  // namespace plumbline::oracles::durable
