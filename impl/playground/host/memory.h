// Internal. All that `scan` and `serve` remember: the core's map and pin, and their own notes.
#pragma once

#include <unordered_map>

#include "playground/host/scanner.h"
#include "plumbline/playground/state.h"

namespace plumbline::host {

/// About one entry. One that a store of version 2 holds has an empty note.
struct Note {
  struct Place {
    std::string name;
    std::size_t line = 0;
    bool operator==(const Place&) const = default;
  };

  /// The `digest_of_source` of the text that its prompts were found in.
  std::string source{};
  /// One for each prompt.
  std::vector<Place> places{};
  /// A scan found it gone, and no file took it.
  bool is_deleted = false;

  /// Whether its prompts are only those of `Literal::narrow_content`, and have no places.
  [[nodiscard]] bool is_narrow() const { return source.empty(); }
  bool operator==(const Note&) const = default;
};

using Notes = std::unordered_map<playground::Slot, Note>;

[[nodiscard]] inline const Note& note_of(const Notes& notes, playground::Slot slot) {
  static const Note empty;
  const auto found = notes.find(slot);
  return found == notes.end() ? empty : found->second;
}

struct Memory {
  playground::Map map;
  std::optional<playground::Reference> pin;
  Notes notes;
};

/// A source as it is now.
struct Scanned {
  std::string path;
  std::string digest;
  std::vector<Literal> literals;

  [[nodiscard]] Note note() const {
    Note note{digest};
    for (const Literal& literal : literals) note.places.push_back({literal.name, literal.line});
    return note;
  }
};

}  // namespace plumbline::host
