#include "plumbcheck/report/html.h"

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view style_sheet = R"(<style>
:root { color-scheme: light dark; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: auto; padding: .8rem 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.4rem; margin: .3rem 0 .5rem; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin: 1.2rem 0 .4rem; } h3 { font-size: 1rem; margin: 1rem 0 .3rem; }
p, ul { margin: .4rem 0; } ul { padding-left: 1.2rem; } .small { font-size: .85em; opacity: .8; }
nav { display: flex; align-items: baseline; flex-wrap: wrap; gap: .1rem .9rem; } nav a { padding: .15rem 0; overflow-wrap: anywhere; }
.verdict { font-size: 1.15rem; font-weight: 600; padding: .4rem .8rem; border-radius: .3rem; }
.pass { background: #2a94; } .fail, .error { background: #e334; } .incomplete, .not-run, .caveat { background: #eb04; }
span[class], p.caveat { padding: .1rem .3rem; border-radius: .2rem; }
td > span { display: inline-block; min-width: max-content; }
.wide, .prose table { display: block; overflow-x: auto; } .prose { max-width: 52rem; }
table { border-collapse: collapse; width: 100%; font-size: .92em; }
th, td { border-bottom: 1px solid #8884; padding: .25rem .5rem; text-align: left; vertical-align: top; }
.wide td, .wide th, .narrow code { white-space: pre-line; } tbody th { font-weight: normal; }
.brief td:not(:nth-child(2)), .brief thead th { white-space: nowrap; }
.narrow { table-layout: fixed; } .narrow td, .long, li { overflow-wrap: anywhere; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .5rem; margin: .3rem 0; font-size: .82rem; }
.code { padding: .3rem 0; } .code > * { display: block; padding-left: 7ch; text-indent: -7ch; font-weight: normal; color: inherit; }
.code a { display: inline-block; width: 5ch; margin-right: 2ch; text-indent: 0; text-align: right; color: #888; text-decoration: none; }
.code mark { background: #eb04; } .code strong { background: #48f3; }
:target { outline: 2px solid #48f; scroll-margin-top: 5rem; }
@media (min-width: 45rem) { .figures th:first-child { width: 38%; } .figures td:nth-child(3) { width: 24%; } .figures td:last-child { width: 160px; } }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 45%), 1fr)); gap: .8rem; }
figure { margin: 0; align-self: end; } figcaption { font-size: .8rem; } svg text { font-size: 11px; fill: currentColor; }
polyline, path { fill: none; } .axes { stroke: #888; } .data { stroke: #38d; stroke-width: 2; }
.guide { stroke: #888; stroke-dasharray: 3; } rect { fill: #38d; } rect.peer { fill: #888; } .target { stroke: #e33; stroke-width: 2; }
@media (max-width: 45rem) {
  body { font-size: 14px; padding: .6rem; } h1 { font-size: 1.15rem; } td > span { min-width: 0; } pre { font-size: .7rem; } .cards thead { display: none; }
  .cards, .cards tbody { display: block; }
  .cards tr { display: flex; flex-wrap: wrap; gap: .1rem .9rem; padding: .4rem 0; border-bottom: 1px solid #8884; }
  .cards th, .cards td { border: 0; padding: 0; overflow-wrap: anywhere; } .cards th { width: 100%; font-weight: 600; }
  .brief td:not(:nth-child(2)) { white-space: normal; } .cards td:empty { display: none; } .cards td::before { content: attr(data-head) ": "; opacity: .7; }
}
</style>
)";

}  // namespace

/// EVIDENCE-8
std::string escape_markup(std::string_view raw) {
  std::string safe;
  for (const char c : text::printable(raw)) {
    if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
      safe += fmt::format("&#{};", int{c});
      continue;
    }
    safe += c;
    // XML has no way to hold U+FFFE or U+FFFF.
    if (c == '\xBE' || c == '\xBF') {
      if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
    }
  }
  return safe;
}

std::string html_page(std::string_view text_of_title, std::string_view navigation,
                      std::string_view body) {
  return fmt::format("{0}{1}<title>{2}</title>\n<nav>{3}</nav>\n<h1>{2}</h1>\n{4}</html>\n",
                     start_of_a_page, style_sheet, escape_markup(text_of_title), navigation, body);
}

std::string element(std::string_view tag, std::string_view text, std::string_view style) {
  const std::string attribute = style.empty() ? "" : fmt::format(R"( class="{}")", style);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, escape_markup(text));
}

std::string html_link(std::string_view address, std::string_view text) {
  return fmt::format(R"(<a href="{}">{}</a>)", address, escape_markup(text));
}

std::string html_list(const std::vector<std::string>& texts) {
  std::string html = "<ul>\n";
  for (const std::string& text : texts) html += element("li", text) + "\n";
  return html + "</ul>\n";
}

std::string html_table(const Cells& texts_of_heads, const std::vector<Cells>& rows,
                       std::string_view style) {
  std::string html = fmt::format(R"(<div class="wide"><table class="{}"><thead><tr>)", style);
  Cells starts;
  for (const std::string& text : texts_of_heads) {
    html += element("th", text);
    starts.push_back(starts.empty() ? "<th>" : "<td data-head=\"" + escape_markup(text) + "\">");
  }
  html += "</tr></thead><tbody>\n";
  for (const Cells& row : rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) html += starts.at(i) + row[i];
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

}  // namespace plumbline::evidence
