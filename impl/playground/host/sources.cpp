#include "playground/host/sources.h"

#include <sys/stat.h>

#include "os/file.h"
#include "playground/host/scanner.h"

namespace plumbline::host {
namespace {

using playground::Scanned;

/// Nothing if that is not known. An entry that is newer than its file is of an editor's buffer.
std::optional<std::set<std::uint64_t>> texts_on_disk(const playground::File& entry,
                                                     std::span<const std::string> own_words) {
  struct stat status{};
  // A file's clock may be one tick of 10 ms behind.
  if (::stat(entry.path.c_str(), &status) != 0 ||
      std::cmp_less((status.st_ctim.tv_sec * 1'000) + (status.st_ctim.tv_nsec / 1'000'000) + 10,
                    entry.updated_at)) {
    return std::nullopt;
  }
  const auto text = os::read_file(entry.path, max_source_bytes);
  const auto found = text ? find_prompts(entry.path, *text, {own_words, entry.prompts})
                          : std::unexpected(text.error());
  if (!found) return std::nullopt;
  std::set<std::uint64_t> texts;
  for (const Literal& literal : *found) texts.insert(playground::digest_of_text(literal.content));
  return texts;
}

}  // namespace

Result<Scanned> scan_text(const std::string& path, std::string_view text,
                          const playground::Map& map, std::span<const std::string> own_words) {
  ScanRules rules{own_words};
  if (const auto slot = map.find(path)) rules.earlier = map.files().at(*slot).prompts;
  auto literals = find_prompts(path, text, rules);
  if (!literals) return std::unexpected(literals.error());
  playground::Sketch lines = playground::sketch_of(literals->empty() ? "" : text);
  return Scanned{path, digest_of_source(text, own_words), std::move(*literals), std::move(lines),
                 scanner_edition};
}

/// PLAYGROUND-19 and PLAYGROUND-23
Result<Scanned> scan_file(const std::string& path, const Memory& memory) {
  const os::Path file = path;
  const auto text = is_scannable(file) ? os::read_file(file, max_source_bytes) : "";
  if (!text) return std::unexpected(text.error());
  const auto slot = memory.map.find(path);
  const playground::Note& note = note_of(memory.notes, slot.value_or(playground::Slot{}));
  if (!slot || note.scanner != scanner_edition ||
      note.source != digest_of_source(*text, memory.words)) {
    return scan_text(path, *text, memory.map, memory.words);
  }
  Scanned same{path, note.source, {}, note.lines, note.scanner};
  for (const playground::Prompt& prompt : memory.map.files().at(*slot).prompts) {
    const playground::Note::Place& place = note.places.at(same.literals.size());
    same.literals.push_back({prompt.content, 0, 0, place.line, place.name});
  }
  return same;
}

/// PLAYGROUND-30. An entry's path had no link in it when it was stored.
bool is_gone(const std::string& path) {
  std::error_code error;
  const os::Path real = std::filesystem::canonical(path, error);
  if (!error) return real != path;
  return error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
}

/// PLAYGROUND-29
playground::Disk real_disk(std::span<const std::string> own_words) {
  using Read = std::map<std::string, std::optional<std::set<std::uint64_t>>>;
  return {is_gone, [own_words, read = Read()](const playground::File& entry,
                                              std::string_view content) mutable {
            const auto [texts, is_new] = read.try_emplace(entry.path);
            if (is_new) texts->second = texts_on_disk(entry, own_words);
            return texts->second && !texts->second->contains(playground::digest_of_text(content));
          }};
}

}  // namespace plumbline::host
