// Every form offered has fewer bytes or items, or the same with a smaller number.
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "lesson/lines.h"
#include "lesson/oracle.h"

namespace plumbline::oracles {
namespace lesson {
namespace {

using namespace cases::lesson;

template <class Item>
std::vector<Item> without(std::vector<Item> items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  return items;
}

std::string without_line(const std::string& text, std::size_t index) {
  return join(without(split_lines(text), index));
}

/// The number that a line has once the line at `index` has gone.
std::uint64_t renumbered(std::uint64_t line, std::size_t index) {
  return line > index + 1 ? line - 1 : line;
}

/// `text` without each of its characters in turn.
std::vector<std::string> shorter(const std::string& text) {
  std::vector<std::string> forms;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    ++end;
    while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) ++end;
    forms.push_back(text.substr(0, start) + text.substr(end));
  }
  return forms;
}

std::vector<std::uint64_t> smaller(std::uint64_t number) {
  if (number == 0) return {};
  return {number / 2, number - 1};
}

/// Offers `draft` with each of `values` in turn in `part`, which is one of its members.
template <class Op, class Part>
void vary(std::vector<Operation>& forms, const Op& draft, Part& part,
          const std::vector<Part>& values) {
  const Part original = part;
  for (const Part& value : values) {
    part = value;
    forms.emplace_back(draft);
  }
  part = original;
}

std::vector<Operation> simpler(Edit edit) {
  std::vector<Operation> forms;
  forms.reserve(edit.edits.size());
  for (std::size_t i = 0; i < edit.edits.size(); ++i) {
    forms.emplace_back(Edit{edit.text, without(edit.edits, i)});
  }
  for (std::size_t i = split_lines(edit.text).size(); i-- > 0;) {
    Edit form{without_line(edit.text, i), edit.edits};
    for (Replacement& each : form.edits) each.line = renumbered(each.line, i);
    forms.emplace_back(form);
  }
  vary(forms, edit, edit.text, shorter(edit.text));
  for (Replacement& each : edit.edits) {
    vary(forms, edit, each.line, smaller(each.line));
    vary(forms, edit, each.old_text, shorter(each.old_text));
    vary(forms, edit, each.new_text, shorter(each.new_text));
  }
  return forms;
}

std::vector<Operation> simpler(Restore restore) {
  std::vector<Operation> forms;
  forms.reserve(restore.ranges.size());
  for (std::size_t i = 0; i < restore.ranges.size(); ++i) {
    forms.emplace_back(
        Restore{restore.copy, restore.text, without(restore.ranges, i), restore.force});
  }
  const std::size_t copy_lines = split_lines(restore.copy).size();
  const std::size_t text_lines = split_lines(restore.text).size();
  for (std::size_t i = 0; i < copy_lines && i < text_lines; ++i) {
    Restore form{without_line(restore.copy, i), without_line(restore.text, i), restore.ranges,
                 restore.force};
    for (Range& range : form.ranges) {
      range = {renumbered(range.first, i), renumbered(range.last, i)};
    }
    forms.emplace_back(form);
  }
  vary(forms, restore, restore.copy, shorter(restore.copy));
  vary(forms, restore, restore.text, shorter(restore.text));
  for (Range& range : restore.ranges) {
    vary(forms, restore, range.first, smaller(range.first));
    vary(forms, restore, range.last, smaller(range.last));
  }
  return forms;
}

std::vector<Operation> simpler(Check check) {
  std::vector<Operation> forms;
  for (std::size_t i = split_lines(check.text).size(); i-- > 0;) {
    forms.emplace_back(Check{without_line(check.text, i)});
  }
  vary(forms, check, check.text, shorter(check.text));
  return forms;
}

}  // namespace
}  // namespace lesson

std::vector<lesson::Operation> Lesson::simplify(const lesson::Operation& operation) {
  return std::visit([](const auto& each) { return lesson::simpler(each); }, operation);
}

}  // namespace plumbline::oracles
