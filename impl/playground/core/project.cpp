#include "project.h"

#include <algorithm>
#include <utility>

#include "claims.h"
#include "contents.h"
#include "named_match.h"

namespace plumbline::playground {
namespace {

using Former = Note::Former;

/// The files that were just read are there, so they need no second look.
std::set<Slot> gone_from(const Map& map, std::span<const Scanned> files, const Disk& disk) {
  std::unordered_set<std::string_view> read;
  for (const Scanned& file : files) read.insert(file.path);
  return find_gone(
      map, [&](const std::string& path) { return !read.contains(path) && disk.is_gone(path); });
}

/// Keeps the first of each.
void remember(std::vector<Former>& former, std::span<const Former> older) {
  std::set<Former> known(former.begin(), former.end());
  for (const Former& each : older) {
    if (known.insert(each).second) former.push_back(each);
  }
}

std::vector<Former> as_former(const File& entry, auto is_wanted) {
  std::vector<Former> former;
  for (std::size_t o = 0; o < entry.prompts.size(); ++o) {
    const Prompt& prompt = entry.prompts[o];
    if (is_wanted(o)) former.push_back({prompt.id, digest_of_text(prompt.content)});
  }
  return former;
}

/// The entry and its note, with only the prompts at these indices.
std::pair<File, Note> part_of(const File& entry, const Note& note,
                              std::span<const std::size_t> kept) {
  std::pair part(File{entry.id, entry.path, entry.updated_at}, note);
  part.second.places.clear();
  for (const std::size_t o : kept) {
    part.first.prompts.push_back(entry.prompts[o]);
    if (!note.is_narrow()) part.second.places.push_back(note.places[o]);
  }
  return part;
}

class Resolver {
 public:
  Resolver(const Map& map, const Notes& notes, Claims claims, Time now,
           const std::function<std::string()>& fresh_id)
      : map_(map),
        notes_(notes),
        claims_(std::move(claims)),
        now_(now),
        fresh_id_(fresh_id),
        last_slot_(map.files().empty() ? 0 : std::to_underlying(map.files().rbegin()->first)) {}

  void resolve(std::size_t index, const Scanned& file, Pairing paired) {
    Outcome& outcome = resolution_.outcomes.emplace_back();
    outcome.is_new = !paired.match;
    outcome.slot = paired.match ? paired.match->slot : Slot{++last_slot_};
    const bool had_lost = claims_.givers.erase(outcome.slot) > 0;
    const auto& made = claims_.made[index];
    if (paired.match && (had_lost || !made.empty())) match_again(file, made, paired);
    outcome.matches = paired.match ? paired.match->matches : Matches(file.literals.size());
    outcome.was_cut_short = paired.work < 0;
    give_ids(file, made, std::move(paired.match), outcome);

    Note note = file.note();  // Which lifts any mark of deletion (PLAYGROUND-27).
    for (std::size_t n = 0; n < note.places.size(); ++n) {
      note.places[n].is_typed = file.is_typed && is_typed(outcome, n);
    }
    if (!outcome.is_new) take_in_past(outcome, note);
    if (const auto other = map_.find(file.path); other && other != outcome.slot) {
      displace(*other, note);
    }
    if (outcome.is_new || outcome.entry != entry(outcome.slot) ||
        note != note_of(notes_, outcome.slot)) {
      resolution_.changes[outcome.slot] = {outcome.entry, std::move(note)};
    }
  }

  /// PLAYGROUND-29. What is left are the entries that gave, and whose files were not resolved.
  Resolution finish() && {
    for (const Slot slot : claims_.givers) {
      const File& giver = entry(slot);
      const auto is_taken = [&](std::size_t o) {
        return claims_.taken.contains(giver.prompts[o].id);
      };
      std::vector<std::size_t> kept;
      for (std::size_t o = 0; o < giver.prompts.size(); ++o) {
        if (!is_taken(o)) kept.push_back(o);
      }
      auto& [left, note] = resolution_.changes[slot] = part_of(giver, note_of(notes_, slot), kept);
      note.scanner = 0;
      remember(note.former = as_former(giver, is_taken), note_of(notes_, slot).former);
    }
    return std::move(resolution_);
  }

 private:
  using Made = std::map<std::size_t, Claims::Claim>;

  [[nodiscard]] const File& entry(Slot slot) const { return map_.files().at(slot); }

  /// PLAYGROUND-29. Matches by content stay, and so does each claim on an id of the entry itself.
  void match_again(const Scanned& file, const Made& made, Pairing& paired) {
    const File& old = entry(paired.match.value().slot);
    Matches& matches = paired.match->matches;
    std::vector<bool> is_kept(old.prompts.size());
    std::vector<std::size_t> news;
    std::vector<Literal> rest;
    for (std::size_t n = 0; n < matches.size(); ++n) {
      if (made.contains(n)) {
        matches[n] = match_for(old, made.at(n).id, file.literals[n].content, paired.work);
      } else if (matches[n].reason == Match::Reason::Content) {
        is_kept[matches[n].old_index] = true;
      } else {
        news.push_back(n);
        rest.push_back(file.literals[n]);
      }
    }
    std::vector<std::size_t> olds;
    for (std::size_t o = 0; o < old.prompts.size(); ++o) {
      if (!is_kept[o] && !claims_.taken.contains(old.prompts[o].id)) olds.push_back(o);
    }
    const auto [part, note] = part_of(old, note_of(notes_, paired.match->slot), olds);
    for (std::size_t i = 0; Match match : match_named(part, note, rest, paired.work).matches) {
      if (match.is_matched()) match.old_index = olds[match.old_index];
      matches[news[i++]] = match;
    }
  }

  /// An id that its entry still has was edited back.
  static Match match_for(const File& old, const std::string& id, std::string_view content,
                         std::int64_t& work) {
    const auto held = std::ranges::find(old.prompts, id, &Prompt::id);
    if (held == old.prompts.end()) return {};
    Match match = measure(held->content, content, work);
    match.old_index = static_cast<std::size_t>(held - old.prompts.begin());
    return match;
  }

  /// PLAYGROUND-7 and PLAYGROUND-8, by the resolver itself, to which a claimed id is a fresh one.
  void give_ids(const Scanned& file, const Made& made, std::optional<FileMatch> match,
                Outcome& outcome) {
    std::vector<std::string> ids;
    if (!match) ids.push_back(fresh_id_());
    for (std::size_t n = 0; n < outcome.matches.size(); ++n) {
      if (outcome.matches[n].is_matched()) continue;
      ids.push_back(made.contains(n) ? made.at(n).id : fresh_id_());
      if (made.contains(n)) outcome.came_from[n] = made.at(n).path;
    }
    Map alone;
    if (match) alone.put(match->slot, entry(match->slot));
    auto next = ids.begin();
    const Resolved resolved =
        resolve_match(std::move(alone), file.path, internal::contents_of(file.literals),
                      std::move(match), now_, [&] { return std::move(*next++); });
    outcome.entry = resolved.map.files().at(resolved.slot);
  }

  /// For a source that is being typed.
  [[nodiscard]] bool is_typed(const Outcome& outcome, std::size_t n) const {
    const Match& match = outcome.matches[n];
    const Note& before = note_of(notes_, outcome.slot);
    return match.reason != Match::Reason::Content ||
           (!before.is_narrow() && before.places[match.old_index].is_typed);
  }

  /// PLAYGROUND-29
  void take_in_past(Outcome& outcome, Note& note) const {
    const File& old = entry(outcome.slot);
    const Note& before = note_of(notes_, outcome.slot);
    if (old.path != outcome.entry.path) outcome.was = old.path;
    std::vector reasons(old.prompts.size(), Match::Reason::New);
    for (const Match& match : outcome.matches) {
      if (match.is_matched()) reasons[match.old_index] = match.reason;
    }
    note.former = as_former(old, [&](std::size_t o) {
      const bool was_typed = !before.is_narrow() && before.places[o].is_typed;
      return reasons[o] == Match::Reason::New ||
             (reasons[o] == Match::Reason::Distance && !was_typed);
    });
    remember(note.former, before.former);
    for (std::size_t o = 0; o < old.prompts.size(); ++o) {
      if (reasons[o] != Match::Reason::New || claims_.taken.contains(old.prompts[o].id)) continue;
      outcome.removed.push_back(old.prompts[o]);
    }
  }

  /// PLAYGROUND-29
  void displace(Slot other, Note& heir) {
    resolution_.displaced.push_back(other);
    claims_.givers.erase(other);
    remember(heir.former, as_former(entry(other), [](std::size_t) { return true; }));
    remember(heir.former, note_of(notes_, other).former);
  }

  const Map& map_;
  const Notes& notes_;
  Claims claims_;
  Time now_;
  const std::function<std::string()>& fresh_id_;
  std::uint64_t last_slot_;
  Resolution resolution_;
};

}  // namespace

Resolution resolve_project(const Map& map, const Notes& notes, std::span<const Scanned> files,
                           const Disk& disk, Time now, const std::function<std::string()>& fresh_id,
                           const OnPaired& on_progress) {
  std::set<Slot> gone;
  const Gone find = [&](const Map& /*map*/) -> const std::set<Slot>& {
    return gone = gone_from(map, files, disk);
  };
  std::vector<Pairing> pairings = pair_files(map, notes, files, find, on_progress);
  Resolver resolver(map, notes, claim_ids(map, notes, files, pairings, disk), now, fresh_id);
  for (std::size_t i = 0; i < files.size(); ++i) {
    resolver.resolve(i, files[i], std::move(pairings[i]));
  }
  return std::move(resolver).finish();
}

/// PLAYGROUND-8
std::vector<Slot> carry_out(const Resolution& resolution, Map& map, Notes& notes, Time now) {
  std::vector<Slot> changed;
  for (const auto& [slot, change] : resolution.changes) {
    const auto old = map.files().find(slot);
    if (old == map.files().end() || old->second != change.first) map.updated_at = now;
    map.put(slot, change.first);
    notes[slot] = change.second;
    changed.push_back(slot);
  }
  for (const Slot slot : resolution.displaced) notes.erase(slot);
  changed.insert(changed.end(), resolution.displaced.begin(), resolution.displaced.end());
  return changed;
}

}  // namespace plumbline::playground
