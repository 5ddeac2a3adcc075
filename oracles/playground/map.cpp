#include "playground/map.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "playground/matching.h"

namespace plumbline::oracles::playground {
namespace {

constexpr Fraction same_path_score{3, 5};
constexpr Fraction candidate_score{2, 5};

Matched match_entry(const ShownFile& entry, const Source& source, Notes& notes) {
  Match lists;
  for (const ShownPrompt& prompt : entry.prompts) lists.old_texts.push_back(prompt.content);
  for (const Found& found : source.prompts) lists.new_texts.push_back(found.content);
  return match(lists, notes);
}

bool is_copy(const Source& source, const ShownFile& entry) {
  return !entry.prompts.empty() &&
         std::equal(source.prompts.begin(), source.prompts.end(), entry.prompts.begin(),
                    entry.prompts.end(), [](const Found& found, const ShownPrompt& prompt) {
                      return found.content == prompt.content;
                    });
}

struct Candidate {
  const ShownFile* entry;
  Fraction score;
  bool elsewhere;
};

/// PLAYGROUND-5, in the order of the second step of PLAYGROUND-6.
std::vector<Candidate> ranked_candidates(const std::vector<ShownFile>& entries,
                                         const Source& source, const std::vector<std::string>& gone,
                                         Notes& notes) {
  std::vector<Candidate> candidates;
  for (const ShownFile& entry : entries) {
    const bool elsewhere = entry.info.path != source.path;
    if (elsewhere) notes.cite(5);
    if (elsewhere && std::find(gone.begin(), gone.end(), entry.info.path) == gone.end()) {
      if (is_copy(source, entry)) notes.reach("copy");
      continue;
    }
    Notes ignored;
    const Matched result = match_entry(entry, source, ignored);
    if (!elsewhere || result.matched > 0) candidates.push_back({&entry, score(result), elsewhere});
    if (elsewhere && result.out_of == 0) notes.reach("gone entry and file both empty");
  }
  // The entries are in one array, so their addresses rise in the order added.
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    return std::tie(b.score, a.elsewhere, a.entry) < std::tie(a.score, b.elsewhere, b.entry);
  });
  return candidates;
}

void note_second_step(const std::vector<Candidate>& candidates, Notes& notes) {
  const Candidate& best = candidates.front();
  if (best.score < candidate_score) {
    if (best.elsewhere) notes.reach("gone entry scores below 0.4");
    return;
  }
  if (best.elsewhere && best.score == candidate_score) notes.reach("gone entry scores 0.4");
  if (candidates.size() == 1) return;
  const Candidate& second = candidates[1];
  if (second.score == best.score) {
    notes.reach(best.elsewhere ? "tie between gone entries" : "tie with the same path");
  } else if (!second.elsewhere && second.score >= candidate_score) {
    notes.reach("same path loses with 0.4 or more");
  }
}

bool same_ids_and_contents(const std::vector<ShownPrompt>& before,
                           const std::vector<ShownPrompt>& after) {
  return std::equal(before.begin(), before.end(), after.begin(), after.end(),
                    [](const ShownPrompt& left, const ShownPrompt& right) {
                      return left.id == right.id && left.content == right.content;
                    });
}

}  // namespace

const ShownFile* Map::find_path(const std::string& path) const {
  for (const ShownFile& entry : entries_) {
    if (entry.info.path == path) return &entry;
  }
  return nullptr;
}

const ShownFile* Map::find_id(const std::string& id) const {
  for (const ShownFile& entry : entries_) {
    if (entry.info.id == id) return &entry;
  }
  return nullptr;
}

const ShownPrompt* Map::find_prompt(const Reference& reference) const {
  const ShownFile* entry = find_id(reference.file_id);
  if (!entry) return nullptr;
  for (const ShownPrompt& prompt : entry->prompts) {
    if (prompt.id == reference.prompt_id) return &prompt;
  }
  return nullptr;
}

/// PLAYGROUND-6
const ShownFile* Map::find_file(const Source& source, const std::vector<std::string>& gone,
                                Notes& notes) const {
  notes.cite(6);
  const std::vector<Candidate> candidates = ranked_candidates(entries_, source, gone, notes);
  if (candidates.empty()) return nullptr;
  const Candidate& best = candidates.front();

  for (const Candidate& candidate : candidates) {
    if (candidate.elsewhere || candidate.score < same_path_score) continue;
    if (candidate.score == same_path_score) notes.reach("same path scores 0.6");
    if (best.elsewhere) notes.reach("same path beats a better score");
    return candidate.entry;
  }
  note_second_step(candidates, notes);
  if (best.score >= candidate_score) return best.entry;

  const ShownFile* same_path = find_path(source.path);
  if (same_path) notes.reach("same path kept below 0.4");
  return same_path;
}

/// PLAYGROUND-7 and PLAYGROUND-8
std::vector<ShownPrompt> Map::resolve_prompts(const ShownFile& entry, const Source& source,
                                              const Matched& result, std::uint32_t now,
                                              Notes& notes) {
  if (result.matched < entry.prompts.size()) notes.reach("a prompt leaves");
  std::vector<ShownPrompt> prompts;
  for (std::size_t index = 0; index < source.prompts.size(); ++index) {
    const std::string& content = source.prompts[index].content;
    const Pairing& pairing = result.matches[index];
    if (pairing.reason == Pairing::Reason::New) {
      prompts.push_back({fresh_id(), content, now});
    } else {
      const ShownPrompt& old = entry.prompts[pairing.old_index];
      prompts.push_back({old.id, content, old.content == content ? old.updated_at : now});
    }
  }
  return prompts;
}

void Map::resolve(const Source& source, const std::vector<std::string>& gone, std::uint32_t now,
                  Notes& notes) {
  const ShownFile* found = find_file(source, gone, notes);
  resolve_as(source, found, match_entry(found ? *found : ShownFile{}, source, notes), now, notes);
}

/// PLAYGROUND-7, PLAYGROUND-8 and PLAYGROUND-9
void Map::resolve_as(const Source& source, const ShownFile* found, const Matched& matched,
                     std::uint32_t now, Notes& notes) {
  notes.cite(7);
  notes.cite(8);
  const bool is_new = found == nullptr;
  const ShownFile before = is_new ? ShownFile{{fresh_id(), source.path, now}, {}} : *found;
  const ShownFile after{{before.info.id, source.path, now},
                        resolve_prompts(before, source, matched, now, notes)};
  const bool moved = before.info.path != source.path;
  if (!is_new && !moved && same_ids_and_contents(before.prompts, after.prompts)) {
    notes.cite(9);
    notes.reach("file unchanged");
    return;
  }

  if (now < updated_at_) notes.reach("time goes back");
  updated_at_ = now;
  const auto in_the_way = [&](const ShownFile& entry) { return entry.info.path == source.path; };
  if (is_new) {
    notes.reach(after.prompts.empty() ? "new file without prompts" : "new file");
    std::erase_if(entries_, in_the_way);
    entries_.push_back(after);
    return;
  }
  if (moved) {
    notes.reach("rename");
    if (std::erase_if(entries_, in_the_way) > 0) notes.reach("displaced entry");
  } else if (std::is_permutation(before.prompts.begin(), before.prompts.end(),
                                 after.prompts.begin(), after.prompts.end())) {
    notes.cite(9);
    notes.reach("prompts reordered");
  }
  std::replace(entries_.begin(), entries_.end(), before, after);
}

}  // namespace plumbline::oracles::playground
