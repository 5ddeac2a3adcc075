// What a scan reads, marks as deleted and takes along, among names that start with each other. The
// model has paths as lists of names, and never compares them as texts.
#include "playground/host/checkouts.h"
#include "playground/host/scan.h"
#include "support/story.h"
#include "workspace.h"

namespace plumbline::playground::paths_test {
namespace {

using Names = std::vector<std::string>;
using support::require_equal;

constexpr std::array folder_names = {"a", "ab", "a.b", "a-", "ba", "vendors", "vendor", ".a"};
constexpr std::array<std::string_view, 3> classes = {
    "a deleted file in a folder that was given", "a deleted file elsewhere", "a folder is moved"};

bool is_under(const Names& path, const Names& folder) {
  return path.size() > folder.size() && std::equal(folder.begin(), folder.end(), path.begin());
}

class Project : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (auto left = 4 + choices.up_to(8); left > 0; --left) {
      Names path = some_folder();
      path.emplace_back(choices.pick(std::array{"a.py", "ab.py", "a.pyx.py"}));
      write(path);
    }
    // Each is named, so that those in folders which a scan passes over have entries too.
    for (const auto& [path, prompt] : files_) scan({text_of(path)}, {});
    // Git then lists the files, though it ignores none.
    if (choices.one_in(4)) folder_.write(".gitignore", "");
    for (int round = 0; round < 4; ++round) change_and_scan();
    move_with_the_store();
  }

 private:
  Names some_folder() {
    Names path(choices.up_to(2));
    for (std::string& name : path) {
      name = folder_names.at(choices.up_to(choices.one_in(3) ? folder_names.size() - 1 : 1));
    }
    return path;
  }

  [[nodiscard]] std::string text_of(const Names& path) const {
    os::Path whole = top_;
    for (const std::string& name : path) whole /= name;
    return whole;
  }

  /// Prompts share no letter, so that none is taken for another. An edit keeps the file's size.
  void write(const Names& path) {
    std::string& prompt = files_[path];
    const auto letter = static_cast<char>('c' + files_.size());
    if (prompt.empty()) prompt = repeated(std::string{letter, letter, letter, ' '}, 5) + "12";
    std::swap(prompt[20], prompt[21]);
    folder_.write(text_of(path), "prompt = '" + prompt + "'\n");
    tell("write", path);
  }

  std::pair<std::vector<std::pair<std::string, std::string>>, Names> scan(const Names& given,
                                                                          const Names& excluded) {
    const host::Sources sources = must(host::list_sources(given, excluded));
    std::vector<Scanned> scanned;
    std::vector<std::pair<std::string, std::string>> read;
    for (const std::string& path : sources.files) {
      scanned.push_back(must(host::scan_file(path, memory_)));
      read.emplace_back(path, scanned.back().literals.at(0).content);
    }
    Names deleted;
    for (const auto& one : host::resolve_scan(memory_, scanned, sources, {}).deleted) {
      deleted.push_back(one.entry.path);
    }
    return {read, deleted};
  }

  /// A glob with a slash names the end of a path, and any other a name.
  static bool is_passed_over(const Names& path, std::size_t from, const Names& excluded) {
    for (std::size_t end = from + 1; end <= path.size(); ++end) {
      const auto after = path.begin() + static_cast<std::ptrdiff_t>(end);
      if (path[end - 1] == "vendor" || path[end - 1] == ".a") return true;
      if (!excluded.empty() && end - std::max<std::size_t>(from, 1) + 1 >= excluded.size() &&
          std::equal(excluded.rbegin(), excluded.rend(), std::make_reverse_iterator(after))) {
        return true;
      }
    }
    return false;
  }

  void change_and_scan() {
    const Names changed = choices.pick(files_).first;
    if (choices.one_in(3) || gone_.contains(changed)) {
      if (!gone_.contains(changed)) write(changed);
    } else {
      tell("delete", changed);
      std::filesystem::remove(text_of(changed));
      gone_.insert(changed);
    }
    const Names excluded = some_folder();
    Names given;
    std::vector<std::pair<std::string, std::string>> read;
    std::set<std::string> deleted;
    for (auto left = 1 + choices.up_to(1); left > 0; --left) {
      const Names folder = some_folder();
      given.push_back(text_of(folder));
      std::filesystem::create_directories(given.back());
      for (const auto& [path, prompt] : files_) {
        const bool is_in = is_under(path, folder);
        if (gone_.contains(path)) {
          notes.reach(classes[is_in ? 0 : 1]);
          if (is_in) deleted.insert(text_of(path));
        } else if (is_in && !is_passed_over(path, folder.size(), excluded) &&
                   std::ranges::count(read, std::pair(text_of(path), prompt)) == 0) {
          read.emplace_back(text_of(path), prompt);
        }
      }
    }
    tell("scan", given, excluded);
    const auto actual =
        scan(given, excluded.empty() ? Names() : Names{text_of(excluded).substr(top_.size() + 1)});
    require_equal(actual.first, read, "what it read");
    require_equal(actual.second, Names(deleted.begin(), deleted.end()), "what is deleted");
  }

  void move_with_the_store() {
    const Names from = {choices.pick(folder_names)};
    const Names to = {from[0] + "2"};
    tell("move", from);
    std::map<Slot, std::string> expected;
    for (const auto& [path, prompt] : files_) {
      Names now = path;
      if (is_under(path, from)) now[0] = to[0];
      if (now != path) notes.reach(classes[2]);
      expected[memory_.map.find(text_of(path)).value()] = text_of(now);
    }
    memory_.home = text_of(from);
    host::follow_project(memory_, text_of(to), std::array{os::Path(text_of(to))});
    std::map<Slot, std::string> actual;
    for (const auto& [slot, entry] : memory_.map.files()) actual[slot] = entry.path;
    require_equal(actual, expected, "each entry's path");
  }

  support::Folder folder_;
  std::string top_ = os::real_path(folder_.path());
  /// Each one's prompt.
  std::map<Names, std::string> files_;
  std::set<Names> gone_;
  host::Memory memory_;
};

TEST(Paths, ThatStartWithEachOtherAreNeverTakenForEachOther) {
  covers("PLAYGROUND-19", "PLAYGROUND-27", "PLAYGROUND-30");
  support::for_all_stories<Project>({"playground", classes, support::by_profile(100, 200, 5'000)});
}

}  // namespace
}  // namespace plumbline::playground::paths_test
