#include "claims.h"

#include <algorithm>
#include <list>

#include "plumbline/internal/text.h"

namespace plumbline::playground {
namespace {

/// "You are a helpful assistant." is shorter, and is in many files that have nothing in common.
constexpr std::size_t shortest_telling_text = 32;

class Claimer {
 public:
  Claimer(const Map& map, const Notes& notes, std::span<const Scanned> files,
          std::span<const Pairing> pairings, const Disk& disk)
      : map_(map), notes_(notes), files_(files), pairings_(pairings), disk_(disk) {}

  /// PLAYGROUND-29
  Claims claim() && {
    find_seekers();
    if (!find_records()) return {};
    find_holders();
    for (const Seeker& seeker : seekers_) come_back(seeker);
    for (const Seeker& seeker : seekers_) move_in(seeker);
    return std::move(claims_);
  }

 private:
  /// A prompt that was not matched by content.
  struct Seeker {
    std::size_t file;
    std::size_t prompt;
    std::uint64_t text;
  };
  /// That an entry has, or had, an id with a text that is sought.
  struct Record {
    Slot slot;
    std::string_view id;
    bool is_current;
  };
  struct Holder {
    Slot slot;
    std::size_t index;
    /// The prompt that it was first matched to.
    std::optional<std::size_t> match{};
  };

  /// Whether a prompt of a paired file was first matched to one of the same name.
  [[nodiscard]] bool keeps_its_name(std::size_t file, std::size_t n) const {
    const FileMatch& paired = pairings_[file].match.value();
    const Note& note = note_of(notes_, paired.slot);
    return paired.matches[n].is_matched() &&
           (note.is_narrow() ||
            note.places[paired.matches[n].old_index].name == files_[file].literals[n].name);
  }

  [[nodiscard]] bool is_deleted(Slot slot) const {
    return note_of(notes_, slot).is_deleted && !file_of_.contains(slot);
  }

  void find_seekers() {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      const auto& paired = pairings_[file].match;
      if (paired) file_of_[paired->slot] = file;
      for (std::size_t n = 0; n < files_[file].literals.size(); ++n) {
        if (paired && paired->matches[n].reason == Match::Reason::Content) continue;
        if (paired && files_[file].is_typed && keeps_its_name(file, n)) continue;
        seekers_.push_back({file, n, digest_of_text(files_[file].literals[n].content)});
        records_.try_emplace(seekers_.back().text);
      }
    }
  }

  /// False if there are none.
  bool find_records() {
    if (seekers_.empty()) return false;
    const auto add = [&](std::uint64_t text, const Record& record) {
      const auto sought = records_.find(text);
      if (sought == records_.end()) return;
      sought->second.push_back(record);
      own_records_[{record.slot, text}].push_back(record);
      known_.insert(text);
      if (record.is_current && !is_deleted(record.slot)) in_use_.insert(text);
    };
    for (const auto& [slot, entry] : map_.files()) {
      for (const Prompt& prompt : entry.prompts) {
        add(digest_of_text(prompt.content), {slot, prompt.id, true});
      }
    }
    for (const auto& [slot, entry] : map_.files()) {
      for (const auto& [id, text] : note_of(notes_, slot).former) add(text, {slot, id, false});
    }
    return !known_.empty();
  }

  void find_holders() {
    for (const auto& [slot, entry] : map_.files()) {
      for (std::size_t o = 0; o < entry.prompts.size(); ++o) {
        holders_[entry.prompts[o].id] = {slot, o};
      }
    }
    for (const auto& [slot, file] : file_of_) {
      const Matches& matches = pairings_[file].match.value().matches;
      for (std::size_t n = 0; n < matches.size(); ++n) {
        if (!matches[n].is_matched()) continue;
        holders_.at(map_.files().at(slot).prompts[matches[n].old_index].id).match = n;
      }
    }
    for (const Scanned& file : files_) {
      if (const auto slot = map_.find(file.path)) at_a_files_path_.insert(*slot);
    }
  }

  /// PLAYGROUND-29. Whether a file still has the id, as far as a prompt of `asker` is concerned.
  bool is_still_had(std::string_view id, std::size_t asker) {
    const auto found = holders_.find(id);
    if (found == holders_.end()) return false;
    const auto& [slot, index, match] = found->second;
    const auto owner = file_of_.find(slot);
    if (owner == file_of_.end()) {
      const File& entry = map_.files().at(slot);
      return !at_a_files_path_.contains(slot) && !disk_.is_gone(entry.path) &&
             !disk_.has_lost(entry, entry.prompts[index].content);
    }
    if (!match) return false;
    if (pairings_[owner->second].match.value().matches[*match].reason == Match::Reason::Content) {
      return true;
    }
    // It was edited where it stands, so its old text is only a copy.
    return owner->second != asker && keeps_its_name(owner->second, *match) &&
           !known_.contains(digest_of_text(files_[owner->second].literals[*match].content));
  }

  bool take(const Seeker& seeker, const Record& record) {
    if (is_still_had(record.id, seeker.file) || !claims_.taken.emplace(record.id).second) {
      return false;
    }
    claims_.made[seeker.file][seeker.prompt] = {std::string(record.id),
                                                map_.files().at(record.slot).path};
    if (const auto holder = holders_.find(record.id); holder != holders_.end()) {
      claims_.givers.insert(holder->second.slot);
    }
    return true;
  }

  /// The file's own entry, and then the one whose place that takes.
  void come_back(const Seeker& seeker) {
    const auto& paired = pairings_[seeker.file].match;
    const auto at_its_path = map_.find(files_[seeker.file].path);
    for (const auto slot : {paired ? std::optional(paired->slot) : std::nullopt, at_its_path}) {
      const auto records = slot ? own_records_.find({*slot, seeker.text}) : own_records_.end();
      if (records == own_records_.end()) continue;
      const bool is_own = file_of_.contains(*slot);
      for (const Record& record : records->second) {
        if ((!is_own || !record.is_current) && take(seeker, record)) return;
      }
    }
  }

  void move_in(const Seeker& seeker) {
    if (const auto made = claims_.made.find(seeker.file);
        made != claims_.made.end() && made->second.contains(seeker.prompt)) {
      return;
    }
    const auto& paired = pairings_[seeker.file].match;
    const std::string& content = files_[seeker.file].literals[seeker.prompt].content;
    const bool is_common = in_use_.contains(seeker.text) ||
                           text::count_characters(normal_form(content)) < shortest_telling_text;
    // A record that fails is dropped, or many copies of one text would take quadratic time.
    std::list<Record>& records = records_.at(seeker.text);
    for (auto record = records.begin(); record != records.end();) {
      const auto holder = holders_.find(record->id);
      const bool is_own = paired && record->slot == paired->slot;
      const bool concerns_its_entry =
          is_own || (paired && holder != holders_.end() && holder->second.slot == paired->slot);
      const bool may_give = !is_own && (!is_common || !is_deleted(record->slot));
      if (may_give && take(seeker, *record)) return;
      const bool is_of_use = concerns_its_entry && !claims_.taken.contains(std::string(record->id));
      record = is_of_use ? std::next(record) : records.erase(record);
    }
  }

  const Map& map_;
  const Notes& notes_;
  std::span<const Scanned> files_;
  std::span<const Pairing> pairings_;
  const Disk& disk_;
  std::vector<Seeker> seekers_;
  std::map<Slot, std::size_t> file_of_;
  std::set<Slot> at_a_files_path_;
  /// By text: what entries have, and then what they remember, each in order of entry.
  std::unordered_map<std::uint64_t, std::list<Record>> records_;
  std::map<std::pair<Slot, std::uint64_t>, std::vector<Record>> own_records_;
  std::unordered_set<std::uint64_t> known_;
  /// Those that an entry has which is not deleted.
  std::unordered_set<std::uint64_t> in_use_;
  std::unordered_map<std::string_view, Holder> holders_;
  Claims claims_;
};

}  // namespace

Claims claim_ids(const Map& map, const Notes& notes, std::span<const Scanned> files,
                 std::span<const Pairing> pairings, const Disk& disk) {
  return Claimer(map, notes, files, pairings, disk).claim();
}

}  // namespace plumbline::playground
