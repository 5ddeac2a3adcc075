// A note is fields, with its numbers in decimal. One with nothing in it has none.
//
//     Schema version 4    1 if deleted, or else 0; the source's digest; each prompt's name and line
//     Schema version 6    3 if deleted, or else 2; the source's digest; the scanner's edition; the
//                         count of the sketch's lines, and each; the count of former ids, and each
//                         with its text's digest; each prompt's name and line
#include "playground/host/notes.h"

#include <algorithm>

#include "plumbline/internal/text.h"

namespace plumbline::host {

using playground::Note;

std::string join_fields(std::span<const std::string> fields) {
  std::string bytes;
  for (const std::string& field : fields) bytes.append(field) += '\0';
  return bytes;
}

std::vector<std::string> split_fields(std::string_view bytes) {
  std::vector<std::string> fields;
  while (!bytes.empty()) {
    fields.emplace_back(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(bytes.size(), fields.back().size() + 1));
  }
  return fields;
}

std::string spell_note(const Note& note) {
  if (note == Note{}) return {};
  std::vector<std::string> fields = {note.is_deleted ? "3" : "2", note.source,
                                     std::to_string(note.scanner),
                                     std::to_string(note.lines.size())};
  for (const std::uint32_t line : note.lines) fields.push_back(std::to_string(line));
  fields.push_back(std::to_string(note.former.size()));
  for (const auto& [id, text] : note.former) {
    fields.insert(fields.end(), {id, std::to_string(text)});
  }
  for (const Note::Place& place : note.places) {
    fields.insert(fields.end(), {place.name, std::to_string(place.line)});
  }
  return join_fields(fields);
}

/// The checksum is checked only afterwards, so a damaged count must not be trusted.
Note read_note(std::string_view bytes) {
  const auto take = [&] {
    const std::string_view field = bytes.substr(0, bytes.find('\0'));
    bytes.remove_prefix(std::min(bytes.size(), field.size() + 1));
    return field;
  };
  const auto number = [&] { return text::to_count(take()).value_or(0); };
  const std::uint64_t form = number();
  Note note{.source = std::string(take()), .is_deleted = form % 2 == 1};
  if (form >= 2) {
    note.scanner = number();
    for (auto left = number(); left > 0 && !bytes.empty(); --left) {
      note.lines.push_back(static_cast<std::uint32_t>(number()));
    }
    for (auto left = number(); left > 0 && !bytes.empty(); --left) {
      note.former.push_back({std::string(take()), number()});
    }
  }
  while (!bytes.empty()) note.places.push_back({std::string(take()), number()});
  return note;
}

}  // namespace plumbline::host
