// Internal. A whole run: its checkpoint, and the journal of the flow that uses it (CHECKPOINT-29).
//
// A checkpoint has ceilings and is rewritten at each change, so a flow's steps go in a journal,
// which is only appended to. An entry is fields with NUL between them, the first of which is its
// kind. CHECKPOINT-30 lists the kinds.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plumbline/checkpoint/archive.h"

namespace plumbline::host {

class History {
 public:
  using Kind = checkpoint::Effect::Kind;
  using Fields = std::vector<std::string>;

  /// Of these entries only the latest counts, and a flow's runner gives them their meaning.
  enum class Note : std::uint8_t { Program, Start, End };

  /// The checkpoint's and the journal's together, in order of first addition. They last until the
  /// next change.
  struct Lists {
    std::vector<std::string_view> steps;
    std::vector<std::pair<std::string_view, Kind>> effects;
    std::size_t unknowns = 0;
  };

  History() = default;
  History(History&&) = default;
  History& operator=(History&&) = default;

  /// What the run's archive holds. Where it has an effect that the journal has too, it is right.
  checkpoint::Run own;

  /// Takes in the next stored entry. False if it is not one, and then this object is of no use.
  [[nodiscard]] bool read(std::string_view entry);

  /// The entries that the changes below have made since this was last called.
  [[nodiscard]] std::vector<std::string> take_new() { return std::exchange(new_, {}); }

  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  /// A digest of all the entries, in order.
  [[nodiscard]] std::uint64_t seal() const { return seal_; }

  [[nodiscard]] bool completed(const std::string& step) const;
  [[nodiscard]] std::optional<Kind> effect(const std::string& reference) const;
  [[nodiscard]] bool journal_has_effect(const std::string& step) const;
  /// How many times the journal has noted the step as `Unknown`.
  [[nodiscard]] std::uint64_t attempts(const std::string& step) const;
  /// An `Unknown` effect. That of an `ensure` counts only with `or_repeatable`.
  [[nodiscard]] std::optional<std::string> an_unknown(bool or_repeatable) const;
  [[nodiscard]] std::size_t answers() const;
  [[nodiscard]] bool answer(std::size_t index) const;
  /// Empty if there is none. A `Start` removes the `End` before it.
  [[nodiscard]] const Fields& latest(Note note) const {
    return notes_.at(std::to_underlying(note));
  }
  [[nodiscard]] Lists lists() const;

  // No text given to these may hold a NUL, and a step is a text that CHECKPOINT-7 allows.

  void note_effect(const std::string& step, Kind kind);
  /// Notes it as `Unknown`, but safe to try again.
  void note_repeatable(const std::string& step);
  /// Its effect becomes `Applied`.
  void complete(const std::string& step);
  void add_answer(bool answer);
  void add(Note note, const Fields& fields);

 private:
  struct Step {
    std::optional<Kind> effect;
    bool completed = false;
    std::uint32_t attempts = 0;
  };
  /// An entry of a list, and how many the checkpoint's own list had when it was added.
  struct Placed {
    const std::string* step;
    std::size_t after;
  };

  void append(const Fields& fields);
  void keep_own_in_step(const std::string& step, Kind kind);
  bool read_effect(const std::string& step, std::string_view kind, std::size_t after);
  void read_step(const std::string& step, std::size_t after);

  std::unordered_map<std::string, Step> steps_;
  std::vector<Placed> step_order_;
  std::vector<Placed> effect_order_;
  std::set<std::string> unknown_;
  std::set<std::string> repeatable_;
  std::vector<bool> answers_;
  std::array<Fields, 3> notes_;

  std::vector<std::string> new_;
  std::uint64_t entries_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t seal_ = 0;
};

}  // namespace plumbline::host
