#include <algorithm>
#include <map>

#include "lines.h"
#include "looks.h"
#include "plumbline/internal/text.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson {
namespace {

using internal::Option;
using Options = std::span<const Option>;

/// What ends every message about an option line.
std::string listed(Options options) {
  constexpr std::size_t most = 8;
  std::string list = options.empty() ? "it has no options" : "the options are";
  for (const Option& option : options.first(std::min(options.size(), most))) {
    list += (&option == options.data() ? " " : ", ") + text::quote(option.text);
    if (option.starred) list += " (starred)";
  }
  return options.size() > most ? list + " and more" : list;
}

/// LESSON-3 and LESSON-8
Result<> check_fields(Options options) {
  if (options.size() == 4) return {};
  return refuse(Code::FieldCount, "the line has " + std::to_string(options.size() + 1) +
                                      " fields, not a question and four options");
}

/// LESSON-4
Result<> check_stars(Options options) {
  if (std::ranges::count(options, true, &Option::starred) <= 1) return {};
  return refuse(Code::RightAnswerMoved, "more than one option is starred");
}

/// LESSON-5
Result<> check_distinct(Options options) {
  std::map<std::string, std::string_view> seen;
  for (const Option& option : options) {
    const auto [earlier, is_new] =
        seen.emplace(internal::fold(internal::visible(option.text)), option.text);
    if (is_new) continue;
    const std::string why =
        earlier->second == option.text
            ? ""
            : ", since " + internal::unseen_difference(earlier->second, option.text);
    return refuse(Code::DuplicateOption, text::quote(earlier->second) + " and " +
                                             text::quote(option.text) + " are the same option" +
                                             why);
  }
  return {};
}

/// LESSON-3 and LESSON-8
bool may_be_an_option(std::string_view text) {
  return !text.empty() && text::check_plain(text) &&
         text.find_first_of("|\t\r\n") == std::string_view::npos;
}

/// Why the old text may be missing, or empty.
std::string why_missing(Options options, std::string_view old_text, std::string_view new_text) {
  if (old_text.starts_with('*')) return "; leave out the star";
  const auto loose = [](const Option& option) { return internal::loose_form(option.text); };
  const auto near = std::ranges::find(options, internal::loose_form(old_text), loose);
  if (near == options.end() || near->text == new_text) {
    const bool is_there = std::ranges::count(options, new_text, &Option::text) > 0;
    return is_there ? ", but one has the new text; leave this edit out if it was made before" : "";
  }
  return ", but one is " + text::quote(near->text) + ", and " +
         internal::unseen_difference(old_text, near->text) + "; copy the text from the lesson";
}

/// LESSON-3. The index of the option that the edit may change.
Result<std::size_t> check_edit(std::vector<Option> options, std::string_view old_text,
                               std::string_view new_text) {
  if (!may_be_an_option(new_text)) {
    return refuse(Code::BadNewText, "the new text " + text::quote(new_text) +
                                        " is empty, or has a bar, a tab or a line break");
  }
  const auto matches = std::ranges::count(options, old_text, &Option::text);
  if (matches == 0) {
    return refuse(Code::OptionMissing, "no option is " + text::quote(old_text) +
                                           why_missing(options, old_text, new_text));
  }
  if (matches > 1) return refuse(Code::OptionAmbiguous, "several are " + text::quote(old_text));
  if (new_text == old_text) return refuse(Code::NoChange, "the new text is the old one");

  const auto chosen = std::ranges::find(options, old_text, &Option::text);
  chosen->text = new_text;
  Result<> sound = check_fields(options);
  if (sound && new_text.starts_with('*')) {
    sound = refuse(Code::RightAnswerMoved, "new text cannot bring a star");
  }
  if (sound) sound = check_stars(options);
  if (sound) sound = check_distinct(options);
  if (!sound) return std::unexpected(sound.error());
  return chosen - options.begin();
}

/// LESSON-4 and LESSON-7. Changes `line` only if the edit passes. True if it rewords the right
/// option.
Result<bool> apply_edit(std::string& line, const Edit& edit) {
  const auto options = internal::options_of(line, edit.line);
  if (!options) {
    return refuse(Code::NotOptionLine,
                  "it is not an exercise, test or exam, but " + text::quote(internal::trim(line)));
  }
  const std::string_view new_text = internal::trim(edit.new_text);
  const auto index = check_edit(*options, internal::trim(edit.old_text), new_text);
  if (!index) return refuse(index.error().code, index.error().message + "; " + listed(*options));

  const Option& option = (*options)[*index];
  const bool is_right = *index == internal::right_option(*options);
  line.replace(static_cast<std::size_t>(option.text.data() - line.data()), option.text.size(),
               new_text);
  return is_right;
}

/// LESSON-8
Result<> check_line(Options options) {
  if (auto counted = check_fields(options); !counted) return counted;
  if (!std::ranges::all_of(options, may_be_an_option, &Option::text)) {
    return refuse(Code::BadOption, "an option is empty, or has a tab or a CR");
  }
  if (std::ranges::any_of(options, [](const Option& o) { return o.text.starts_with('*'); })) {
    return refuse(Code::RightAnswerMoved, "an option has a second star");
  }
  if (auto starred = check_stars(options); !starred) return starred;
  return check_distinct(options);
}

/// A line that some edit names.
struct Named {
  std::string_view original;  ///< Empty if there is no such line.
  std::string now;
};

/// LESSON-24. Takes the edits back with no checks, since they may have mended the line, and then
/// sees that they pass.
bool line_has_edits(std::vector<Option> options, std::span<const Edit* const> edits) {
  for (std::size_t i = edits.size(); i-- > 0;) {
    const std::string_view old_text = internal::trim(edits[i]->old_text);
    const auto made = std::ranges::find(options, internal::trim(edits[i]->new_text), &Option::text);
    if (made == options.end() || !text::check_plain(old_text) || old_text.starts_with('*') ||
        old_text.find_first_of("|\n") != std::string_view::npos) {
      return false;
    }
    made->text = old_text;
  }
  for (const Edit* edit : edits) {
    const std::string_view new_text = internal::trim(edit->new_text);
    const auto index = check_edit(options, internal::trim(edit->old_text), new_text);
    if (!index) return false;
    options[*index].text = new_text;
  }
  return true;
}

/// LESSON-7 and LESSON-10
std::string splice(std::string_view text, const std::map<std::uint64_t, Named>& named) {
  std::size_t size = text.size();
  for (const auto& [number, line] : named) size += line.now.size() - line.original.size();
  std::string spliced;
  spliced.reserve(size);
  const char* copied = text.data();
  for (const auto& [number, line] : named) {
    spliced.append(copied, line.original.data()).append(line.now);
    copied = line.original.data() + line.original.size();
  }
  spliced.append(copied, text.data() + text.size());
  return spliced;
}

}  // namespace

/// LESSON-6 and LESSON-19
std::expected<Edited, std::vector<Refusal>> apply_edits(std::string_view text,
                                                        std::span<const Edit> edits) {
  // Only these lines are kept, since a table of all of them could be larger than the text.
  std::map<std::uint64_t, Named> named;
  for (const Edit& edit : edits) named[edit.line];
  std::uint64_t count = 0;
  auto next = named.lower_bound(1);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = internal::take_line(rest);
    ++count;
    if (next != named.end() && next->first == count) (next++)->second = {line, std::string(line)};
  }

  const Result<> readable = text::check_plain(text);
  const auto attempt = [&](const Edit& edit) -> Result<bool> {
    if (!readable) return std::unexpected(readable.error());
    if (edit.line == 0 || edit.line > count) return internal::out_of_range(edit.line, count);
    return apply_edit(named[edit.line].now, edit);
  };
  std::vector<Refusal> refusals;
  std::vector<std::size_t> reworded;
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const Result<bool> is_right = attempt(edits[index]);
    if (!is_right) refusals.push_back({index, is_right.error()});
    if (is_right.value_or(false)) reworded.push_back(index);
  }
  if (!refusals.empty()) return std::unexpected(std::move(refusals));
  return Edited{splice(text, named), std::move(reworded)};
}

/// LESSON-24
bool has_edits(std::string_view text, std::span<const Edit> edits) {
  if (!text::check_plain(text)) return false;
  std::map<std::uint64_t, std::vector<const Edit*>> waiting;
  for (const Edit& edit : edits) waiting[edit.line].push_back(&edit);
  std::uint64_t count = 0;
  for (const auto& [number, on_the_line] : waiting) {
    std::string_view line;
    for (; count < number && !text.empty(); ++count) line = internal::take_line(text);
    const auto options = internal::options_of(line, number);
    if (count < number || !options || !line_has_edits(*options, on_the_line)) return false;
  }
  return true;
}

/// LESSON-8
Result<std::vector<Problem>> check(std::string_view text) {
  if (auto readable = text::check_plain(text); !readable) return std::unexpected(readable.error());
  std::vector<Problem> problems;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const auto options = internal::options_of(internal::take_line(text), number);
    if (const Result<> sound = options ? check_line(*options) : Result<>(); !sound) {
      problems.push_back(
          {number, {sound.error().code, sound.error().message + "; " + listed(*options)}});
    }
  }
  return problems;
}

}  // namespace plumbline::lesson
