#include "playground/project.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "playground/distance.h"
#include "playground/naming.h"
#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

constexpr Fraction own_entry_score{3, 5};
constexpr Fraction gone_entry_score{2, 5};
constexpr Fraction half{1, 2};
constexpr std::size_t shortest_from_deleted = 32;

/// A file that is being resolved.
struct Reading {
  const ProjectFile* file;
  std::vector<NotedPrompt> prompts;  ///< Their ids are empty until they get them.
  std::optional<std::size_t> entry;
  Matched first;  ///< Against all of its entry's prompts.
  bool took_ids = false;
  std::optional<std::size_t> displaced{};  ///< The entry that loses its path to it.
};

const ProjectFile* file_at(const Project& project, const std::string& path) {
  const auto found = std::ranges::find(project.files, path, &ProjectFile::path);
  return found == project.files.end() ? nullptr : &*found;
}

const NotedPrompt* with_id(const std::vector<NotedPrompt>& prompts, const std::string& id) {
  const auto found = std::ranges::find(prompts, id, &NotedPrompt::id);
  return found == prompts.end() ? nullptr : &*found;
}

Matched match_noted(const std::vector<NotedPrompt>& olds, const std::vector<NamedText>& news,
                    Notes& notes) {
  std::vector<NamedText> texts;
  std::ranges::transform(olds, std::back_inserter(texts), &NotedPrompt::text);
  return match_by_name(texts, news, notes);
}

// Files

Fraction likeness_of(const NotedEntry& entry, const ProjectFile& file) {
  if (entry.prompts.empty() || file.prompts.empty()) return {0, 1};
  const auto counted = [](const std::vector<std::string>& lines) {
    std::set<std::string_view> distinct;
    for (const std::string_view line : lines) {
      const std::size_t start = line.find_first_not_of(" \t");
      if (start == std::string_view::npos) continue;
      distinct.insert(line.substr(start, line.find_last_not_of(" \t") + 1 - start));
    }
    return distinct;
  };
  const auto olds = counted(entry.lines);
  const auto news = counted(file.lines);
  std::uint64_t shared = 0;
  for (const std::string_view line : news) shared += olds.count(line);
  return {shared, std::max({olds.size(), news.size(), std::size_t{1}})};
}

/// What the score lacks of 1, with each match counting as its own score.
Fraction farness_of(const Matched& matched) {
  constexpr std::uint64_t million = 1'000'000;
  std::uint64_t lacking = million * matched.out_of;
  for (const Pairing& pairing : matched.matches) {
    if (pairing.reason == Pairing::Reason::New) continue;
    const std::uint64_t length = std::max(pairing.length, 1U);
    lacking -= million * (length - pairing.distance) / length;
  }
  return {lacking, std::max<std::uint64_t>(million * matched.out_of, 1)};
}

std::string file_name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::size_t unshared_folders(const std::string& one, const std::string& other) {
  const auto folders = [](const std::string& path) {
    std::multiset<std::string> names;
    for (std::size_t start = 0, end = 0; (end = path.find('/', start)) != std::string::npos;
         start = end + 1) {
      if (end > start) names.insert(path.substr(start, end - start));
    }
    return names;
  };
  std::vector<std::string> unshared;
  std::ranges::set_symmetric_difference(folders(one), folders(other), std::back_inserter(unshared));
  return unshared.size();
}

struct FilePair {
  /// The more alike pair has the smaller rank. `note_ranking` names its terms.
  std::tuple<Fraction, Fraction, bool, bool, std::size_t, std::size_t, std::size_t, std::size_t>
      rank;
  std::size_t entry;
  std::size_t reading;
};

/// The table of PLAYGROUND-26, for an entry that is gone or at the file's path, and its ranking.
std::optional<FilePair> rank_pair(const NotedEntry& entry, std::size_t entry_index,
                                  const ProjectFile& file, std::size_t file_index, Notes& notes) {
  Notes ignored;
  const Matched matched = match_noted(entry.prompts, file.prompts, ignored);
  const Fraction likeness = likeness_of(entry, file);
  const bool same = entry.lines == file.lines;
  const bool alike = same || likeness > half;
  const bool same_name = file_name_of(entry.path) == file_name_of(file.path);
  if (likeness == half) notes.reach("likeness of a half");

  bool allowed = false;
  if (entry.path == file.path) {
    allowed = !entry.deleted || alike || score(matched) >= own_entry_score;
    if (!allowed) notes.reach("unlike file at a deleted path");
  } else if (entry.deleted) {
    allowed = alike && same_name;
    if (alike && !allowed) notes.reach("like a deleted file of another name");
  } else {
    const bool scores = matched.matched > 0 && score(matched) >= gone_entry_score;
    allowed = alike || scores;
    if (alike != scores) notes.reach(alike ? "gone entry only alike" : "gone entry only scores");
  }
  if (!allowed) return std::nullopt;

  // Every likeness up to a half ranks as a half does.
  const Fraction counted = std::max(likeness, half);
  const Fraction unlikeness =
      same ? Fraction{0, 1} : Fraction{counted.denominator, counted.numerator};
  const auto bytes = [](const std::string& path) {
    return std::u32string(path.begin(), path.end());
  };
  return FilePair{{unlikeness, same ? Fraction{0, 1} : farness_of(matched), entry.deleted,
                   !same_name, unshared_folders(entry.path, file.path),
                   levenshtein(bytes(entry.path), bytes(file.path)), entry_index, file_index},
                  entry_index,
                  file_index};
}

/// Notes the first term in which a pair beat a rival.
template <std::size_t Term = 0>
void note_ranking(const FilePair& winner, const FilePair& rival, Notes& notes) {
  constexpr std::array deciders{
      "likeness decides", "nearer prompts decide", "deletion decides",    "file name decides",
      "folders decide",   "path distance decides", "entry order decides", "file order decides"};
  if constexpr (Term < deciders.size()) {
    if (std::get<Term>(winner.rank) != std::get<Term>(rival.rank)) {
      return notes.reach(deciders[Term]);
    }
    note_ranking<Term + 1>(winner, rival, notes);
  }
}

/// One operation. Until `store`, each entry has the prompts that it had before.
class Resolution {
 public:
  Resolution(std::vector<NotedEntry>& entries, const Project& project, Notes& notes)
      : entries_(entries), project_(project), notes_(notes) {
    for (const ProjectFile& file : project.files) {
      if (file.unread) continue;
      Reading& reading = readings_.emplace_back(Reading{.file = &file});
      for (const NamedText& text : file.prompts) {
        reading.prompts.push_back({.text = text, .form = normal_form(text.content)});
      }
    }
  }

  Identified run(const std::function<std::string()>& fresh_id) {
    keep_own_entries();
    pair_the_rest();
    for (Reading& reading : readings_) move_in(reading);
    for (Reading& reading : readings_) take_own_ids(reading);
    for (Reading& reading : readings_) take_others_ids(reading);
    for (Reading& reading : readings_) match_the_rest(reading);

    Identified answer;
    for (Reading& reading : readings_) answer.files.push_back(store(reading, fresh_id));
    for (NotedEntry& entry : entries_) {
      if (reading_of(entry)) continue;
      std::vector<NotedPrompt> kept = entry.prompts;
      std::erase_if(kept, [&](const NotedPrompt& prompt) { return taken_.contains(prompt.id); });
      replace_prompts(entry, std::move(kept));
    }
    std::erase_if(entries_, [](const NotedEntry& entry) { return entry.displaced; });
    return answer;
  }

 private:
  [[nodiscard]] const Reading* reading_of(const NotedEntry& entry) const {
    for (const Reading& reading : readings_) {
      if (reading.entry && &entries_[*reading.entry] == &entry) return &reading;
    }
    return nullptr;
  }

  /// PLAYGROUND-26
  void keep_own_entries() {
    for (Reading& reading : readings_) {
      notes_.cite(26);
      const auto own = std::ranges::find(entries_, reading.file->path, &NotedEntry::path);
      if (own == entries_.end() || own->deleted) continue;
      reading.first = match_noted(own->prompts, reading.file->prompts, notes_);
      if (score(reading.first) < own_entry_score) continue;
      reading.entry = static_cast<std::size_t>(own - entries_.begin());
    }
  }

  /// PLAYGROUND-26
  void pair_the_rest() {
    std::vector<FilePair> pairs;
    for (std::size_t fresh = 0; fresh < readings_.size(); ++fresh) {
      if (readings_[fresh].entry) continue;
      const ProjectFile& file = *readings_[fresh].file;
      for (std::size_t old = 0; old < entries_.size(); ++old) {
        if (entries_[old].path != file.path && file_at(project_, entries_[old].path)) continue;
        if (auto pair = rank_pair(entries_[old], old, file, fresh, notes_)) pairs.push_back(*pair);
      }
    }
    while (!pairs.empty()) {
      const FilePair best = std::ranges::min(pairs, {}, &FilePair::rank);
      Reading& reading = readings_[best.reading];
      reading.entry = best.entry;
      reading.first = match_noted(entries_[best.entry].prompts, reading.file->prompts, notes_);
      std::erase_if(pairs, [&](const FilePair& rival) {
        if (rival.entry != best.entry && rival.reading != best.reading) return false;
        note_ranking(best, rival, notes_);
        return true;
      });
    }
  }

  /// Gives the entry its file's path (PLAYGROUND-7), lifts its mark (PLAYGROUND-27), and keeps the
  /// ids that match by content (PLAYGROUND-29).
  void move_in(Reading& reading) {
    const std::string& path = reading.file->path;
    if (!reading.entry) {
      reading.entry = entries_.size();
      reading.first.matches.resize(reading.prompts.size());
      entries_.push_back({.path = path});
    }
    NotedEntry& entry = entries_[*reading.entry];
    if (entry.deleted) {
      notes_.cite(27);
      notes_.reach(entry.path == path ? "deleted file is back" : "deleted file is back elsewhere");
    } else if (entry.path != path) {
      notes_.reach(entry.lines == reading.file->lines ? "file moved" : "file moved and edited");
    }
    entry.deleted = false;
    entry.path = path;
    for (NotedEntry& other : entries_) {
      if (&other == &entry || other.path != path) continue;
      notes_.reach("entry loses its path");
      other.displaced = true;
      reading.displaced = static_cast<std::size_t>(&other - entries_.data());
    }
    for (std::size_t i = 0; i < reading.prompts.size(); ++i) {
      const Pairing& pairing = reading.first.matches[i];
      if (pairing.reason == Pairing::Reason::New) continue;
      reading.prompts[i].typed = project_.typed && entry.prompts[pairing.old_index].text.name ==
                                                       reading.prompts[i].text.name;
      if (pairing.reason != Pairing::Reason::Content) continue;
      reading.prompts[i].id = entry.prompts[pairing.old_index].id;
    }
  }

  [[nodiscard]] bool is_known(const std::u32string& form) const {
    return std::ranges::any_of(entries_, [&](const NotedEntry& entry) {
      return std::ranges::count(entry.prompts, form, &NotedPrompt::form) > 0 ||
             std::ranges::count(entry.remembered, form, &NotedPrompt::form) > 0;
    });
  }

  [[nodiscard]] bool is_in_use(const std::u32string& form) const {
    return std::ranges::any_of(entries_, [&](const NotedEntry& entry) {
      return !entry.deleted && std::ranges::count(entry.prompts, form, &NotedPrompt::form) > 0;
    });
  }

  /// The table of PLAYGROUND-29, for an id that `entry` has and a prompt of `taker` wants.
  bool still_has(const NotedEntry& entry, const NotedPrompt& held, const Reading& taker) {
    if (entry.displaced) return false;
    const Reading* holder = reading_of(entry);
    if (!holder) {
      const ProjectFile* file = file_at(project_, entry.path);
      if (!file) return false;
      const bool has = std::ranges::any_of(file->prompts, [&](const NamedText& text) {
        return normal_form(text.content) == held.form;
      });
      notes_.reach(has ? "copy from an unread file" : "move from an unread file");
      return has;
    }
    for (std::size_t i = 0; i < holder->prompts.size(); ++i) {
      const Pairing& pairing = holder->first.matches[i];
      if (pairing.reason == Pairing::Reason::New) continue;
      if (entry.prompts[pairing.old_index].id != held.id) continue;
      if (pairing.reason == Pairing::Reason::Content) {
        notes_.reach("copy of a prompt that stays");
        return true;
      }
      if (holder == &taker) return false;
      const NotedPrompt& successor = holder->prompts[i];
      const bool edited = successor.text.name == held.text.name && !is_known(successor.form);
      notes_.reach(edited ? "copy of a prompt that is edited" : "move beats a match by distance");
      return edited;
    }
    return false;
  }

  bool is_free(const std::string& id, const Reading& taker) {
    return !taken_.contains(id) && std::ranges::none_of(entries_, [&](const NotedEntry& entry) {
      const NotedPrompt* held = with_id(entry.prompts, id);
      return held && still_has(entry, *held, taker);
    });
  }

  /// Gives a prompt with no id the first free one that is offered with its text.
  void take_from(const std::vector<NotedPrompt>& offers, NotedPrompt& prompt, Reading& reading,
                 std::string_view situation) {
    if (prompt.typed) return;
    for (const NotedPrompt& offer : offers) {
      if (!prompt.id.empty() || offer.form != prompt.form || !is_free(offer.id, reading)) continue;
      notes_.reach(situation);
      if (offer.text.content != prompt.text.content) notes_.reach("id found by normal form");
      prompt.id = offer.id;
      taken_.insert(offer.id);
      reading.took_ids = true;
    }
  }

  /// Step 1 of PLAYGROUND-29.
  void take_own_ids(Reading& reading) {
    notes_.cite(29);
    for (NotedPrompt& prompt : reading.prompts) {
      take_from(entries_[*reading.entry].remembered, prompt, reading, "prompt is back");
      if (!reading.displaced) continue;
      take_from(entries_[*reading.displaced].prompts, prompt, reading, "prompt is back");
      take_from(entries_[*reading.displaced].remembered, prompt, reading, "prompt is back");
    }
  }

  /// Step 2 of PLAYGROUND-29.
  void take_others_ids(Reading& reading) {
    for (NotedPrompt& prompt : reading.prompts) {
      take_from_others(&NotedEntry::prompts, prompt, reading, "prompt moved at once");
      take_from_others(&NotedEntry::remembered, prompt, reading, "prompt cut, and pasted later");
    }
  }

  void take_from_others(std::vector<NotedPrompt> NotedEntry::* list, NotedPrompt& prompt,
                        Reading& reading, std::string_view situation) {
    for (const NotedEntry& other : entries_) {
      if (!prompt.id.empty() || &other == &entries_[*reading.entry]) continue;
      if (!other.deleted ||
          (prompt.form.size() >= shortest_from_deleted && !is_in_use(prompt.form))) {
        take_from(other.*list, prompt, reading,
                  other.deleted ? "text of a deleted file" : situation);
      } else if (std::ranges::count(other.*list, prompt.form, &NotedPrompt::form) > 0) {
        notes_.cite(27);
        notes_.reach("short text of a deleted file");
      }
    }
  }

  /// The last paragraph of PLAYGROUND-29.
  void match_the_rest(Reading& reading) {
    std::vector<NotedPrompt> olds = entries_[*reading.entry].prompts;
    std::vector<NotedPrompt*> news;
    news.reserve(reading.prompts.size());
    for (NotedPrompt& prompt : reading.prompts) news.push_back(&prompt);
    Matched matched = reading.first;
    const auto lost = std::erase_if(olds, [&](const auto& old) { return taken_.contains(old.id); });
    if (reading.took_ids || lost > 0) {
      std::erase_if(olds,
                    [&](const auto& old) { return with_id(reading.prompts, old.id) != nullptr; });
      std::erase_if(news, [](const NotedPrompt* prompt) { return !prompt->id.empty(); });
      std::vector<NamedText> texts;
      std::ranges::transform(news, std::back_inserter(texts), &NotedPrompt::text);
      matched = match_noted(olds, texts, notes_);
      if (matched.matched > 0) notes_.reach("the rest match again");
    }
    for (std::size_t i = 0; i < news.size(); ++i) {
      const Pairing& pairing = matched.matches[i];
      if (pairing.reason != Pairing::Reason::New) news[i]->id = olds[pairing.old_index].id;
    }
  }

  /// Gives out fresh ids in the order of PLAYGROUND-7.
  IdentifiedFile store(Reading& reading, const std::function<std::string()>& fresh_id) {
    NotedEntry& entry = entries_[*reading.entry];
    if (entry.id.empty()) entry.id = fresh_id();
    IdentifiedFile answer{.id = entry.id};
    for (NotedPrompt& prompt : reading.prompts) {
      if (prompt.id.empty()) prompt.id = fresh_id();
      const NotedPrompt* old = with_id(entry.prompts, prompt.id);
      prompt.typed = project_.typed && (old == nullptr || old->form != prompt.form || old->typed);
      answer.prompts.push_back(prompt.id);
    }
    entry.lines = reading.file->lines;
    replace_prompts(entry, std::move(reading.prompts));
    if (reading.displaced) {
      const NotedEntry& other = entries_[*reading.displaced];
      std::ranges::copy(other.prompts, std::back_inserter(entry.remembered));
      std::ranges::copy(other.remembered, std::back_inserter(entry.remembered));
    }
    return answer;
  }

  /// The first paragraph of PLAYGROUND-29.
  void replace_prompts(NotedEntry& entry, std::vector<NotedPrompt> prompts) {
    std::vector<NotedPrompt> leaving = std::exchange(entry.prompts, std::move(prompts));
    std::erase_if(leaving, [&](const NotedPrompt& old) {
      const NotedPrompt* stays = with_id(entry.prompts, old.id);
      if (stays && stays->form == old.form) return true;
      if (old.typed) notes_.reach(stays ? "typed text is edited" : "typed text leaves");
      return stays && old.typed;
    });
    entry.remembered.insert(entry.remembered.begin(), leaving.begin(), leaving.end());
  }

  std::vector<NotedEntry>& entries_;
  const Project& project_;
  Notes& notes_;
  std::vector<Reading> readings_;
  std::set<std::string> taken_;  ///< By the two steps of PLAYGROUND-29.
};

}  // namespace

/// PLAYGROUND-27
Identified ProjectMap::resolve(const Project& project, const std::function<std::string()>& fresh_id,
                               Notes& notes) {
  Identified answer = Resolution(entries_, project, notes).run(fresh_id);
  for (NotedEntry& entry : entries_) {
    if (!project.marks || file_at(project, entry.path)) continue;
    notes.cite(27);
    entry.deleted = true;
  }
  return answer;
}

}  // namespace plumbline::oracles::playground
