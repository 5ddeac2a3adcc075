// Internal. What is known of a project's files besides their prompts' texts, which is all that the
// resolver sees. See "Identity in a project" in spec/playground.md.
#pragma once

#include <unordered_map>

#include "likeness.h"
#include "plumbline/playground/state.h"

namespace plumbline::playground {

/// A prompt as the scanner finds it.
struct Literal {
  std::string content;
  /// In bytes, with the quotes and any prefix.
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t line = 1;
  /// What it is bound to, in lower case. It may be empty.
  std::string name{};
  /// What a store of version 2 would hold of it, if anything: that has only named and marked
  /// literals, and joins none.
  std::optional<std::string> narrow_content{};
};

/// About one entry. One that a store of version 2 holds has an empty note.
struct Note {
  struct Place {
    std::string name;
    std::size_t line = 0;
    /// Its text has only been seen as it was typed. This is not stored.
    bool is_typed = false;
    bool operator==(const Place&) const = default;
  };
  /// An id that the entry had, and the `digest_of_text` that it had then.
  struct Former {
    std::string id;
    std::uint64_t text = 0;
    auto operator<=>(const Former&) const = default;
  };

  /// Equal for two sources only if they are the very same.
  std::string source{};
  /// One for each prompt.
  std::vector<Place> places{};
  /// A scan found it gone, and no file took it.
  bool is_deleted = false;
  /// Empty if the source had no prompts.
  Sketch lines{};
  /// The latest to leave comes first.
  std::vector<Former> former{};
  /// The edition of the scanner that finds just the entry's prompts in that source, or else 0.
  std::uint64_t scanner = 0;

  /// Whether its prompts are only those of `Literal::narrow_content`, and have no places.
  [[nodiscard]] bool is_narrow() const { return source.empty(); }
  bool operator==(const Note&) const = default;
};

using Notes = std::unordered_map<Slot, Note>;

[[nodiscard]] inline const Note& note_of(const Notes& notes, Slot slot) {
  static const Note empty;
  const auto found = notes.find(slot);
  return found == notes.end() ? empty : found->second;
}

/// A source as it is now.
struct Scanned {
  std::string path;
  std::string digest;
  std::vector<Literal> literals;
  Sketch lines{};
  std::uint64_t scanner = 0;
  /// It is an editor's buffer, at a keystroke.
  bool is_typed = false;

  /// Of an entry that has no past.
  [[nodiscard]] Note note() const {
    Note note{.source = digest, .lines = lines, .scanner = scanner};
    for (const Literal& literal : literals) note.places.push_back({literal.name, literal.line});
    return note;
  }
};

}  // namespace plumbline::playground
