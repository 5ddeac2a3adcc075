#include "playground/host/scan.h"

#include "playground/core/contents.h"
#include "playground/host/world.h"

namespace plumbline::host {
namespace {

using namespace playground;
using playground::internal::contents_of;

/// The gone entry that each file at a new path is exactly, by the file's index.
///
/// A score cannot tell the same prompts from similar ones, so similar files that are renamed
/// together would otherwise swap their ids.
std::map<std::size_t, Slot> plain_moves(const Map& map, const std::set<Slot>& gone,
                                        std::span<const ScannedFile> files) {
  std::multimap<std::vector<std::string_view>, Slot> by_contents;
  for (const Slot slot : gone) by_contents.emplace(contents_of(map.files().at(slot).prompts), slot);
  std::map<std::size_t, Slot> moves;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].literals.empty() || map.find(files[i].path)) continue;
    const auto contents = contents_of(files[i].literals);
    const auto earliest = by_contents.lower_bound(contents);
    if (earliest == by_contents.end() || earliest->first != contents) continue;
    moves[i] = earliest->second;
    by_contents.erase(earliest);
  }
  return moves;
}

}  // namespace

std::vector<Prompt> ScannedFile::removed() const {
  std::vector<Prompt> prompts = before ? before->prompts : std::vector<Prompt>();
  for (const Match& match : matches) {
    if (match.is_matched()) prompts[match.old_index].id.clear();
  }
  std::erase_if(prompts, [](const Prompt& prompt) { return prompt.id.empty(); });
  return prompts;
}

std::vector<Slot> resolve_scan(Map& map, std::span<ScannedFile> files,
                               const std::function<void(std::size_t)>& on_progress) {
  const Host world = real_host();
  std::set<Slot> gone = find_gone(map, world.is_gone);
  const std::map<std::size_t, Slot> moves = plain_moves(map, gone, files);
  for (const auto& [index, slot] : moves) gone.erase(slot);

  std::vector<Slot> changed;
  for (std::size_t i = 0; i < files.size(); ++i) {
    on_progress(i);
    ScannedFile& file = files[i];
    const auto own = moves.contains(i) ? std::set{moves.at(i)} : std::set<Slot>();
    const Gone candidates = [&](const Map& /*map*/) -> const std::set<Slot>& {
      return own.empty() ? gone : own;
    };
    Resolved resolved = resolve_map(std::move(map), file.path, contents_of(file.literals),
                                    candidates, world.now, world.fresh_id);
    map = std::move(resolved.map);
    file.entry = map.files().at(resolved.slot);
    file.matches = std::move(resolved.matches);
    file.before = std::move(resolved.before);
    for (const Slot slot : resolved.changed) {
      changed.push_back(slot);
      gone.erase(slot);
    }
  }
  return changed;
}

}  // namespace plumbline::host
