#include "playground/wire/reference.h"

#include <algorithm>

#include "wire/convert.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::playground;
using namespace playground;

std::uint32_t narrow(std::size_t number) { return static_cast<std::uint32_t>(number); }
wire::Reference to_wire(const Reference& reference) {
  return {reference.file_id, reference.prompt_id};
}

std::optional<wire::Reference> to_wire(const std::optional<Reference>& reference) {
  return reference ? std::optional(to_wire(*reference)) : std::nullopt;
}

wire::Matched match(const wire::Match& operation) {
  constexpr std::array passes = {match_by_content, match_by_distance, match_prompts};
  const std::vector<std::string_view> olds(operation.old_texts.begin(), operation.old_texts.end());
  const std::vector<std::string_view> news(operation.new_texts.begin(), operation.new_texts.end());
  const Matches matches = passes[static_cast<std::size_t>(operation.by)](olds, news);
  const auto pairing = [](const Match& m) {
    return wire::Pairing{static_cast<wire::Pairing::Reason>(m.reason), narrow(m.old_index),
                         narrow(m.distance), narrow(m.length)};
  };
  const Score scored = score(olds.size(), matches);
  return {convert(matches, pairing), narrow(scored.matched), narrow(scored.out_of)};
}

wire::Shown show(const Manager& manager) {
  wire::Shown shown{manager.map().updated_at, {}, to_wire(manager.pin())};
  for (const auto& [slot, file] : manager.map().files()) {
    shown.files.push_back(
        {{file.id, file.path, file.updated_at}, convert(file.prompts, [](const Prompt& p) {
           return wire::ShownPrompt{p.id, p.content, p.updated_at};
         })});
  }
  return shown;
}

Scanned scanned(const wire::ProjectFile& given, bool is_typed) {
  std::string source;
  for (const std::string& line : given.lines) source.append(line) += '\n';
  Scanned file{given.path, '=' + source, {}, sketch_of(given.prompts.empty() ? "" : source),
               1,          is_typed};
  for (const auto& [name, content] : given.prompts) {
    file.literals.push_back({.content = content, .name = name});
  }
  return file;
}

}  // namespace

wire::State show(const State& state) {
  wire::State shown{.pin = to_wire(state.pin)};
  if (const auto& file = state.file) shown.file = {file->id, file->path, file->updated_at};
  if (const auto& prompt = state.prompt) {
    shown.prompt = {to_wire(prompt->reference), prompt->content,
                    static_cast<wire::Selected::Reason>(prompt->reason)};
  }
  shown.prompts = convert(state.prompts, [](const State::Listed& listed) {
    return wire::Listed{to_wire(listed.reference), listed.preview};
  });
  return shown;
}

Event Playground::translate(const wire::Event& event) {
  using Type = wire::Event::Type;
  if (const auto& given = event.reference) {
    const Reference reference{given->file_id, given->prompt_id};
    return event.type == Type::Pin ? Event(event::Pin{reference}) : event::PromptChange{reference};
  }
  if (event.type == Type::RequestState) return event::RequestState{};
  if (event.type == Type::Unpin) return event::Unpin{};
  if (!event.source) return event::ActiveChange{};
  const Source source{event.source->path, std::to_string(sources_.size()), event.source->cursor};
  sources_.push_back(*event.source);
  if (event.type == Type::CursorUpdate) return event::CursorUpdate{source.path, source.cursor};
  return event.type == Type::ActiveChange ? Event(event::ActiveChange{source})
                                          : event::FileUpdate{source};
}

wire::Reacted Playground::react(const wire::Event& event) {
  const auto scan = [&](const Source& source) -> std::optional<std::vector<Found>> {
    const wire::Source& given = sources_[std::stoul(source.text)];
    if (given.broken) return std::nullopt;
    return convert(given.prompts,
                   [](const wire::Found& f) { return Found{f.content, f.start, f.end}; });
  };
  const Reaction reaction = manager_.handle(
      translate(event),
      {event.now, [&] { return "id" + std::to_string(++ids_made_); }, scan,
       [&](const std::string& path) { return std::ranges::count(event.gone, path) > 0; }});
  const Map& map = manager_.map();
  for (const Slot slot : reaction.changed) {
    if (map.files().contains(slot)) stored_map_.put(slot, map.files().at(slot));
    stored_map_.updated_at = map.updated_at;
  }
  if (reaction.pin_changed) stored_pin_ = manager_.pin();
  return {reaction.state ? std::optional(protocol::show(*reaction.state)) : std::nullopt,
          !reaction.changed.empty(), reaction.pin_changed};
}

wire::Identified Playground::identify(const wire::Project& project) {
  std::vector<Scanned> files;
  std::map<std::string_view, const wire::ProjectFile*> there;
  for (const wire::ProjectFile& file : project.files) {
    there[file.path] = &file;
    if (!file.unread) files.push_back(scanned(file, project.typed));
  }
  const auto has_lost = [&](const File& entry, std::string_view content) {
    return std::ranges::none_of(there.at(entry.path)->prompts, [&](const wire::NamedText& prompt) {
      return normal_form(prompt.content) == normal_form(content);
    });
  };
  const Disk disk{[&](const std::string& path) { return !there.contains(path); }, has_lost};
  const Resolution resolution = resolve_project(project_, notes_, files, disk, 0,
                                                [&] { return "id" + std::to_string(++ids_made_); });
  carry_out(resolution, project_, notes_, 0);
  if (project.marks) {
    for (const Slot slot : find_gone(project_, disk.is_gone)) notes_[slot].is_deleted = true;
  }
  return {convert(resolution.outcomes, [](const Outcome& outcome) {
    return wire::IdentifiedFile{
        outcome.entry.id, convert(outcome.entry.prompts, [](const Prompt& p) { return p.id; })};
  })};
}

cases::Playground::Answer Playground::apply(const Component::Operation& operation) {
  if (const auto* project = std::get_if<wire::Project>(&operation)) return identify(*project);
  if (const auto* event = std::get_if<wire::Event>(&operation)) return react(*event);
  if (const auto* lists = std::get_if<wire::Match>(&operation)) return match(*lists);
  if (const auto* text = std::get_if<wire::Preview>(&operation)) {
    return wire::Previewed{preview(text->content)};
  }
  if (std::holds_alternative<wire::Show>(operation)) return show(manager_);
  manager_ = {};
  manager_.load(stored_map_, stored_pin_);
  return wire::Done{};
}

}  // namespace plumbline::protocol
