// Several copies in memory of the same runs, against what was last stored. Each reads only what
// seems new, so journals are drawn to have the same length, and the same entries in another order.
#include "store/schema.h"
#include "support.h"
#include "support/disk.h"
#include "support/story.h"

namespace plumbline::checkpoint::open_run_model_test {
namespace {

using durable::History;

constexpr std::array<std::string_view, 2> classes = {"a change is refused",
                                                     "a journal is replaced by one as long"};

std::string described(const History& history) {
  std::string text = must(to_record(history.own));
  for (const std::string_view step : history.steps()) text.append(step) += ' ';
  for (const Effect& effect : history.effects()) {
    text.append(effect.reference).append(name(effect.kind)) +=
        std::to_string(history.attempts(effect.reference));
  }
  for (std::size_t i = 0; i < history.answers(); ++i) text += history.answer(i) ? 'Y' : 'N';
  return text;
}

class Copies : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (int step = 0; step < 60 && !choices.exhausted(); ++step) {
      const std::size_t which = choices.up_to(choices.one_in(4) ? copies_.size() - 1 : 1);
      host::OpenRun& copy = copies_.at(which);
      const auto move = choices.up_to(5);
      tell(which, move);
      if (move < 3) update(copy, move == 2);
      if (move == 3) replace(copy);
      if (move < 4) continue;
      must(copy.load());
      check(copy, copy.history());
    }
  }

 private:
  void check(const host::OpenRun& copy, const History& history) {
    const auto stored = model_.find(copy.id());
    support::require_equal(described(history),
                           stored == model_.end() ? described(History()) : stored->second.first,
                           "the run");
  }

  void add_entry(History& history) {
    const char* step = choices.pick(std::array{"x", "y", "xy"});
    const auto move = choices.up_to(2);
    if (move == 0) history.add_answer(choices.one_in(2));
    if (move == 1) history.complete(step);
    if (move == 2) history.note_effect(step, static_cast<Effect::Kind>(choices.up_to(2)));
  }

  void update(host::OpenRun& copy, bool refuses) {
    const Result<> done = copy.update([&](History& history) -> Result<> {
      check(copy, history);
      if (choices.one_in(3)) {
        must(history.own.checkpoint.observe_effect("z",
                                                   static_cast<Effect::Kind>(choices.up_to(2))));
      } else {
        add_entry(history);
      }
      if (refuses) return refuse(Code::Limit, "no");
      model_[copy.id()] = {described(history), history.entries()};
      return {};
    });
    support::require(done.has_value() != refuses, "a change has the wrong outcome");
    if (refuses) notes.reach(classes[0]);
  }

  void replace(host::OpenRun& copy) {
    const std::uint64_t before = model_[copy.id()].second;
    History other;
    for (const auto size = choices.one_in(2) ? before : choices.up_to(3); other.entries() < size;) {
      add_entry(other);
    }
    must(copy.put(other.own, other.take_new(), true));
    model_[copy.id()] = {described(other), other.entries()};
    if (before > 0 && before == other.entries()) notes.reach(classes[1]);
  }

  [[nodiscard]] std::unique_ptr<host::Database> opened() const {
    return must(host::open_store(folder_ / "runs.db", host::Access::Create));
  }

  support::Disk disk_{support::skip_syncs};
  support::Folder folder_;
  std::unique_ptr<host::Database> one_ = opened();
  std::unique_ptr<host::Database> other_ = opened();
  std::array<host::OpenRun, 4> copies_ = {
      {{*one_, "a"}, {*other_, "a"}, {*one_, "ab"}, {*other_, "A"}}};
  /// By id: its description, and how many entries it has.
  std::map<std::string, std::pair<std::string, std::uint64_t>> model_;
};

TEST(OpenRuns, AllCatchUpWithWhatAnyStoredLastAndKeepNothingThatWasRefused) {
  covers("CHECKPOINT-13", "CHECKPOINT-29");
  support::for_all_stories<Copies>({"checkpoint", classes, support::by_profile(60, 200, 3'000)});
}

}  // namespace
}  // namespace plumbline::checkpoint::open_run_model_test
