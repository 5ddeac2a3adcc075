#include "flow/cli/name_warnings.h"

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <map>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

#include "base/first_few.h"
#include "flow/host/commands_in_listing.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

/// What is seen of a name: its compatibility form, without spaces or invisible characters.
std::string appearance_of(const std::string& name) {
  // Normalising a long run of accents takes quadratic time, and no one reads this far.
  constexpr std::size_t longest_compared = 1024;
  utf8proc_uint8_t* mapped = nullptr;
  constexpr unsigned options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                               UTF8PROC_IGNORE | UTF8PROC_NLF2LF | UTF8PROC_LUMP;
  if (name.size() <= longest_compared &&
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str()), 0, &mapped,
                   static_cast<utf8proc_option_t>(options)) >= 0) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    std::string seen = reinterpret_cast<const char*>(mapped);
    std::erase_if(seen, [](char c) { return c == ' ' || c == '\n'; });
    return seen;
  }
  return name;
}

/// With all but ASCII spelt out, so that the difference can be seen.
std::string spelt_out(std::string_view name) {
  std::string spelt;
  while (!name.empty()) {
    const auto [code_point, bytes] = text::first_or_stray(name);
    spelt +=
        bytes == 1 ? std::string{name[0]} : fmt::format("<U+{:04X}>", std::uint32_t{code_point});
    name.remove_prefix(bytes);
  }
  return text::quote(spelt, 200);
}

/// FLOW-30
void find_look_alikes(std::string_view kind, const std::vector<std::string>& names,
                      std::vector<std::string>& warnings) {
  std::map<std::string, std::string_view> by_appearance;
  for (const std::string& name : names) {
    const auto [earlier, is_new] = by_appearance.emplace(appearance_of(name), name);
    if (is_new) continue;
    warnings.push_back(fmt::format("the {} {} and {} look the same, but are two", kind,
                                   spelt_out(earlier->second), spelt_out(name)));
  }
}

/// FLOW-30
void find_unset(const flow::Listing& listing, const std::vector<std::string>& given,
                std::vector<std::string>& warnings) {
  std::bitset<256> is_read;
  std::bitset<256> is_set;
  for (const flow::Body& body : listing.program) {
    for (const auto& [opcode, immediates] : body) {
      if (opcode == flow::Opcode::VarGet) is_read.set(immediates[0]);
      if (opcode == flow::Opcode::VarSet || opcode == flow::Opcode::VarChange) {
        is_set.set(immediates[0]);
      }
    }
  }
  for (std::size_t i = 0; i < listing.variables.size(); ++i) {
    const std::string& name = listing.variables[i];
    if (!is_read[i] || is_set[i] || std::ranges::count(given, name) > 0) continue;
    warnings.push_back("the variable " + text::quote(name) +
                       " is read but never set, so it is 0 unless --set gives it");
  }
}

}  // namespace

/// FLOW-30
std::vector<std::string> name_warnings(const flow::Listing& listing,
                                       const std::vector<std::string>& given) {
  std::vector<std::string> warnings;
  find_look_alikes("labels", listing.labels, warnings);
  find_look_alikes("variables", listing.variables, warnings);
  find_unset(listing, given, warnings);
  for (const std::string& variable : listing.variables) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    if (listing.texts.empty() || std::ranges::all_of(variable, is_ascii)) continue;
    warnings.push_back("no command can read the variable " + text::quote(variable) +
                       ", since sh takes only ASCII names");
  }
  return warnings;
}

/// CLI-7 and FLOW-30
std::vector<std::string> check_warnings(const flow::Listing& listing) {
  std::vector<std::string> warnings = name_warnings(listing, {});
  const auto reached = host::reached_bodies(listing.program);
  for (std::size_t body = 0; body < listing.labels.size(); ++body) {
    if (reached[body]) continue;
    warnings.push_back("no call reaches the body " + text::quote(listing.labels[body]) +
                       ", so it never runs");
  }
  const auto unset = host::unset_in_commands(listing, {});
  for (const auto& mention : std::span(unset).first(std::min(unset.size(), max_listed))) {
    warnings.push_back(mention.describe());
  }
  if (unset.size() > max_listed) {
    warnings.push_back(fmt::format("commands read {} more variables that are never set",
                                   unset.size() - max_listed));
  }
  return warnings;
}

}  // namespace plumbline::cli
