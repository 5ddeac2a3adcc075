// Internal. The operations and answers of the playground component, as in spec/playground.md,
// "Cases".
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace playground {

struct Matched;
struct Previewed;
struct Reacted;
struct Done;
struct Shown;
struct Identified;

/// A time. Those of a case fit in 32 bits, though those that `serve` writes do not.
inline constexpr auto moment = whole<UINT32_MAX>;
inline constexpr Note preview_note{.rule = R"({"maxLength": 160})"};

struct Match {
  static constexpr About about{"match", "Matches new prompts to old ones (PLAYGROUND-2 to 4)."};
  using Answer = Matched;
  enum class By : std::uint8_t { Content, Distance, Both };
  By by = By::Both;
  std::vector<std::string> old_texts;
  std::vector<std::string> new_texts;
  void fields(auto f) {
    f.required("by", by).optional("old", old_texts).optional("new", new_texts);
  }
  bool operator==(const Match&) const = default;
};
constexpr auto names_of(Match::By /*any*/) { return names("content", "distance", "both"); }

struct Preview {
  static constexpr About about{"preview", "Asks for a prompt's preview (PLAYGROUND-10)."};
  using Answer = Previewed;
  std::string content;
  void fields(auto f) { f.required("content", content); }
  bool operator==(const Preview&) const = default;
};

struct Found {
  static constexpr About about{"source_prompt",
                               "Its span includes both ends, and uses the cursor's unit."};
  std::string content;
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  void fields(auto f) {
    f.required("content", content).required("start", start).required("end", end);
  }
  bool operator==(const Found&) const = default;
};

struct Source {
  static constexpr About about{"source",
                               "Stands for a text in which the scanner finds these prompts.", R"({
      "if": {"required": ["broken"], "properties": {"broken": {"const": true}}},
      "then": {"properties": {"prompts": {"maxItems": 0}}}})"};
  std::string path;
  std::vector<Found> prompts{};  ///< Empty if it is broken.
  std::uint32_t cursor = 0;
  bool broken = false;
  void fields(auto f) {
    f.required("path", path).optional("prompts", prompts).required("cursor", cursor);
    f.brief("broken", broken, {"True if it does not parse. It then has no prompts."});
    f.require(!broken || prompts.empty(), "a broken source has no prompts");
  }
  bool operator==(const Source&) const = default;
};

struct Reference {
  static constexpr About about{"reference"};
  std::string file_id;
  std::string prompt_id;
  void fields(auto f) { f.required("fileId", file_id).required("promptId", prompt_id); }
  bool operator==(const Reference&) const = default;
};

/// It has a source or a reference exactly where its type takes one.
struct Event {
  static constexpr About about{"event",
                               "An editor's event or a message from the view, at the time `now`."};
  using Answer = Reacted;
  enum class Type : std::uint8_t {
    ActiveChange,
    CursorUpdate,
    FileUpdate,
    FileSave,
    RequestState,
    Pin,
    Unpin,
    PromptChange,
  };
  Type type = Type::RequestState;
  std::uint32_t now = 0;
  std::vector<std::string> gone{};
  std::optional<Source> source{};
  std::optional<Reference> reference{};
  void fields(auto f) {
    f.tag("type", type).required("now", now);
    f.optional("gone", gone, {"The paths that do not exist at that moment."});
    if (type == Type::ActiveChange) {
      f.brief_or_null("source", source, {"With none, there is no active file."});
    } else if (type <= Type::FileSave) {
      f.required("source", source, {"A `cursor-update` uses only its path and cursor."});
    } else if (type == Type::Pin || type == Type::PromptChange) {
      f.required("reference", reference);
    }
  }
  bool operator==(const Event&) const = default;
};
constexpr auto names_of(Event::Type /*any*/) {
  return names("active-change", "cursor-update", "file-update", "file-save",
               "playground-wv-request-state", "playground-wv-pin", "playground-wv-unpin",
               "playground-wv-prompt-change");
}

struct Restart {
  static constexpr About about{"restart", "Keeps the map and the pin, and forgets the rest."};
  using Answer = Done;
  bool operator==(const Restart&) const = default;
};

struct Show {
  static constexpr About about{"show", "Asks for the map and the pin."};
  using Answer = Shown;
  bool operator==(const Show&) const = default;
};

struct NamedText {
  static constexpr About about{"named_prompt"};
  std::string name;
  std::string content;
  void fields(auto f) { f.brief("name", name).required("content", content); }
  bool operator==(const NamedText&) const = default;
};

struct ProjectFile {
  static constexpr About about{"project_file", "A file that exists."};
  std::string path;
  std::vector<std::string> lines{};
  std::vector<NamedText> prompts{};
  bool unread = false;
  void fields(auto f) {
    f.required("path", path).brief("lines", lines, {"Each without a line end."});
    f.brief("prompts", prompts).brief("unread", unread);
  }
  bool operator==(const ProjectFile&) const = default;
};

struct Project {
  static constexpr About about{"project",
                               "Resolves a project's files. Needs the capability `projects`."};
  using Answer = Identified;
  std::vector<ProjectFile> files;
  bool typed = false;
  bool marks = false;
  void fields(auto f) {
    f.optional("files", files).brief("typed", typed).brief("marks", marks);
    f.require(has_distinct_paths(), "expected files with distinct paths");
  }
  [[nodiscard]] bool has_distinct_paths() const;
  bool operator==(const Project&) const = default;
};

struct IdentifiedFile {
  static constexpr About about{"identified_file"};
  std::string id;
  std::vector<std::string> prompts{};
  void fields(auto f) { f.required("id", id).optional("prompts", prompts, {"Their ids."}); }
  bool operator==(const IdentifiedFile&) const = default;
};

struct Identified {
  static constexpr About about{"project_answer", "Answers `project`."};
  std::vector<IdentifiedFile> files;
  void fields(auto f) { f.optional("files", files, {"One for each that was resolved."}); }
  bool operator==(const Identified&) const = default;
};

/// The fields that its reason does not have stay 0.
struct Pairing {
  static constexpr About about{"match", "What one new text matched."};
  enum class Reason : std::uint8_t { Content, Distance, New };
  Reason reason = Reason::New;
  std::uint32_t old_index = 0;
  std::uint32_t distance = 0;
  std::uint32_t length = 0;
  void fields(auto f) {
    f.tag("reason", reason);
    if (reason != Reason::New) f.required("old", old_index, {"From 0."});
    if (reason != Reason::Distance) return;
    f.required("distance", distance, {"Between the normal forms, in code points."});
    f.required("length", length, {"Of the longer normal form."});
  }
  bool operator==(const Pairing&) const = default;
};
constexpr auto names_of(Pairing::Reason /*any*/) { return names("content", "distance", "new"); }

struct Matched {
  static constexpr About about{"match_answer", "Answers `match`."};
  std::vector<Pairing> matches;
  std::uint32_t matched = 0;
  std::uint32_t out_of = 0;
  void fields(auto f) {
    f.optional("matches", matches, {"One for each new text."});
    f.required("score", *this,
               {"Matched, then matched + unmatched old + unmatched new. Not reduced."},
               [](Codec& codec, Matched& it) { tuple(codec, {&it.matched, &it.out_of}); });
  }
  bool operator==(const Matched&) const = default;
};

struct Previewed {
  static constexpr About about{"preview_answer", "Answers `preview`."};
  std::string preview;
  void fields(auto f) { f.required("preview", preview, preview_note); }
  bool operator==(const Previewed&) const = default;
};

struct FileInfo {
  static constexpr About about{"shown_file"};
  std::string id;
  std::string path;
  std::uint64_t updated_at = 0;
  void fields(auto f) {
    f.required("id", id).required("path", path).required("updatedAt", updated_at, {}, moment);
  }
  bool operator==(const FileInfo&) const = default;
};

struct Selected {
  static constexpr About about{"selected_prompt"};
  enum class Reason : std::uint8_t { Pinned, Cursor };
  Reference reference;
  std::string content;
  Reason reason = Reason::Cursor;
  void fields(auto f) {
    reference.fields(f);
    f.required("content", content).required("reason", reason);
  }
  bool operator==(const Selected&) const = default;
};
constexpr auto names_of(Selected::Reason /*any*/) { return names("pinned", "cursor"); }

struct Listed {
  static constexpr About about{"listed_prompt"};
  Reference reference;
  std::string preview;
  void fields(auto f) {
    reference.fields(f);
    f.required("preview", preview, preview_note);
  }
  bool operator==(const Listed&) const = default;
};

struct State {
  static constexpr About about{"state", "What the view shows."};
  std::optional<FileInfo> file{};
  std::optional<Selected> prompt{};
  std::vector<Listed> prompts{};
  std::optional<Reference> pin{};
  void fields(auto f) {
    f.optional("file", file).optional("prompt", prompt);
    f.optional("prompts", prompts).optional("pin", pin);
  }
  bool operator==(const State&) const = default;
};

struct Reacted {
  static constexpr About about{"event_answer", "Answers `event`."};
  std::optional<State> state{};
  bool stored_map = false;
  bool stored_pin = false;
  void fields(auto f) {
    f.optional("state", state, {"Null if none is sent. `{}` is the empty state."});
    f.optional("stored_map", stored_map, {"Whether the map was stored."});
    f.optional("stored_pin", stored_pin, {"Whether the pin was stored."});
  }
  bool operator==(const Reacted&) const = default;
};

struct Done {
  static constexpr About about{"restart_answer", "Answers `restart`."};
  bool operator==(const Done&) const = default;
};

struct ShownPrompt {
  static constexpr About about{"entry_prompt"};
  std::string id;
  std::string content;
  std::uint64_t updated_at = 0;
  void fields(auto f) {
    f.required("id", id).required("content", content);
    f.required("updatedAt", updated_at, {}, moment);
  }
  bool operator==(const ShownPrompt&) const = default;
};

struct ShownFile {
  static constexpr About about{"entry"};
  FileInfo info;
  std::vector<ShownPrompt> prompts;
  void fields(auto f) {
    info.fields(f);
    f.optional("prompts", prompts, {"In source order."});
  }
  bool operator==(const ShownFile&) const = default;
};

struct Shown {
  static constexpr About about{"show_answer", "Answers `show`."};
  std::uint64_t updated_at = 0;
  std::vector<ShownFile> files{};
  std::optional<Reference> pin{};
  void fields(auto f) {
    f.required("updatedAt", updated_at, {}, moment);
    f.optional("files", files, {"In the order added."}).optional("pin", pin);
  }
  bool operator==(const Shown&) const = default;
};

using Operation = std::variant<Match, Preview, Event, Restart, Show, Project>;
using Answer = std::variant<Matched, Previewed, Reacted, Done, Shown, Identified>;

}  // namespace playground

extern template struct Forms<playground::Operation, playground::Answer>;

struct Playground : Forms<playground::Operation, playground::Answer> {
  static constexpr std::string_view name = "playground";
};

}  // namespace plumbline::cases
