#include "playground/host/pairing.h"

#include <algorithm>
#include <tuple>

#include "playground/core/contents.h"
#include "playground/fast/distance.h"
#include "playground/host/named_match.h"
#include "playground/host/shortlist.h"

namespace plumbline::host {
namespace {

using namespace playground;
using playground::internal::contents_of;
using Texts = std::vector<std::string_view>;

constexpr Score enough_in_place = {3, 5};
constexpr Score enough_anywhere = {2, 5};

/// PLAYGROUND-28
constexpr std::int64_t work_for_a_file = 2'000'000'000;

/// Up to this many pairs of a round are all compared. Beyond it each file gets a shortlist.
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
  std::optional<playground::internal::Pattern> pattern_;
};

struct Offer {
  std::size_t file;
  FileMatch match;
  /// The sum of its matches' own scores, over their number.
  double nearness;
  PathGap gap;

  /// PLAYGROUND-26
  [[nodiscard]] bool is_better_than(const Offer& other) const {
    if (other.match.score.is_below(match.score)) return true;
    if (match.score.is_below(other.match.score)) return false;
    return std::tuple(-nearness, gap, match.slot, file) <
           std::tuple(-other.nearness, other.gap, other.match.slot, other.file);
  }
};

double nearness_of(const FileMatch& match) {
  // In order, so that the same scores in another order give the very same sum.
  std::vector<double> scores;
  for (const Match& one : match.matches) scores.push_back(one.score());
  std::ranges::sort(scores);
  double sum = 0;
  for (const double one : scores) sum += one;
  return sum / static_cast<double>(std::max<std::size_t>(match.score.matched, 1));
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
        work_(files.size(), work_for_a_file),
        is_settled_(files.size()) {}

  /// PLAYGROUND-26
  std::vector<Pairing> pair(const Gone& gone) && {
    Round all;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      try_in_place(file);
      if (!is_settled_[file]) all.files.push_back(file);
    }
    if (!all.files.empty()) {
      const std::set<Slot>& slots = gone(map_);
      all.entries.assign(slots.begin(), slots.end());
      pair_with_gone(std::move(all));
    }
    for (std::size_t file = 0; file < files_.size(); ++file) {
      found_[file].was_cut_short = work_[file] < 0;
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] const File& entry(Slot slot) const { return map_.files().at(slot); }
  [[nodiscard]] const Note& note(Slot slot) const { return note_of(notes_, slot); }

  FileMatch compare(std::size_t file, Slot slot) {
    if (on_progress_) on_progress_(settled_count_);
    auto [matches, scored] =
        match_named(entry(slot), note(slot), files_[file].literals, work_[file]);
    return {slot, std::move(matches), scored};
  }

  void try_in_place(std::size_t file) {
    const auto slot = map_.find(files_[file].path);
    if (!slot) return;
    FileMatch own = compare(file, *slot);
    const bool is_enough = !own.score.is_below(enough_in_place);
    if (!note(*slot).is_deleted || is_enough) found_[file].match = std::move(own);
    // One that has just gone may have a better claim than one that was deleted from here.
    if (is_enough && !note(*slot).is_deleted) settle(file);
  }

  void settle(std::size_t file) {
    is_settled_[file] = true;
    ++settled_count_;
  }

  [[nodiscard]] bool has_come_back(std::size_t file) const {
    return found_[file].match && note(found_[file].match->slot).is_deleted;
  }

  /// PLAYGROUND-26
  void pair_with_gone(Round all) {
    std::ranges::sort(all.files, {}, [&](std::size_t file) -> auto& { return files_[file].path; });
    std::ranges::sort(all.entries, {}, [&](Slot slot) -> auto& { return entry(slot).path; });
    Round deleted{all.files, {}};
    std::ranges::copy_if(all.entries, std::back_inserter(deleted.entries),
                         [&](Slot slot) { return note(slot).is_deleted; });
    std::erase_if(all.entries, [&](Slot slot) { return note(slot).is_deleted; });

    const auto digest = [&](std::size_t file) { return Texts{files_[file].digest}; };
    const auto narrow = [&](std::size_t file) {
      Texts texts;
      for (const Literal& one : files_[file].literals) {
        if (one.narrow_content) texts.emplace_back(*one.narrow_content);
      }
      return texts;
    };
    const auto narrow_entry = [&](Slot slot) {
      return note(slot).is_narrow() ? contents_of(entry(slot).prompts) : Texts();
    };
    pair_equal(all, digest, [&](Slot slot) { return Texts{note(slot).source}; });
    pair_equal(
        all, [&](std::size_t file) { return contents_of(files_[file].literals); },
        [&](Slot slot) {
          return note(slot).is_narrow() ? Texts() : contents_of(entry(slot).prompts);
        });
    pair_equal(all, narrow, narrow_entry);

    // A deleted entry goes only to a file of its name, and never to one that has an entry.
    std::erase_if(deleted.files, [&](std::size_t file) { return found_[file].match.has_value(); });
    const auto named = [](Texts texts, std::string_view path) {
      if (!texts.empty()) texts.push_back(name_in(path));
      return texts;
    };
    pair_equal(
        deleted, [&](std::size_t file) { return named(digest(file), files_[file].path); },
        [&](Slot slot) { return named({note(slot).source}, entry(slot).path); });
    pair_equal(
        deleted, [&](std::size_t file) { return named(narrow(file), files_[file].path); },
        [&](Slot slot) { return named(narrow_entry(slot), entry(slot).path); });

    std::erase_if(all.files, [&](std::size_t file) {
      return files_[file].literals.empty() || has_come_back(file);
    });
    std::erase_if(all.entries, [&](Slot slot) { return entry(slot).prompts.empty(); });
    pair_best(std::move(all), false);
  }

  /// Pairs those whose keys are equal and not empty.
  template <class FileKey, class EntryKey>
  void pair_equal(const Round& all, FileKey key_of_file, EntryKey key_of_entry) {
    std::map<Texts, Round> groups;
    for (const Slot slot : all.entries) {
      if (taken_.contains(slot)) continue;
      if (Texts key = key_of_entry(slot); !key.empty()) {
        groups[std::move(key)].entries.push_back(slot);
      }
    }
    for (const std::size_t file : all.files) {
      const auto group =
          is_settled_[file] || groups.empty() ? groups.end() : groups.find(key_of_file(file));
      if (group != groups.end()) group->second.files.push_back(file);
    }
    for (auto& [key, group] : groups) pair_best(std::move(group), true);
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
        settle(offer.file);
        found_[offer.file].match =
            are_equal ? compare(offer.file, offer.match.slot) : std::move(offer.match);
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
      for (const Slot slot : round.entries) items.push_back(features_of_entry(entry(slot)));
      const Shortlist shortlist(items);
      for (std::size_t i = 0; i < lists.size(); ++i) {
        const double where = (static_cast<double>(i) + 0.5) / static_cast<double>(lists.size());
        const auto nearest =
            shortlist.nearest(features_of_file(files_[round.files[i]]), count, where);
        lists[i].insert(nearest.begin(), nearest.end());
      }
    };
    const auto by_path = [](const auto& file) { return features_of_path(file.path); };
    add(by_path, by_path);
    if (are_equal) return lists;
    add([](const File& file) { return features_of_texts(contents_of(file.prompts)); },
        [](const Scanned& file) { return features_of_texts(contents_of(file.literals)); });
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
        const Slot slot = round.entries[place];
        auto match = are_equal ? FileMatch{slot, {}, {}} : rival(file, slot);
        if (!match) continue;
        const double nearness = nearness_of(*match);
        offers.push_back({file, std::move(*match), nearness, shape.gap_to(shapes[place])});
      }
    }
    return offers;
  }

  /// Nothing unless the entry is near enough, and nearer than the one at the file's own path.
  std::optional<FileMatch> rival(std::size_t file, Slot slot) {
    const auto [fewer, more] =
        std::ranges::minmax({files_[file].literals.size(), entry(slot).prompts.size()});
    const bool is_hopeless =
        Score{fewer, more}.is_below(enough_anywhere) && !note(slot).is_narrow();
    if (is_hopeless || work_[file] < 0) return std::nullopt;
    FileMatch match = compare(file, slot);
    const auto& own = found_[file].match;
    if (match.score.is_below(enough_anywhere) || (own && !own->score.is_below(match.score))) {
      return std::nullopt;
    }
    return match;
  }

  const Map& map_;
  const Notes& notes_;
  std::span<const Scanned> files_;
  const OnPaired& on_progress_;
  std::size_t settled_count_ = 0;
  std::vector<Pairing> found_;
  std::vector<std::int64_t> work_;
  std::vector<bool> is_settled_;
  std::set<Slot> taken_;
};

}  // namespace

std::vector<Pairing> pair_files(const Map& map, const Notes& notes, std::span<const Scanned> files,
                                const Gone& gone, const OnPaired& on_progress) {
  return Pairer(map, notes, files, on_progress).pair(gone);
}

}  // namespace plumbline::host
