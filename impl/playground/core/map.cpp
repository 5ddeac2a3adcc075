#include "plumbline/playground/map.h"

#include <algorithm>
#include <utility>

#include "contents.h"

namespace plumbline::playground {
namespace {

using internal::enough_anywhere;
using internal::enough_in_place;

/// PLAYGROUND-4
FileMatch compare(const Map& map, Slot slot, Contents prompts) {
  const auto stored = internal::contents_of(map.files().at(slot).prompts);
  Matches matches = match_prompts(stored, prompts);
  const Score scored = score(stored.size(), matches);
  return {slot, std::move(matches), scored};
}

/// PLAYGROUND-5
std::optional<FileMatch> in_place(const Map& map, const std::string& path, Contents prompts) {
  const auto slot = map.find(path);
  return slot ? std::optional(compare(map, *slot, prompts)) : std::nullopt;
}

/// PLAYGROUND-5 and PLAYGROUND-6. A rival must do better than the best so far, which gives ties to
/// whoever came first.
std::optional<FileMatch> best_candidate(const Map& map, std::optional<FileMatch> best,
                                        Contents prompts, const Gone& gone) {
  if (best && best->score.is_below(enough_anywhere)) best.reset();
  if (prompts.empty()) return best;  // No prompt can match, so there is no rival.
  const auto would_win = [&](Score scored) {
    return best ? best->score.is_below(scored) : !scored.is_below(enough_anywhere);
  };
  // An entry is compared only if its number of prompts could let it win (PLAYGROUND-23).
  for (const Slot slot : gone(map)) {
    if (!would_win({1, 1})) break;
    const auto [fewer, more] =
        std::ranges::minmax({prompts.size(), map.files().at(slot).prompts.size()});
    if (!would_win({fewer, more})) continue;
    if (FileMatch rival = compare(map, slot, prompts); would_win(rival.score)) {
      best = std::move(rival);
    }
  }
  return best;
}

}  // namespace

std::optional<Slot> Map::find(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? std::nullopt : std::optional(found->second);
}

/// PLAYGROUND-7 and PLAYGROUND-9
void Map::put(Slot slot, File file) {
  if (const auto old = files_.extract(slot)) by_path_.erase(old.mapped().path);
  if (const auto displaced = find(file.path)) files_.erase(*displaced);
  by_path_[file.path] = slot;
  files_.emplace(slot, std::move(file));
}

/// PLAYGROUND-5
std::set<Slot> find_gone(const Map& map, const std::function<bool(const std::string&)>& is_gone) {
  std::set<Slot> gone;
  for (const auto& [slot, file] : map.files()) {
    if (is_gone(file.path)) gone.insert(slot);
  }
  return gone;
}

/// PLAYGROUND-6
std::optional<FileMatch> match_file_by_distance(const Map& map, const std::string& path,
                                                Contents prompts, const Gone& gone) {
  return best_candidate(map, in_place(map, path, prompts), prompts, gone);
}

/// PLAYGROUND-6
std::optional<FileMatch> match_file(const Map& map, const std::string& path, Contents prompts,
                                    const Gone& gone) {
  auto own = in_place(map, path, prompts);
  if (own && !own->score.is_below(enough_in_place)) return own;
  auto best = best_candidate(map, own, prompts, gone);
  return best ? best : own;
}

Resolved resolve_map(Map map, const std::string& path, Contents prompts, const Gone& gone, Time now,
                     const std::function<std::string()>& fresh_id) {
  auto found = match_file(map, path, prompts, gone);
  return resolve_match(std::move(map), path, prompts, std::move(found), now, fresh_id);
}

/// PLAYGROUND-7, PLAYGROUND-8 and PLAYGROUND-9
Resolved resolve_match(Map map, const std::string& path, Contents prompts,
                       std::optional<FileMatch> found, Time now,
                       const std::function<std::string()>& fresh_id) {
  std::optional<File> before;
  if (found) {
    before = map.files().at(found->slot);
  } else {
    const auto last = map.files().empty() ? 0 : std::to_underlying(map.files().rbegin()->first);
    found = {Slot{last + 1}, Matches(prompts.size()), {}};
  }

  File file{before ? before->id : fresh_id(), path, now};
  for (std::size_t n = 0; n < prompts.size(); ++n) {
    const Match& match = found->matches[n];
    Prompt prompt =
        match.is_matched() ? before->prompts[match.old_index] : Prompt{fresh_id(), {}, now};
    if (prompt.content != prompts[n]) prompt = {prompt.id, std::string(prompts[n]), now};
    file.prompts.push_back(std::move(prompt));
  }

  std::vector<Slot> changed;
  if (!before || before->path != path || before->prompts != file.prompts) {
    changed = {found->slot};
    if (const auto other = map.find(path); other && other != found->slot) changed.push_back(*other);
    map.put(found->slot, std::move(file));
    map.updated_at = now;
  }
  return {std::move(map), found->slot, std::move(found->matches), std::move(before), changed};
}

}  // namespace plumbline::playground
