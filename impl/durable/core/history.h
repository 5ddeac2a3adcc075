// Internal. A whole run: its checkpoint, and the journal of the flow that uses it (CHECKPOINT-29).
//
// A checkpoint has ceilings and is rewritten at each change, so a flow's steps go in a journal,
// which is only appended to. An entry is up to 65,536 fields with NUL between them, the first of
// which is its kind (CHECKPOINT-30). Numbers are in decimal.
//
//     program   the listing, then each variable's name and starting value
//     start     a folder that is not read, this folder, the highest value so far of each of the
//               four limits, then the arguments
//     effect    path, kind, after. The kind Repeatable is an ensure's Unknown
//     step      path, after. It is completed, and its effect is Applied
//     answer    0 or 1, of a probe. The archive's own answers come first
//     list      the items, each with LF after it
//     end       a runner's code and message, both empty if the flow finished
//     folded    the checkpoint now holds the steps, effects and answers so far. It is only read
//
// `after` is how many steps, or effects, the checkpoint itself held when the entry was written,
// which places the entry among them. If both have an effect, each later note of it is made in both.
// The seal hashes each entry with XXH64, seeded with the hash of the one before, or with 0. The
// last hash is stored as 20 digits.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plumbline/checkpoint/archive.h"

namespace plumbline::durable {

using checkpoint::Effect;

/// A list's answer. It is shared, since a loop goes on with it if the history is read anew.
using Items = std::shared_ptr<const std::vector<std::string>>;
inline constexpr std::size_t max_items = 1'000'000;

class History {
 public:
  using Kind = Effect::Kind;
  using Fields = std::vector<std::string>;

  /// Of these entries only the latest counts. program.h gives them their meaning.
  enum class Note : std::uint8_t { Program, Start, End };

  History() = default;
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): moving a deque allocates.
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
  /// How many steps the runners have stored as completed, or the answers of. Nothing else changes
  /// it, so it tells the step under way from every earlier one.
  [[nodiscard]] std::uint64_t progress() const;

  // What these refer to lasts until the next change.

  /// The checkpoint's and the journal's together, in order of first addition.
  [[nodiscard]] std::vector<std::string_view> steps() const;
  [[nodiscard]] std::vector<std::reference_wrapper<const Effect>> effects() const;
  [[nodiscard]] const Effect* effect(std::string_view reference) const;
  /// Null if there is none. A repeatable one counts only with `or_repeatable`.
  [[nodiscard]] const Effect* first_unknown(bool or_repeatable) const;

  [[nodiscard]] bool completed(std::string_view step) const;
  [[nodiscard]] bool completed_by_a_runner(std::string_view step) const;
  /// 0 unless a flow has noted the step's effect.
  [[nodiscard]] std::uint64_t attempts(std::string_view step) const;
  [[nodiscard]] bool journal_has_effect(std::string_view step) const;
  [[nodiscard]] std::size_t answers() const;
  [[nodiscard]] bool answer(std::size_t index) const;
  [[nodiscard]] const std::vector<Items>& lists() const { return lists_; }
  /// Empty if there is none. A `Start` removes the `End` before it.
  [[nodiscard]] const Fields& latest(Note note) const {
    return notes_.at(std::to_underlying(note));
  }

  // No text given to these may hold a NUL, and a step is a text that CHECKPOINT-7 allows.

  void note_effect(const std::string& step, Kind kind);
  /// Notes it as `Unknown`, but safe to try again.
  void note_repeatable(const std::string& step);
  /// Its effect becomes `Applied`.
  void complete(const std::string& step);
  void add_answer(bool answer);
  /// Each item has LF after it.
  void add_list(std::string items);
  void add(Note note, const Fields& fields);

 private:
  /// All that the journal says of one path. Its `kind` counts only if it `has_effect`.
  struct Noted : Effect {
    bool has_effect = false;
    bool is_repeatable = false;
    bool is_completed = false;
    std::uint32_t attempts = 0;
  };
  /// An entry of a list, and how many the checkpoint's own list had when it was added.
  struct Placed {
    const Noted* noted;
    std::size_t after;
  };

  [[nodiscard]] const Noted& find(std::string_view step) const;
  Noted& find_or_add(const std::string& step);
  void append(const Fields& fields);
  void append_effect(const std::string& step, Kind kind, std::string_view spelt);
  void keep_own_in_step(const std::string& step, Kind kind);
  void set_kind(Noted& noted, Kind kind, bool is_repeatable);
  bool read_effect(const std::string& step, std::string_view spelt, std::size_t after);
  void read_step(const std::string& step, std::size_t after);
  bool read_list(std::string_view lines);

  std::deque<Noted> noted_;
  std::unordered_map<std::string_view, Noted*> by_path_;
  std::vector<Placed> step_order_;
  std::vector<Placed> effect_order_;
  std::set<const Noted*> unknown_;
  std::vector<bool> answers_;
  std::vector<Items> lists_;
  std::array<Fields, 3> notes_;

  std::vector<std::string> new_;
  std::uint64_t entries_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t seal_ = 0;
};

}  // namespace plumbline::durable
