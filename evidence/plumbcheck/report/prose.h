// Renders the manual's Markdown, with cmark-gfm.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plumbline::evidence {

/// The address of a requirement's page, or an empty text if it has none.
using AddressOf = std::function<std::string(const std::string& id)>;

/// HTML in the text stays text. Links and images give only their words, since a report has none of
/// the files that they name. The ids of requirements become links.
[[nodiscard]] std::string render_markdown(std::string_view markdown, const AddressOf& address_of);

}  // namespace plumbline::evidence
