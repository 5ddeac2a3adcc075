// Several handles on one store of prompts, against one memory. A handle reads only what the
// checksum says is new, so entries are drawn to differ in little but the order of their parts.
#include "playground/host/prompt_store.h"
#include "support/story.h"
#include "workspace.h"

namespace plumbline::playground::store_model_test {
namespace {

using host::Memory;
using host::PromptStore;
using support::require;

constexpr std::array<std::string_view, 2> classes = {"a writer is overtaken",
                                                     "an entry loses its path"};

class Handles : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (int step = 0; step < 30 && !choices.exhausted(); ++step) {
      const std::size_t which = choices.up_to(2);
      const bool is_overtaken = choices.one_in(4);
      tell(which, is_overtaken);
      const PromptStore::Work work = is_overtaken || !choices.one_in(4) ? entry() : setting();
      PromptStore::Work other = is_overtaken ? (choices.one_in(3) ? setting() : entry()) : nullptr;
      if (other) other(model_);
      work(model_);
      must(handles_.at(which).update([&](Memory& memory) {
        if (other) must(handles_.at((which + 1) % 3).update(std::exchange(other, nullptr)));
        return work(memory);
      }));
      if (is_overtaken) notes.reach(classes[0]);
      check(handles_.at(choices.up_to(2)));
    }
    PromptStore fresh = opened();
    check(fresh);
  }

 private:
  [[nodiscard]] PromptStore opened() const { return must(PromptStore::open(folder_ / "s.db")); }

  void check(PromptStore& store) const {
    must(store.refresh());
    const Memory& memory = store.memory();
    require(memory.map == model_.map, "the entries differ");
    require(memory.pin == model_.pin && memory.home == model_.home && memory.words == model_.words,
            "the pin or the settings differ");
    for (const auto& [slot, entry] : model_.map.files()) {
      require(note_of(memory.notes, slot).is_deleted == note_of(model_.notes, slot).is_deleted,
              "a note differs");
    }
  }

  /// Each is the same bytes, cut in two in another way.
  std::pair<std::string, std::string> halves() {
    return choices.pick(
        std::array{std::pair("a", "bc"), std::pair("ab", "c"), std::pair("bc", "a")});
  }

  PromptStore::Work entry() {
    const Slot slot{1 + choices.up_to(2)};
    File file{"f", choices.pick(std::array{"/none/a", "/none/ab", "/none/A"})};
    const auto first = halves();
    file.prompts = {{first.first, first.second}, {"p", choices.pick(std::array{"a", "bc"})}};
    if (choices.one_in(2)) std::swap(file.prompts[0], file.prompts[1]);
    const bool is_deleted = choices.one_in(2);
    tell(slot, file.path, first, file.prompts[0].id, is_deleted);
    return [=, this](Memory& memory) {
      std::vector changed = {slot};
      if (const auto other = memory.map.find(file.path); other && other != slot) {
        changed.push_back(*other);
        memory.notes.erase(*other);
        notes.reach(classes[1]);
      }
      memory.map.put(slot, file);
      memory.notes[slot] = {
          .source = "digest", .places = {{"a", 1}, {"b", 2}}, .is_deleted = is_deleted};
      return changed;
    };
  }

  PromptStore::Work setting() {
    const auto texts = halves();
    const auto move = choices.up_to(3);
    tell(move, texts);
    return [=](Memory& memory) {
      if (move == 0) memory.pin.reset();
      if (move == 1) memory.pin = {texts.first, texts.second};
      if (move == 2) memory.words = {texts.first, texts.second};
      if (move == 3) memory.home = texts.first;
      return std::vector<Slot>();
    };
  }

  support::Disk disk_{support::skip_syncs};
  support::Folder folder_;
  std::array<PromptStore, 3> handles_ = {opened(), opened(), opened()};
  Memory model_;
};

TEST(PromptStores, AllSeeEveryChangeAsIfTheWritersTookTurns) {
  covers("PLAYGROUND-18");
  support::for_all_stories<Handles>({"playground", classes, support::by_profile(30, 100, 3'000)});
}

}  // namespace
}  // namespace plumbline::playground::store_model_test
