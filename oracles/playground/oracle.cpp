#include "playground/oracle.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

/// Each overload of `simpler` lists the simpler forms of a value, the boldest first.
std::vector<std::string> simpler(const std::string& text);
std::vector<Found> simpler(const Found& found);
std::vector<NamedText> simpler(const NamedText& prompt);
std::vector<ProjectFile> simpler(const ProjectFile& file);

std::vector<std::uint32_t> simpler(std::uint32_t number) {
  if (number == 0) return {};
  return {0, number / 2};
}

template <class Item>
std::vector<std::vector<Item>> simpler(const std::vector<Item>& list) {
  std::vector<std::vector<Item>> forms;
  for (std::size_t index = 0; index < list.size(); ++index) {
    auto& form = forms.emplace_back(list);
    form.erase(form.begin() + static_cast<std::ptrdiff_t>(index));
  }
  for (std::size_t index = 0; index < list.size(); ++index) {
    for (Item& item : simpler(list[index])) forms.emplace_back(list)[index] = std::move(item);
  }
  return forms;
}

/// Adds copies of `whole` in which one field is simpler.
template <class Whole, class Part>
void vary(const Whole& whole, Part Whole::* field, std::vector<Whole>& forms) {
  for (Part& part : simpler(whole.*field)) forms.emplace_back(whole).*field = std::move(part);
}

/// Drops blocks of code points, each size half the last, and none so small that there are more
/// than a few dozen forms.
std::vector<std::string> simpler(const std::string& text) {
  const std::u32string points = decode(text);
  std::vector<std::string> forms;
  for (std::size_t length = points.size(); length > points.size() / 16; length /= 2) {
    for (std::size_t start = 0; start < points.size(); start += length) {
      forms.push_back(encode(std::u32string(points).erase(start, length)));
    }
  }
  return forms;
}

std::vector<Found> simpler(const Found& found) {
  std::vector<Found> forms;
  vary(found, &Found::content, forms);
  return forms;
}

std::vector<Match> simpler(const Match& lists) {
  std::vector<Match> forms;
  vary(lists, &Match::old_texts, forms);
  vary(lists, &Match::new_texts, forms);
  return forms;
}

std::vector<Preview> simpler(const Preview& text) {
  std::vector<Preview> forms;
  vary(text, &Preview::content, forms);
  return forms;
}

std::vector<Event> simpler(const Event& event) {
  std::vector<Event> forms;
  for (const std::string& path : event.gone) std::erase(forms.emplace_back(event).gone, path);
  if (event.source) {
    std::vector<Source> sources;
    vary(*event.source, &Source::prompts, sources);
    vary(*event.source, &Source::cursor, sources);
    for (Source& source : sources) forms.emplace_back(event).source = std::move(source);
  }
  vary(event, &Event::now, forms);
  return forms;
}

std::vector<NamedText> simpler(const NamedText& prompt) {
  std::vector<NamedText> forms;
  if (!prompt.name.empty()) forms.emplace_back(prompt).name.clear();
  vary(prompt, &NamedText::content, forms);
  return forms;
}

/// Leaves the path alone, so that paths stay distinct. Only which lines are equal matters, so lines
/// are dropped and never shortened.
std::vector<ProjectFile> simpler(const ProjectFile& file) {
  std::vector<ProjectFile> forms;
  if (file.unread) forms.emplace_back(file).unread = false;
  for (const std::string& line : file.lines) std::erase(forms.emplace_back(file).lines, line);
  vary(file, &ProjectFile::prompts, forms);
  return forms;
}

std::vector<Project> simpler(const Project& project) {
  std::vector<Project> forms;
  vary(project, &Project::files, forms);
  if (project.typed) forms.emplace_back(project).typed = false;
  if (project.marks) forms.emplace_back(project).marks = false;
  return forms;
}

std::vector<Restart> simpler(Restart /*restart*/) { return {}; }
std::vector<Show> simpler(Show /*show*/) { return {}; }

}  // namespace
}  // namespace plumbline::oracles::playground

namespace plumbline::oracles {

Case<Playground> Playground::simplify(const Component::Operation& operation) {
  return std::visit(
      [](const auto& alternative) {
        const auto forms = playground::simpler(alternative);
        return Case<Playground>(forms.begin(), forms.end());
      },
      operation);
}

std::span<const std::string_view> Playground::classes() {
  // Each is in at least 1.5% of cases made from up to 600 random bytes.
  static constexpr auto names = std::to_array<std::string_view>({
      "a later prompt is closer",
      "a prompt leaves",
      "active file edited, unresolved",
      "active file follows a rename",
      "active-change, not pinned",
      "active-change, pinned",
      "broken source, not pinned",
      "broken source, pinned",
      "choice over a pin",
      "copy",
      "cursor at a span's end",
      "cursor at a span's start",
      "cursor outside every span",
      "cursor-update for another path",
      "cursor-update, not pinned",
      "cursor-update, pinned",
      "displaced entry",
      "distance past 128 code points",
      "distance past 64 code points",
      "duplicates",
      "edit ignored",
      "entry shown without prompts",
      "entry shown without spans",
      "file unchanged",
      "file-save, not pinned",
      "file-save, pinned",
      "file-update, not pinned",
      "file-update, pinned",
      "gone entry and file both empty",
      "gone entry scores 0.4",
      "gone entry scores below 0.4",
      "identical text",
      "long pair one edit past 0.6",
      "new file",
      "new file without prompts",
      "no active file, not pinned",
      "no active file, pinned",
      "nothing shown",
      "pin cleared",
      "pin follows a rename",
      "pin, not pinned",
      "pin, pinned",
      "pinned entry displaced",
      "preview cut between clusters",
      "preview cut inside a cluster",
      "preview of 160",
      "preview of 161",
      "preview of several lines",
      "prompt-change, not pinned",
      "prompt-change, pinned",
      "prompts reordered",
      "ratio of 0.6",
      "ratio one edit past 0.6",
      "reason content",
      "reason cursor",
      "reason distance",
      "reason new",
      "reason pinned",
      "reference not valid",
      "rename",
      "request-state, not pinned",
      "request-state, pinned",
      "restart with a pin",
      "restart without a pin",
      "same normal form",
      "same path beats a better score",
      "same path kept below 0.4",
      "same path loses with 0.4 or more",
      "same path scores 0.6",
      "same pin again",
      "spans outlive a broken source",
      "tie between gone entries",
      "tie between new prompts",
      "tie between old prompts",
      "tie with the same path",
      "time goes back",
      "unpin, not pinned",
      "unpin, pinned",
  });
  return names;
}

}  // namespace plumbline::oracles
