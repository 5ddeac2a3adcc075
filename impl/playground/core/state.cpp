#include "plumbline/playground/state.h"

#include <algorithm>

#include <utf8proc.h>

#include "plumbline/internal/text.h"
#include "whitespace.h"

namespace plumbline::playground {
namespace {

constexpr std::size_t preview_characters = 160;

const Prompt* find_prompt(const File& file, const std::string& id) {
  const auto found = std::ranges::find(file.prompts, id, &Prompt::id);
  return found == file.prompts.end() ? nullptr : &*found;
}

/// PLAYGROUND-11
const Prompt* under_cursor(const File& file, const Focus& focus) {
  for (const auto& [id, start, end] : focus.spans) {
    if (focus.cursor < start || focus.cursor > end) continue;
    if (const Prompt* prompt = find_prompt(file, id)) return prompt;
  }
  return file.prompts.empty() ? nullptr : file.prompts.data();
}

}  // namespace

/// PLAYGROUND-10
std::string preview(std::string_view content) {
  content = text::trim(content, is_whitespace);
  const auto line = text::trim(content.substr(0, content.find_first_of("\r\n")), is_whitespace);
  std::size_t cut = 0;
  utf8proc_int32_t previous = '\n';  // Which never joins what follows it.
  utf8proc_int32_t state = 0;
  for (std::size_t at = 0, count = 0; at < line.size(); ++count) {
    if (count == preview_characters) return std::string(line.substr(0, cut)) + "…";
    const auto [character, bytes] = text::first_or_stray(line.substr(at));
    auto next = static_cast<utf8proc_int32_t>(character);
    // Unicode 15.1 joins some Indic letters to those before them. To 15.0 they are as any letter.
    if (utf8proc_get_property(next)->boundclass == UTF8PROC_BOUNDCLASS_OTHER) next = 'a';
    if (utf8proc_grapheme_break_stateful(previous, next, &state)) cut = at;
    previous = next;
    at += bytes;
  }
  return std::string(line);
}

/// PLAYGROUND-11
std::optional<Slot> find_reference(const Map& map, const std::optional<Reference>& reference) {
  if (!reference) return std::nullopt;
  for (const auto& [slot, file] : map.files()) {
    if (file.id == reference->file_id && find_prompt(file, reference->prompt_id)) return slot;
  }
  return std::nullopt;
}

/// PLAYGROUND-11
State resolve_state(const Map& map, const Focus& focus) {
  State state;
  if (find_reference(map, focus.pin)) state.pin = focus.pin;
  const auto wanted = find_reference(map, focus.choice) ? focus.choice : state.pin;
  auto slot = find_reference(map, wanted);
  if (!slot && focus.active_path) slot = map.find(*focus.active_path);
  if (!slot) return state;

  const File& file = map.files().at(*slot);
  state.file = {file.id, file.path, file.updated_at};
  for (const Prompt& prompt : file.prompts) {
    state.prompts.push_back({{file.id, prompt.id}, preview(prompt.content)});
  }
  if (const Prompt* prompt =
          wanted ? find_prompt(file, wanted->prompt_id) : under_cursor(file, focus)) {
    using enum State::Selected::Reason;
    const Reference reference{file.id, prompt->id};
    state.prompt = {reference, prompt->content, reference == state.pin ? Pinned : Cursor};
  }
  return state;
}

}  // namespace plumbline::playground
