// Several handles on one store, against a map. Each remembers the run that it last changed, so ids
// and runs are drawn to be alike.
#include "support.h"
#include "support/story.h"

namespace plumbline::checkpoint::store_model_test {
namespace {

using support::require;

constexpr std::array ids = {"a", "ab", "A", "a%", "1", "01"};
constexpr std::array<std::string_view, 2> classes = {"a change is refused", "a run is replaced"};

class Handles : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (int step = 0; step < 60 && !choices.exhausted(); ++step) {
      const std::size_t which = choices.up_to(handles_.size() - 1);
      Store& store = handles_.at(which);
      const std::string id = ids.at(choices.up_to(choices.one_in(3) ? ids.size() - 1 : 1));
      const auto move = choices.up_to(9);
      tell(which, id, move);
      if (move < 6) update(store, id, move);
      if (move == 6 || move == 7) put(store, id, move == 6);
      if (move == 8) store = opened();
      const auto stored = model_.find(id);
      if (!choices.one_in(2)) continue;
      require(must(store.load(id)) ==
                  (stored == model_.end() ? std::nullopt : std::optional(stored->second)),
              "it loads another run");
    }
    std::vector<std::string> all;
    for (const auto& [id, run] : model_) {
      all.push_back(id);
      require(must(opened().load(id)) == run, "the file has another run as " + id);
    }
    support::require_equal(must(handles_[0].ids()), all, "the list of ids");
  }

 private:
  [[nodiscard]] Store opened() const { return must(Store::open(folder_ / "runs.db")); }

  /// All the changes of a kind give archives of one size.
  void change(Run& run) {
    const char* name = choices.pick(std::array{"x", "y"});
    if (choices.one_in(2)) return must(run.checkpoint.complete(name));
    must(run.checkpoint.observe_effect(name, static_cast<Effect::Kind>(choices.up_to(2))));
  }

  void update(Store& store, const std::string& id, std::uint64_t move) {
    const Run fresh{must(Checkpoint::with_ceiling_factor(choices.one_in(4) ? 2 : 1))};
    Run after;
    const Result<> done = store.update(
        id,
        [&](Run& run) -> Result<> {
          require(run == (model_.contains(id) ? model_[id] : fresh), "a change meets another run");
          if (move > 0) change(run);
          after = run;
          return move == 5 ? refuse(Code::Limit, "no") : Result<>();
        },
        fresh);
    require(done.has_value() == (move != 5), "a change has the wrong outcome");
    if (done) model_[id] = after;
    if (!done) notes.reach(classes[0]);
  }

  void put(Store& store, const std::string& id, bool replaces) {
    Run run;
    for (auto left = choices.up_to(2); left > 0; --left) change(run);
    const bool may = replaces || !model_.contains(id);
    require(store.put(id, run, replaces ? Store::IfPresent::Replace : Store::IfPresent::Refuse)
                    .has_value() == may,
            "a put has the wrong outcome");
    if (may && !model_.insert_or_assign(id, run).second) notes.reach(classes[1]);
  }

  support::Disk disk_{support::skip_syncs};
  support::Folder folder_;
  std::array<Store, 2> handles_ = {opened(), opened()};
  std::map<std::string, Run> model_;
};

TEST(StoreHandles, AllSeeWhatAnyStoredLastAndNothingThatWasRefused) {
  covers("CHECKPOINT-13", "CHECKPOINT-14");
  support::for_all_stories<Handles>({"checkpoint", classes, support::by_profile(30, 100, 3'000)});
}

}  // namespace
}  // namespace plumbline::checkpoint::store_model_test
