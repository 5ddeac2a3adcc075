// Answers the operations of spec/playground.md, "Cases". The manager, PLAYGROUND-11 to 15, is here.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/oracle.h"
#include "playground/map.h"
#include "playground/project.h"
#include "playground/wire/cases.h"

namespace plumbline::oracles::playground {

using Operation = cases::Playground::Operation;
using Answer = cases::Playground::Answer;

/// How a source gets its entry and its ids. The commands have rules of their own for that.
struct Resolver {
  using Paths = std::vector<std::string>;
  std::function<const ShownFile*(const Map&, const Source&, const Paths& gone, Notes&)> find_file =
      &Map::find_file;
  std::function<void(Map&, const Source&, const Paths& gone, std::uint32_t now, Notes&)> resolve =
      &Map::resolve;
};

/// Starts with an empty map and no pin.
class Model {
 public:
  Model() = default;
  explicit Model(Resolver resolver) : resolver_(std::move(resolver)) {}

  Answer apply(const Operation& operation, Notes& notes);

  /// Takes a map that another process stored. A restart must follow.
  void load(Map map);

  /// These let a generator aim at what is there.
  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const std::optional<Reference>& pin() const { return pin_; }
  [[nodiscard]] const std::optional<Source>& active() const { return active_; }

 private:
  /// The latest source that was resolved and parsed, and the entry that it resolved to.
  struct Spans {
    std::string file_id;
    std::vector<Found> prompts;
  };

  Reacted react(const Event& event, Notes& notes);
  void restart(Notes& notes);

  // Each of these is true if the state is to be sent.
  bool handle(const Event& event, Notes& notes);
  bool activate(const Event& event, Notes& notes);
  bool move_cursor(const Source& source, Notes& notes);
  bool update_while_pinned(const Event& event, Notes& notes);

  void point_at(const Event& event, Notes& notes);
  void unpin(const Event& event, Notes& notes);
  void resolve(const Source& source, const Event& event, Notes& notes);

  [[nodiscard]] bool is_active(const std::string& path) const;
  [[nodiscard]] const ShownPrompt* under_cursor(const ShownFile& entry, Notes& notes) const;
  [[nodiscard]] State state(Notes& notes) const;

  Resolver resolver_;
  Map map_;
  ProjectMap project_map_;
  std::optional<Reference> pin_;
  std::optional<Reference> choice_;
  std::optional<Source> active_;
  std::optional<Spans> spans_;
};

}  // namespace plumbline::oracles::playground
