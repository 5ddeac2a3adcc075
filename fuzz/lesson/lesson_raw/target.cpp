// Any bytes as a lesson, with edits that are aimed at its options, against the model.
//
// An input is a lesson and then, for each edit, a line, an old text and a new one, split by 0x01. A
// line is given by its part's length.
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"
#include "support/mutator.h"

using namespace plumbline;
using cases::lesson::Edit;
using cases::lesson::Replacement;
using support::Mutator;

namespace {

Edit edit_in(std::string_view input) {
  const auto parts = support::split(input, '\1');
  Edit edit{std::string(parts[0]), {}};
  for (std::size_t i = 1; i + 2 < parts.size(); i += 3) {
    edit.edits.push_back({parts[i].size(), std::string(parts[i + 1]), std::string(parts[i + 2])});
  }
  return edit;
}

/// At some field of a line with bars. The new text is another field, or this one changed.
Replacement aimed(Mutator& mutator, std::string_view lesson) {
  const auto lines = support::split(lesson, '\n');
  std::size_t line = mutator.below(lines.size());
  for (std::size_t left = lines.size(); left > 0 && !lines[line].contains('|'); --left) {
    line = (line + 1) % lines.size();
  }
  const auto fields = support::split(lines[line].substr(lines[line].find('|') + 1), '|');
  const auto some_text = [&] {
    const std::string_view field = mutator.pick(fields);
    return std::string(field.substr(std::min(field.find_first_not_of(" *"), field.size())));
  };
  Replacement edit{line + 1, some_text(), some_text()};
  if (!mutator.one_in(4)) edit.new_text += static_cast<char>('A' + mutator.below(26));
  if (mutator.one_in(4)) Mutator::change(edit.new_text);
  return edit;
}

void change_edit(Mutator& mutator, std::string& input) {
  Edit edit = edit_in(input);
  const std::size_t kind = mutator.below(8);
  // A lesson with a bad byte anywhere refuses every edit, so those are mended as often as made.
  if (kind == 0 || kind > 5) {
    edit.text.resize(std::min(text::valid_length(edit.text), edit.text.find('\0')));
    edit.text.insert(0, "test: Which? | a | *b | c | d\n");
  }
  if (kind == 1 || kind == 2) {
    mutator.change(edit.text, '\n', [&](std::string& line) {
      mutator.change(line, '|', [](std::string& field) { Mutator::change(field); });
    });
  }
  // Earlier edits would seldom fit a lesson that has changed.
  if (kind != 3 && kind != 4) edit.edits.clear();
  mutator.change(edit.edits, [&](Replacement& one) { one = aimed(mutator, edit.text); });
  input = edit.text;
  for (const auto& [line, old_text, new_text] : edit.edits) {
    input.append("\1").append(line, '#').append("\1").append(old_text).append("\1") += new_text;
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return Mutator::run(data, size, most, seed, change_edit);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("lesson");
  const Edit edit = edit_in(support::as_text(data, size));
  campaign.compare<oracles::Lesson, protocol::Lesson>({edit, cases::lesson::Check{edit.text}});
  if (!edit.edits.empty() &&
      std::holds_alternative<cases::lesson::Edited>(protocol::Lesson().apply(edit))) {
    campaign.reach("its edits apply");
  }
  return 0;
}
