#include "playground/model.h"

#include <cstddef>
#include <variant>

#include "playground/matching.h"
#include "playground/text.h"

namespace plumbline::oracles::playground {

Answer Model::apply(const Operation& operation, Notes& notes) {
  if (const auto* lists = std::get_if<Match>(&operation)) return match(*lists, notes);
  if (const auto* text = std::get_if<Preview>(&operation)) {
    return Previewed{preview(text->content, notes)};
  }
  if (const auto* event = std::get_if<Event>(&operation)) return react(*event, notes);
  if (const auto* project = std::get_if<Project>(&operation)) {
    return project_map_.resolve(*project, [this] { return map_.fresh_id(); }, notes);
  }
  if (std::holds_alternative<Restart>(operation)) {
    restart(notes);
    return Done{};
  }
  notes.cite(7);
  notes.cite(8);
  return Shown{map_.updated_at(), map_.entries(), pin_};
}

void Model::load(Map map) {
  map_ = std::move(map);
  if (pin_ && !map_.find_prompt(*pin_)) pin_.reset();
}

/// PLAYGROUND-15
Reacted Model::react(const Event& event, Notes& notes) {
  const Map map_before = map_;
  const std::optional<Reference> pin_before = pin_;
  Reacted reacted;
  if (handle(event, notes)) reacted.state = state(notes);
  notes.cite(15);
  reacted.stored_map = map_ != map_before;
  reacted.stored_pin = pin_ != pin_before;
  return reacted;
}

// No operation leaves a pin that is not valid, so there is never one to clear here (PLAYGROUND-15).
void Model::restart(Notes& notes) {
  notes.cite(15);
  notes.reach(pin_ ? "restart with a pin" : "restart without a pin");
  active_.reset();
  spans_.reset();
  choice_.reset();
}

/// PLAYGROUND-12 and PLAYGROUND-14
bool Model::handle(const Event& event, Notes& notes) {
  switch (event.type) {
    case Event::Type::ActiveChange:
      notes.reach(pin_ ? "active-change, pinned" : "active-change, not pinned");
      return activate(event, notes);
    case Event::Type::CursorUpdate:
      return move_cursor(*event.source, notes);
    case Event::Type::FileUpdate:
      notes.reach(pin_ ? "file-update, pinned" : "file-update, not pinned");
      return pin_ ? update_while_pinned(event, notes) : activate(event, notes);
    case Event::Type::FileSave:
      notes.reach(pin_ ? "file-save, pinned" : "file-save, not pinned");
      return pin_ ? update_while_pinned(event, notes) : activate(event, notes);
    case Event::Type::RequestState:
      notes.reach(pin_ ? "request-state, pinned" : "request-state, not pinned");
      break;
    case Event::Type::Pin:
      notes.reach(pin_ ? "pin, pinned" : "pin, not pinned");
      point_at(event, notes);
      break;
    case Event::Type::Unpin:
      notes.reach(pin_ ? "unpin, pinned" : "unpin, not pinned");
      unpin(event, notes);
      break;
    case Event::Type::PromptChange:
      notes.reach(pin_ ? "prompt-change, pinned" : "prompt-change, not pinned");
      point_at(event, notes);
      break;
  }
  notes.cite(14);
  return true;
}

/// PLAYGROUND-12
bool Model::activate(const Event& event, Notes& notes) {
  notes.cite(12);
  active_ = event.source;
  if (!active_) notes.reach(pin_ ? "no active file, pinned" : "no active file, not pinned");
  if (pin_) return false;
  choice_.reset();
  if (active_) resolve(*active_, event, notes);
  return true;
}

/// PLAYGROUND-12
bool Model::move_cursor(const Source& source, Notes& notes) {
  notes.cite(12);
  if (!is_active(source.path)) {
    notes.reach("cursor-update for another path");
    return false;
  }
  notes.reach(pin_ ? "cursor-update, pinned" : "cursor-update, not pinned");
  active_->cursor = source.cursor;
  if (pin_) return false;
  choice_.reset();
  return true;
}

/// PLAYGROUND-12 and PLAYGROUND-13
bool Model::update_while_pinned(const Event& event, Notes& notes) {
  notes.cite(12);
  notes.cite(13);
  const Source& source = *event.source;
  if (is_active(source.path)) active_ = source;

  const ShownFile* pinned = map_.find_id(pin_->file_id);
  const std::string old_path = pinned->info.path;
  const bool is_pinned_file =
      source.path == old_path ||
      (!source.broken && resolver_.find_file(map_, source, event.gone, notes) == pinned);
  if (!is_pinned_file) {
    notes.reach(is_active(source.path) ? "active file edited, unresolved" : "edit ignored");
    return false;
  }

  resolve(source, event, notes);
  if (!map_.find_prompt(*pin_)) {
    notes.reach(map_.find_id(pin_->file_id) ? "pin cleared" : "pinned entry displaced");
    pin_.reset();
    active_ = source;
  } else if (source.path != old_path) {
    notes.reach("pin follows a rename");
    if (is_active(old_path)) {
      notes.reach("active file follows a rename");
      active_ = source;
    }
  }
  return true;
}

/// A pin or a prompt-change (PLAYGROUND-14).
void Model::point_at(const Event& event, Notes& notes) {
  if (!map_.find_prompt(*event.reference)) {
    notes.reach("reference not valid");
  } else if (event.type == Event::Type::Pin) {
    if (pin_ == event.reference) notes.reach("same pin again");
    pin_ = event.reference;
    choice_.reset();
  } else {
    choice_ = event.reference;
  }
}

/// PLAYGROUND-14
void Model::unpin(const Event& event, Notes& notes) {
  if (!pin_) return;
  pin_.reset();
  choice_.reset();
  if (active_) resolve(*active_, event, notes);
}

void Model::resolve(const Source& source, const Event& event, Notes& notes) {
  choice_.reset();
  if (source.broken) {
    notes.cite(7);
    notes.reach(pin_ ? "broken source, pinned" : "broken source, not pinned");
    return;
  }
  resolver_.resolve(map_, source, event.gone, event.now, notes);
  spans_ = Spans{map_.find_path(source.path)->info.id, source.prompts};
}

bool Model::is_active(const std::string& path) const { return active_ && active_->path == path; }

/// The third case of PLAYGROUND-11.
const ShownPrompt* Model::under_cursor(const ShownFile& entry, Notes& notes) const {
  if (entry.prompts.empty()) {
    notes.reach("entry shown without prompts");
    return nullptr;
  }
  if (!spans_ || spans_->file_id != entry.info.id) {
    notes.reach("entry shown without spans");
    return &entry.prompts.front();
  }
  for (std::size_t index = 0; index < entry.prompts.size(); ++index) {
    const Found& span = spans_->prompts[index];
    if (active_->cursor < span.start || active_->cursor > span.end) continue;
    // The first prompt would be selected anyway, so only a later one shows that an end counts.
    if (index > 0 && active_->cursor == span.start) notes.reach("cursor at a span's start");
    if (index > 0 && active_->cursor == span.end) notes.reach("cursor at a span's end");
    if (index > 0 && active_->broken) notes.reach("spans outlive a broken source");
    return &entry.prompts[index];
  }
  notes.reach("cursor outside every span");
  return &entry.prompts.front();
}

/// PLAYGROUND-11
State Model::state(Notes& notes) const {
  notes.cite(11);
  const ShownFile* entry = nullptr;
  const ShownPrompt* prompt = nullptr;
  if (const auto& reference = choice_ ? choice_ : pin_) {
    if (choice_ && pin_ && choice_ != pin_) notes.reach("choice over a pin");
    entry = map_.find_id(reference->file_id);
    prompt = map_.find_prompt(*reference);
  } else if (active_) {
    entry = map_.find_path(active_->path);
    if (entry) prompt = under_cursor(*entry, notes);
  }

  State state{.pin = pin_};
  if (!entry) {
    notes.reach("nothing shown");
    return state;
  }
  state.file = entry->info;
  for (const ShownPrompt& listed : entry->prompts) {
    state.prompts.push_back({{entry->info.id, listed.id}, preview(listed.content, notes)});
  }
  if (prompt) {
    const Reference reference{entry->info.id, prompt->id};
    const bool pinned = reference == pin_;
    notes.reach(pinned ? "reason pinned" : "reason cursor");
    state.prompt = {reference, prompt->content,
                    pinned ? Selected::Reason::Pinned : Selected::Reason::Cursor};
  }
  return state;
}

}  // namespace plumbline::oracles::playground
