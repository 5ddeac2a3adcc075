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

#include "cases/json_fwd.h"

namespace plumbline::cases {
namespace playground {

struct Match {
  enum class By : std::uint8_t { Content, Distance, Both };
  By by = By::Both;
  std::vector<std::string> old_texts;
  std::vector<std::string> new_texts;
  bool operator==(const Match&) const = default;
};

struct Preview {
  std::string content;
  bool operator==(const Preview&) const = default;
};

struct Found {
  std::string content;
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  bool operator==(const Found&) const = default;
};

struct Source {
  std::string path;
  std::vector<Found> prompts{};  ///< Empty if it is broken.
  std::uint32_t cursor = 0;
  bool broken = false;
  bool operator==(const Source&) const = default;
};

struct Reference {
  std::string file_id;
  std::string prompt_id;
  bool operator==(const Reference&) const = default;
};

/// It has a source or a reference exactly where its type takes one.
struct Event {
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
  bool operator==(const Event&) const = default;
};

struct Restart {
  bool operator==(const Restart&) const = default;
};

struct Show {
  bool operator==(const Show&) const = default;
};

/// The fields that its reason does not have stay 0.
struct Pairing {
  enum class Reason : std::uint8_t { Content, Distance, New };
  Reason reason = Reason::New;
  std::uint32_t old_index = 0;
  std::uint32_t distance = 0;
  std::uint32_t length = 0;
  bool operator==(const Pairing&) const = default;
};

struct Matched {
  std::vector<Pairing> matches;
  std::uint32_t matched = 0;
  std::uint32_t out_of = 0;
  bool operator==(const Matched&) const = default;
};

struct Previewed {
  std::string preview;
  bool operator==(const Previewed&) const = default;
};

struct FileInfo {
  std::string id;
  std::string path;
  std::uint64_t updated_at = 0;
  bool operator==(const FileInfo&) const = default;
};

struct Selected {
  enum class Reason : std::uint8_t { Pinned, Cursor };
  Reference reference;
  std::string content;
  Reason reason = Reason::Cursor;
  bool operator==(const Selected&) const = default;
};

struct Listed {
  Reference reference;
  std::string preview;
  bool operator==(const Listed&) const = default;
};

struct State {
  std::optional<FileInfo> file{};
  std::optional<Selected> prompt{};
  std::vector<Listed> prompts{};
  std::optional<Reference> pin{};
  bool operator==(const State&) const = default;
};

struct Reacted {
  std::optional<State> state{};
  bool stored_map = false;
  bool stored_pin = false;
  bool operator==(const Reacted&) const = default;
};

struct Done {
  bool operator==(const Done&) const = default;
};

struct ShownPrompt {
  std::string id;
  std::string content;
  std::uint64_t updated_at = 0;
  bool operator==(const ShownPrompt&) const = default;
};

struct ShownFile {
  FileInfo info;
  std::vector<ShownPrompt> prompts;
  bool operator==(const ShownFile&) const = default;
};

struct Shown {
  std::uint64_t updated_at = 0;
  std::vector<ShownFile> files{};
  std::optional<Reference> pin{};
  bool operator==(const Shown&) const = default;
};

}  // namespace playground

struct Playground {
  static constexpr std::string_view name = "playground";
  /// In the order of `Event::Type`.
  static constexpr auto event_types = std::to_array<std::string_view>(
      {"active-change", "cursor-update", "file-update", "file-save", "playground-wv-request-state",
       "playground-wv-pin", "playground-wv-unpin", "playground-wv-prompt-change"});
  using Operation = std::variant<playground::Match, playground::Preview, playground::Event,
                                 playground::Restart, playground::Show>;
  using Answer = std::variant<playground::Matched, playground::Previewed, playground::Reacted,
                              playground::Done, playground::Shown>;

  static Json write(const Operation& operation);
  static Json write(const Answer& answer);
  static Json write_state(const playground::State& state);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
};

}  // namespace plumbline::cases
