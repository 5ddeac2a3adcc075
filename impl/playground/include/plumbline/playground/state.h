// What the playground's view shows. See "The state" in spec/playground.md.
#pragma once

#include "plumbline/playground/map.h"

namespace plumbline::playground {

struct Reference {
  std::string file_id;
  std::string prompt_id;
  bool operator==(const Reference&) const = default;
};

/// Where a prompt stands in its source, with its quotes. The unit is the cursor's.
struct Span {
  std::string prompt_id;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// All that a state depends on beside the map.
struct Focus {
  std::optional<Reference> choice{};
  std::optional<Reference> pin{};
  std::optional<std::string> active_path{};
  std::uint64_t cursor = 0;
  std::vector<Span> spans{};
};

struct State {
  struct Shown {
    std::string id;
    std::string path;
    Time updated_at = 0;
  };
  struct Selected {
    enum class Reason : std::uint8_t { Pinned, Cursor };
    Reference reference;
    std::string content;
    Reason reason = Reason::Cursor;
  };
  struct Listed {
    Reference reference;
    std::string preview;
  };

  std::optional<Shown> file{};
  std::optional<Selected> prompt{};
  std::vector<Listed> prompts{};
  std::optional<Reference> pin{};
};

/// The first line, in at most 160 characters.
[[nodiscard]] std::string preview(std::string_view content);

/// The entry that holds the prompt, or nothing if the reference is not valid.
[[nodiscard]] std::optional<Slot> find_reference(const Map& map,
                                                 const std::optional<Reference>& reference);

/// A choice or a pin that is not valid counts as none.
[[nodiscard]] State resolve_state(const Map& map, const Focus& focus);

}  // namespace plumbline::playground
