#include <array>
#include <utility>
#include <variant>

#include "checkpoint/oracle.h"
#include "checkpoint/records.h"
#include "checkpoint/texts.h"

namespace plumbline::oracles {
namespace checkpoint {
namespace {

using namespace cases::checkpoint;

/// A list is filled by operations only while the case stays under this many.
constexpr std::size_t longest_case = 330;

Operation addition(List list, const Entry& entry) {
  if (list == List::Steps) return Complete{entry.text};
  if (list == List::Evidence) return RecordEvidence{entry.text};
  if (list == List::Corrections) return Correct{static_cast<Correct::Kind>(entry.kind), entry.text};
  return ObserveEffect{entry.text, static_cast<ObserveEffect::Kind>(entry.kind)};
}

/// Runs a model beside the case, because blind choices seldom land on a ceiling or a true claim.
class Generator {
 public:
  explicit Generator(Choices& choices) : choices_(choices) {}

  std::vector<Operation> generate() && {
    using Episode = void (Generator::*)();
    static constexpr auto episodes = std::to_array<Episode>({
        &Generator::add_some,
        &Generator::add_some,
        &Generator::add_some,
        &Generator::add_some,
        &Generator::query,
        &Generator::claim,
        &Generator::claim,
        &Generator::save,
        &Generator::create,
        &Generator::load,
        &Generator::load_bad,
        &Generator::load_bad,
        &Generator::load_bad,
        &Generator::load_bad,
        &Generator::cross_ceiling,
    });
    Choices ahead = choices_;
    for (int i = 0; i < 64; ++i) ahead.byte();
    const bool is_long = !ahead.exhausted();
    for (auto left = choices_.up_to(23); left > 0 && !choices_.exhausted(); --left) {
      // Filling a list takes as long as a hundred other episodes, so it takes many bytes too.
      const Episode episode = choices_.pick(episodes);
      if (episode != &Generator::cross_ceiling || is_long) (this->*episode)();
    }
    show();
    return std::move(operations_);
  }

 private:
  [[nodiscard]] const History& history() const { return model_.history(); }

  void show() {
    if (operations_.empty() || !std::holds_alternative<Show>(operations_.back())) {
      operations_.emplace_back(Show{});
    }
  }

  void emit(Operation operation) {
    Notes ignored;
    const bool refused = std::holds_alternative<Refused>(model_.apply(operation, ignored));
    operations_.push_back(std::move(operation));
    if (refused) show();
  }

  /// A text that the list has, if it has any.
  std::string known_text(List list) {
    const std::vector<Entry> entries = history().entries(list);
    if (entries.empty()) return draw_word(choices_);
    return choices_.one_in(4) ? entries.back().text : choices_.pick(entries).text;
  }

  /// Mostly a text of this list. Otherwise one of any list, or any text at all.
  std::string sought_text(List list) {
    if (!choices_.one_in(4)) return known_text(list);
    return choices_.one_in(2) ? known_text(choices_.pick(lists)) : draw_text(choices_, list);
  }

  void add(List list, std::string text) {
    emit(addition(list, {std::move(text), draw_kind(choices_, list)}));
  }

  void add_new(List list) { emit(addition(list, numbered_entry(list, next_number_++))); }

  void add_some() {
    for (auto left = 1 + choices_.up_to(3); left > 0; --left) {
      const List list = choices_.pick(lists);
      add(list, choices_.one_in(5) ? known_text(list) : draw_text(choices_, list));
    }
  }

  void query() { emit(Completed{sought_text(List::Steps)}); }

  void claim() {
    if (choices_.one_in(2)) add(List::Evidence, draw_word(choices_));
    if (choices_.one_in(3)) add(List::Effects, known_text(List::Effects));
    Claim claim;
    for (int left = choices_.pick(std::array{1, 0, 1, 2, 2, 3}); left > 0; --left) {
      claim.references.push_back(sought_text(List::Evidence));
    }
    emit(claim);
  }

  void save() {
    if (!choices_.one_in(3)) emit(Reload{});
    emit(choices_.one_in(2) ? Operation{ToRecord{}} : Operation{Show{}});
  }

  /// Looks at the run before it is replaced, or what led to it would go unchecked.
  void replace(Operation operation) {
    if (!operations_.empty()) show();
    emit(std::move(operation));
  }

  void create() {
    static constexpr std::array<std::uint8_t, 6> invalid{0, 17, 0, 17, 129, 255};
    replace(Create{choices_.one_in(3) ? choices_.pick(invalid) : draw_factor(choices_)});
  }

  void load() {
    replace(FromRecord{encode(draw_image(choices_))});
    if (choices_.one_in(2)) add_some();
    if (choices_.one_in(3)) emit(Reload{});
    // Only an archive shows the factor and a flow's memory.
    emit(ToRecord{});
  }

  void load_bad() {
    emit(FromRecord{draw_bad_record(choices_)});
    if (choices_.one_in(6)) emit(ToRecord{});
  }

  /// Leaves room for at most one entry: by a burst of operations, or by loading a long list.
  void nearly_fill(List list) {
    const std::size_t room = ceiling(list, history().factor()) - history().size(list);
    const bool affordable = operations_.size() + room < longest_case;
    if (affordable && !choices_.one_in(2)) {
      for (std::size_t left = room; left > 1; --left) add_new(list);
      return;
    }
    Image image = draw_image(choices_);
    pad(image, list, ceiling(list, image.factor) - 1);
    replace(FromRecord{encode(image)});
  }

  void cross_ceiling() {
    const List list = choices_.pick(lists);
    nearly_fill(list);
    // Neither a repeat nor a refusal may use up the last place.
    if (choices_.one_in(3)) add(list, may_repeat(list) ? "" : known_text(list));
    add_new(list);
    if (choices_.one_in(3)) save();
    if (!choices_.one_in(4)) add(list, known_text(list));
    if (choices_.one_in(4)) add(list, "");
    if (!choices_.one_in(8)) add_new(list);
    if (choices_.one_in(3)) add(list, known_text(list));
    if (choices_.one_in(6)) replace(FromRecord{encode(history().image())});
  }

  Choices& choices_;
  Model model_;
  std::vector<Operation> operations_;
  /// Starts above every number that `pad` gives, so that a new entry is always new.
  std::size_t next_number_ = 10'000;
};

}  // namespace
}  // namespace checkpoint

std::vector<cases::Checkpoint::Operation> Checkpoint::generate(Choices& choices) {
  return checkpoint::Generator(choices).generate();
}

}  // namespace plumbline::oracles
