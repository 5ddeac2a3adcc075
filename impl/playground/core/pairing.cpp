#include "pairing.h"

#include <algorithm>
#include <tuple>

#include "../fast/distance.h"
#include "../fast/shortlist.h"
#include "contents.h"
#include "named_match.h"

namespace plumbline::playground {
namespace {

using internal::contents_of;
using internal::enough_anywhere;
using internal::enough_in_place;
using Texts = std::vector<std::string_view>;

/// Up to this many pairs of a round are all compared. Beyond it each file gets a shortlist, and
/// the round is repeated for as long as it pairs an eighth of what is left.
constexpr std::size_t most_pairs = 1'024;
constexpr std::size_t shortest_list = 4;

std::string_view name_in(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// The less the more alike: whether the names differ, the folders that only one has, and the edits.
using PathGap = std::tuple<bool, std::size_t, std::size_t>;

/// A path, made ready to be compared.
class PathShape {
 public:
  explicit PathShape(std::string_view path) : name_(name_in(path)) {
    for (const char byte : path) bytes_.push_back(static_cast<unsigned char>(byte));
    for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;
         path.remove_prefix(slash + 1)) {
      folders_.push_back(path.substr(0, slash));
    }
    std::ranges::sort(folders_);
  }

  [[nodiscard]] PathGap gap_to(const PathShape& other) {
    Texts unshared;
    std::ranges::set_symmetric_difference(folders_, other.folders_, std::back_inserter(unshared));
    if (!pattern_) pattern_.emplace(bytes_, 256);
    return {name_ != other.name_, unshared.size(), *pattern_->distance_to(other.bytes_, SIZE_MAX)};
  }

 private:
  std::string_view name_;
  Texts folders_;
  std::vector<std::uint32_t> bytes_;
  std::optional<internal::Pattern> pattern_;
};

struct Offer {
  std::size_t file;
  FileMatch match;
  bool is_same_source = false;
  /// Of the sources, or 0 if they are not alike.
  Score likeness{0, 1};
  Score nearness{};
  bool is_deleted = false;
  PathGap gap{};

  /// PLAYGROUND-26
  [[nodiscard]] bool is_better_than(const Offer& other) const {
    if (is_same_source != other.is_same_source) return is_same_source;
    for (const auto score : {&Offer::likeness, &Offer::nearness}) {
      if ((other.*score).is_below(this->*score)) return true;
      if ((this->*score).is_below(other.*score)) return false;
    }
    return std::tuple(is_deleted, gap, match.slot, file) <
           std::tuple(other.is_deleted, other.gap, other.match.slot, other.file);
  }
};

/// PLAYGROUND-26. In whole millionths, so that ties are exact.
Score nearness_of(const FileMatch& match) {
  Score sum{0, 1'000'000 * match.score.out_of};
  for (const Match& one : match.matches) {
    if (!one.is_matched()) continue;
    sum.matched +=
        one.distance == 0 ? 1'000'000 : 1'000'000 * (one.length - one.distance) / one.length;
  }
  return sum;
}

/// Files that lack an entry, and gone entries that might be theirs.
struct Round {
  std::vector<std::size_t> files;
  std::vector<Slot> entries;
};

class Pairer {
 public:
  Pairer(const Map& map, const Notes& notes, std::span<const Scanned> files,
         const OnPaired& on_progress)
      : map_(map),
        notes_(notes),
        files_(files),
        on_progress_(on_progress),
        found_(files.size()),
        own_(files.size()),
        is_settled_(files.size()) {}

  /// PLAYGROUND-26
  std::vector<Pairing> pair(const Gone& gone) && {
    Round all;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      try_in_place(file);
      if (!is_settled_[file]) all.files.push_back(file);
    }
    if (all.files.empty()) return std::move(found_);
    const std::set<Slot>& slots = gone(map_);
    all.entries.assign(slots.begin(), slots.end());
    pair_with_gone(all);
    for (const std::size_t file : all.files) {
      if (!is_settled_[file] && own_[file]) found_[file].match = std::move(own_[file]->match);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] const File& entry(Slot slot) const { return map_.files().at(slot); }
  [[nodiscard]] const Note& note(Slot slot) const { return note_of(notes_, slot); }

  FileMatch compare(std::size_t file, Slot slot) {
    if (on_progress_) on_progress_(settled_count_);
    auto [matches, scored] =
        match_named(entry(slot), note(slot), files_[file].literals, found_[file].work);
    return {slot, std::move(matches), scored};
  }

  /// All that can be said of a pair without matching its prompts.
  [[nodiscard]] Offer by_source(std::size_t file, Slot slot) const {
    Offer offer{file, {slot, {}, {}}, files_[file].digest == note(slot).source};
    offer.is_deleted = note(slot).is_deleted;
    if (offer.is_same_source || entry(slot).prompts.empty()) return offer;
    const Score likeness = likeness_of(files_[file].lines, note(slot).lines);
    if (Score{1, 2}.is_below(likeness)) offer.likeness = likeness;
    return offer;
  }

  static bool is_alike(const Offer& offer) {
    return offer.is_same_source || offer.likeness.matched > 0;
  }

  static void add_match(Offer& offer, FileMatch match) {
    if (!offer.is_same_source) offer.nearness = nearness_of(match);
    offer.match = std::move(match);
  }

  /// PLAYGROUND-26. No other file can take this entry, so it is only the offer to beat.
  void try_in_place(std::size_t file) {
    const auto slot = map_.find(files_[file].path);
    if (!slot) return;
    FileMatch match = compare(file, *slot);
    const bool is_enough = !match.score.is_below(enough_in_place);
    if (is_enough && !note(*slot).is_deleted) return settle(file, std::move(match));
    Offer offer = by_source(file, *slot);
    add_match(offer, std::move(match));
    if (!offer.is_deleted || is_enough || is_alike(offer)) own_[file] = std::move(offer);
  }

  void settle(std::size_t file, FileMatch match) {
    found_[file].match = std::move(match);
    is_settled_[file] = true;
    ++settled_count_;
  }

  /// The very same source outranks all else, so those pairs are made first, in small rounds.
  void pair_with_gone(Round all) {
    std::ranges::sort(all.files, {}, [&](std::size_t file) -> auto& { return files_[file].path; });
    std::ranges::sort(all.entries, {}, [&](Slot slot) -> auto& { return entry(slot).path; });
    std::map<std::string_view, Round> by_digest;
    for (const Slot slot : all.entries) by_digest[note(slot).source].entries.push_back(slot);
    for (const std::size_t file : all.files) {
      const auto same = by_digest.find(files_[file].digest);
      if (same != by_digest.end()) same->second.files.push_back(file);
    }
    for (auto& [digest, round] : by_digest) pair_best(std::move(round), true);

    std::erase_if(all.files, [&](std::size_t file) { return files_[file].literals.empty(); });
    std::erase_if(all.entries, [&](Slot slot) { return entry(slot).prompts.empty(); });
    pair_best(std::move(all), false);
  }

  /// Takes the best offers first, while both ends are free. With shortlists, what is left is tried
  /// again (PLAYGROUND-26).
  void pair_best(Round round, bool are_equal) {
    for (std::size_t before = SIZE_MAX;;) {
      std::erase_if(round.files, [&](std::size_t file) { return is_settled_[file]; });
      std::erase_if(round.entries, [&](Slot slot) { return taken_.contains(slot); });
      const std::size_t left = std::min(round.files.size(), round.entries.size());
      // A pass that pairs few shows that the rest are unrelated.
      if (left == 0 || left == before || (!are_equal && left > before - (before / 8))) return;
      before = left;
      const bool compares_all = round.files.size() * round.entries.size() <= most_pairs;
      std::vector<Offer> offers = offers_in(round, compares_all, are_equal);
      std::ranges::sort(offers, &Offer::is_better_than);
      for (Offer& offer : offers) {
        if (is_settled_[offer.file] || !taken_.insert(offer.match.slot).second) continue;
        settle(offer.file, offer.is_same_source ? compare(offer.file, offer.match.slot)
                                                : std::move(offer.match));
      }
      if (compares_all) return;
    }
  }

  /// For each file, the places in the round of the entries to compare it with (PLAYGROUND-23).
  std::vector<std::set<std::size_t>> shortlists(const Round& round, bool are_equal) const {
    const std::size_t count = std::max(shortest_list, most_pairs / round.files.size());
    std::vector<std::set<std::size_t>> lists(round.files.size());
    const auto add = [&](const auto& features_of_entry, const auto& features_of_file) {
      std::vector<Features> items;
      items.reserve(round.entries.size());
      for (const Slot slot : round.entries) items.push_back(features_of_entry(slot));
      const Shortlist shortlist(items);
      for (std::size_t i = 0; i < lists.size(); ++i) {
        const double where = (static_cast<double>(i) + 0.5) / static_cast<double>(lists.size());
        const auto nearest =
            shortlist.nearest(features_of_file(files_[round.files[i]]), count, where);
        lists[i].insert(nearest.begin(), nearest.end());
      }
    };
    add([&](Slot slot) { return features_of_path(entry(slot).path); },
        [](const Scanned& file) { return features_of_path(file.path); });
    if (are_equal) return lists;
    add(
        [&](Slot slot) {
          return features_of_texts(contents_of(entry(slot).prompts), note(slot).lines);
        },
        [](const Scanned& file) {
          return features_of_texts(contents_of(file.literals), file.lines);
        });
    return lists;
  }

  std::vector<Offer> offers_in(const Round& round, bool compares_all, bool are_equal) {
    const auto lists =
        compares_all ? std::vector<std::set<std::size_t>>() : shortlists(round, are_equal);
    std::set<std::size_t> everything;
    std::vector<PathShape> shapes;
    for (const Slot slot : round.entries) {
      if (compares_all) everything.insert(shapes.size());
      shapes.emplace_back(entry(slot).path);
    }
    std::vector<Offer> offers;
    for (std::size_t i = 0; i < round.files.size(); ++i) {
      const std::size_t file = round.files[i];
      PathShape shape(files_[file].path);
      for (const std::size_t place : compares_all ? everything : lists[i]) {
        auto offer = rival(file, round.entries[place]);
        if (!offer) continue;
        offer->gap = shape.gap_to(shapes[place]);
        if (!own_[file] || offer->is_better_than(*own_[file])) offers.push_back(std::move(*offer));
      }
    }
    return offers;
  }

  /// PLAYGROUND-26. Nothing unless the file may take this gone entry.
  std::optional<Offer> rival(std::size_t file, Slot slot) {
    Offer offer = by_source(file, slot);
    if (offer.is_deleted && name_in(entry(slot).path) != name_in(files_[file].path)) {
      return std::nullopt;
    }
    if (offer.is_same_source) return offer;
    // Where a release kept nothing of a source's lines, all of its prompts must do for them.
    const Score needed = offer.is_deleted ? Score{1, 1} : enough_anywhere;
    const auto [fewer, more] =
        std::ranges::minmax({files_[file].literals.size(), entry(slot).prompts.size()});
    const bool is_hopeless = (Score{fewer, more}.is_below(needed) && !note(slot).is_narrow()) ||
                             (offer.is_deleted && !note(slot).lines.empty());
    if (found_[file].work < 0 || (is_hopeless && !is_alike(offer))) return std::nullopt;
    add_match(offer, compare(file, slot));
    const Score score = offer.match.score;
    const bool is_near =
        score.matched > 0 && !(offer.is_deleted ? offer.nearness : score).is_below(needed);
    return is_alike(offer) || is_near ? std::optional(std::move(offer)) : std::nullopt;
  }

  const Map& map_;
  const Notes& notes_;
  std::span<const Scanned> files_;
  const OnPaired& on_progress_;
  std::size_t settled_count_ = 0;
  std::vector<Pairing> found_;
  std::vector<std::optional<Offer>> own_;
  std::vector<bool> is_settled_;
  std::set<Slot> taken_;
};

}  // namespace

std::vector<Pairing> pair_files(const Map& map, const Notes& notes, std::span<const Scanned> files,
                                const Gone& gone, const OnPaired& on_progress) {
  return Pairer(map, notes, files, on_progress).pair(gone);
}

}  // namespace plumbline::playground
