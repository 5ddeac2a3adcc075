// Pairing files with entries, PLAYGROUND-26 and 27, by brute force and from the specification
// alone. It leaves out shortlists, and entries with no note.
#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <tuple>

#include "naming_model.h"
#include "playground/distance.h"
#include "playground/map.h"

namespace plumbline::playground {

/// A source, with what the commands know of it and the core does not.
struct SourceFile {
  model::Source source;
  std::string text;
  NamedTexts prompts;  ///< A broken source has these in its text too.
};
using SourceFiles = std::vector<SourceFile>;

struct EntryNote {
  std::string text;  ///< Stands for its digest.
  NamedTexts prompts;
  bool deleted = false;
};
/// By the entry's id.
using EntryNotes = std::map<std::string, EntryNote>;

inline std::string file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

inline int folders_apart(const std::string& one, const std::string& other) {
  std::map<std::string, int> surplus;
  for (const auto& name : std::filesystem::path(one).parent_path()) ++surplus[name];
  for (const auto& name : std::filesystem::path(other).parent_path()) --surplus[name];
  int apart = 0;
  for (const auto& [name, count] : surplus) apart += std::abs(count);
  return apart;
}

inline std::size_t bytes_apart(const std::string& one, const std::string& other) {
  return model::levenshtein(std::u32string(one.begin(), one.end()),
                            std::u32string(other.begin(), other.end()));
}

/// In billionths, so that equal means are equal whatever the order of the sum.
inline long long mean_own_score(const model::Matched& matched) {
  double sum = 0;
  for (const model::Pairing& match : matched.matches) sum += own_score(match);
  return std::llround(1e9 * sum / std::max(matched.matched, 1U));
}

/// PLAYGROUND-26.
class FilePairer {
 public:
  /// For each file, its entry in the map, or null if it is new.
  static std::vector<const model::ShownFile*> pair(const model::Map& map, const EntryNotes& known,
                                                   const SourceFiles& files, const Texts& gone,
                                                   oracles::Notes& notes) {
    FilePairer pairer(map, known, files, gone, notes);
    for (int step = 1; step <= 6; ++step) {
      while (pairer.take_best(step)) {
      }
    }
    pairer.note_withheld();
    return pairer.chosen_;
  }

 private:
  static constexpr model::Fraction enough_to_keep{3, 5};
  static constexpr model::Fraction enough_to_take{2, 5};

  struct Pair {
    std::size_t file;
    const model::ShownFile* entry;
    /// The higher is the better.
    std::pair<model::Fraction, long long> merit{{1, 1}, 0};
    /// The lower is the better.
    std::tuple<bool, int, std::size_t> remoteness{};
  };

  FilePairer(const model::Map& map, const EntryNotes& known, const SourceFiles& files,
             const Texts& gone, oracles::Notes& notes)
      : map_(map),
        known_(known),
        files_(files),
        gone_(gone),
        notes_(notes),
        chosen_(files.size()) {}

  [[nodiscard]] const EntryNote& note(const model::ShownFile& entry) const {
    return known_.at(entry.info.id);
  }

  [[nodiscard]] bool is_gone(const model::ShownFile& entry) const {
    return std::ranges::count(gone_, entry.info.path) > 0;
  }

  [[nodiscard]] model::Matched match(const SourceFile& file, const model::ShownFile& entry) const {
    return NameMatcher::match(note(entry).prompts, file.prompts);
  }

  /// The entry at the file's own path, unless that is deleted.
  [[nodiscard]] const model::ShownFile* live_entry(const SourceFile& file) const {
    const model::ShownFile* own = map_.find_path(file.source.path);
    return own && !note(*own).deleted ? own : nullptr;
  }

  [[nodiscard]] bool comes_back(const SourceFile& file, const model::ShownFile& entry) const {
    if (entry.info.path == file.source.path) {
      return model::score(match(file, entry)) >= enough_to_keep;
    }
    return live_entry(file) == nullptr && is_gone(entry) && note(entry).text == file.text &&
           file_name(entry.info.path) == file_name(file.source.path);
  }

  [[nodiscard]] bool is_alike(const SourceFile& file, const model::ShownFile& entry) const {
    const model::Matched matched = match(file, entry);
    const model::ShownFile* own = live_entry(file);
    return matched.matched > 0 && model::score(matched) >= enough_to_take &&
           (own == nullptr || model::score(matched) > model::score(match(file, *own)));
  }

  [[nodiscard]] bool allows(int step, const SourceFile& file, const model::ShownFile& entry) const {
    const EntryNote& had = note(entry);
    const bool may_move = is_gone(entry) && !had.deleted;
    switch (step) {
      case 1:
        return &entry == live_entry(file) && model::score(match(file, entry)) >= enough_to_keep;
      case 2:
        return may_move && had.text == file.text;
      case 3:
        return may_move && !had.prompts.empty() &&
               contents_of(had.prompts) == contents_of(file.prompts);
      case 4:
        return had.deleted && comes_back(file, entry);
      case 5:
        return may_move && is_alike(file, entry);
      default:
        return &entry == live_entry(file);
    }
  }

  [[nodiscard]] Pair ranked(int step, std::size_t file, const model::ShownFile& entry) const {
    Pair pair{file, &entry};
    if (step == 5) {
      const model::Matched matched = match(files_[file], entry);
      pair.merit = {model::score(matched), mean_own_score(matched)};
    }
    const std::string& from = entry.info.path;
    const std::string& to = files_[file].source.path;
    if (from == to) return pair;
    pair.remoteness = {file_name(from) != file_name(to), folders_apart(from, to),
                       bytes_apart(from, to)};
    return pair;
  }

  /// In the order that settles the last ties: by entry, and then by file.
  [[nodiscard]] std::vector<Pair> free_pairs(int step) const {
    std::vector<Pair> pairs;
    for (const model::ShownFile& entry : map_.entries()) {
      if (std::ranges::count(chosen_, &entry) > 0) continue;
      for (std::size_t file = 0; file < files_.size(); ++file) {
        if (chosen_[file] || !allows(step, files_[file], entry)) continue;
        pairs.push_back(ranked(step, file, entry));
      }
    }
    return pairs;
  }

  bool take_best(int step) {
    const std::vector<Pair> pairs = free_pairs(step);
    if (pairs.empty()) return false;
    const Pair& best = *std::ranges::min_element(pairs, [](const Pair& a, const Pair& b) {
      return std::tie(b.merit, a.remoteness) < std::tie(a.merit, b.remoteness);
    });
    note_taking(step, best, pairs);
    chosen_[best.file] = best.entry;
    return true;
  }

  void note_taking(int step, const Pair& best, const std::vector<Pair>& pairs) {
    if (step == 3) notes_.reach("equal prompts in another source");
    if (step == 4) notes_.reach("a deleted file that comes back");
    if (step == 5) notes_.reach("a rename with an edit");
    for (const Pair& rival : pairs) {
      if (rival.file == best.file && rival.merit == best.merit && rival.entry < best.entry) {
        notes_.reach("a tie that the path decides");
      }
    }
    if (step != 2) return;
    for (const Pair& rival : free_pairs(3)) {
      if (rival.file == best.file && rival.remoteness < best.remoteness) {
        notes_.reach("the same source beats a nearer path");
      }
    }
  }

  void note_withheld() {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      for (const model::ShownFile& entry : map_.entries()) {
        if (chosen_[file] != nullptr || std::ranges::count(chosen_, &entry) > 0) continue;
        if (note(entry).deleted && is_alike(files_[file], entry)) {
          notes_.reach("a deleted file's ids withheld");
        }
      }
    }
  }

  const model::Map& map_;
  const EntryNotes& known_;
  const SourceFiles& files_;
  const Texts& gone_;
  oracles::Notes& notes_;
  std::vector<const model::ShownFile*> chosen_;
};

/// What became of one file.
struct Resolution {
  std::optional<model::ShownFile> before;
  model::ShownFile after;
  model::Matched matched;
};

inline void note_matches(const NamedTexts& olds, const NamedTexts& news,
                         const model::Matched& matched, oracles::Notes& notes) {
  const model::Matched nameless = match_texts(contents_of(olds), contents_of(news));
  for (std::size_t i = 0; i < news.size(); ++i) {
    const model::Pairing& match = matched.matches[i];
    if (match.reason == model::Pairing::Reason::Content && match != nameless.matches[i]) {
      notes.reach("a name decides between equal texts");
    }
    if (5 * match.distance > 3 * match.length) notes.reach("a prompt that grows a lot");
  }
  if (matched.matched < olds.size()) notes.reach("a removed prompt");
}

/// Pairs files that parse, and brings the map and its notes up to date.
inline std::vector<Resolution> resolve_files(model::Map& map, EntryNotes& known,
                                             const SourceFiles& files, const Texts& gone,
                                             oracles::Notes& notes) {
  const model::Map before = map;
  const auto entries = FilePairer::pair(before, known, files, gone, notes);
  std::vector<Resolution> resolutions;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [source, text, prompts] = files[i];
    const model::ShownFile* entry = entries[i];
    const NamedTexts olds = entry ? known.at(entry->info.id).prompts : NamedTexts();
    const model::Matched matched = NameMatcher::match(olds, prompts);
    note_matches(olds, prompts, matched, notes);
    if (entry && entry->info.path != source.path) notes.reach("a rename");

    oracles::Notes uncited;
    map.resolve_as(source, entry, matched, 1, uncited);
    const model::ShownFile& after = *map.find_path(source.path);
    known[after.info.id] = {text, prompts};
    resolutions.push_back({entry ? std::optional(*entry) : std::nullopt, after, matched});
  }
  return resolutions;
}

/// PLAYGROUND-27: whether a gone entry may have moved to one of the sources that were skipped.
inline bool is_spared(const model::Map& map, const model::ShownFile& entry,
                      const SourceFiles& skipped) {
  for (const SourceFile& file : skipped) {
    if (map.find_path(file.source.path)) continue;
    if (file_name(file.source.path) == file_name(entry.info.path)) return true;
    for (const model::ShownPrompt& prompt : entry.prompts) {
      if (file.text.contains(prompt.content.substr(0, 16))) return true;
    }
  }
  return false;
}

}  // namespace plumbline::playground
