// The pieces that every page is made of. A page needs no network and no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plumbline::evidence {

inline constexpr std::string_view start_of_a_page =
    "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n<meta name=\"viewport\" "
    "content=\"width=device-width, initial-scale=1\">\n<meta "
    "http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

/// Safe in HTML and XML, as text or inside quotes.
[[nodiscard]] std::string escape_markup(std::string_view raw);

// In these, `text` is escaped, and whatever else is given is markup already.

[[nodiscard]] std::string html_page(std::string_view text_of_title, std::string_view navigation,
                                    std::string_view body);
[[nodiscard]] std::string element(std::string_view tag, std::string_view text,
                                  std::string_view style = {});
[[nodiscard]] std::string html_link(std::string_view address, std::string_view text);
[[nodiscard]] std::string html_list(const std::vector<std::string>& texts);

using Cells = std::vector<std::string>;

/// With the style "cards", each row stands alone on a narrow screen, with its heads as labels.
[[nodiscard]] std::string html_table(const Cells& texts_of_heads, const std::vector<Cells>& rows,
                                     std::string_view style = "cards");

}  // namespace plumbline::evidence
