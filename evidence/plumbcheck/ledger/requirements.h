// The numbered requirements, read from the pages of spec/.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace plumbline::evidence {

/// A heading such as "### FLOW-14 Repeat", and what follows it up to the next heading.
struct Requirement {
  std::string id;
  std::string component;
  unsigned number = 0;
  std::string title{};
  std::string text{};
  /// Of the words alone, so that rewrapping a paragraph makes no evidence stale.
  std::string digest{};
  /// Its text starts with "*Convention.*", which is no part of the digest. Any other is a promise.
  bool is_convention = false;
  /// The name of its page in spec/, and the line of its heading.
  std::string page{};
  std::uint32_t line = 0;
};

using Requirements = std::vector<Requirement>;

[[nodiscard]] Requirements parse_requirements(std::string_view page);

/// From every page in the folder, by component and number. An id used twice is `Syntax`.
/// With a `component`, they all belong to that.
[[nodiscard]] Result<Requirements> read_requirements(const os::Path& spec,
                                                     const std::string& component = {});

/// Null if there is none.
[[nodiscard]] const Requirement* find(const Requirements& requirements, std::string_view id);

}  // namespace plumbline::evidence
