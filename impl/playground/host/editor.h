// Internal. Puts one of an editor's events to the manager, with the real scanner (PLAYGROUND-20).
#pragma once

#include "playground/host/listing.h"
#include "playground/host/sources.h"
#include "plumbline/playground/manager.h"

namespace plumbline::host {

struct Handled {
  /// Its `changed` also has an entry whose note alone changed.
  playground::Reaction reaction;
  std::optional<Skipped> skipped;
};

/// The manager has the memory's map only during the call. Spans are in UTF-16 code units.
/// `is_typed` says that the event's source is a buffer at a keystroke.
[[nodiscard]] Handled handle_event(const playground::Event& event, playground::Manager& manager,
                                   Memory& memory, bool is_typed);

}  // namespace plumbline::host
