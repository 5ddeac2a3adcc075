// `plumbline playground scan` over generated histories whose truth is known.
#include <random>

#include <fmt/format.h>

#include "json/json.h"
#include "plumbline/internal/text.h"
#include "support/commands.h"
#include "support/test.h"

namespace plumbline::playground {
namespace {

namespace fs = std::filesystem;

class Project {
 public:
  Project() { fs::create_directory(folder_ / "src"); }

  std::size_t below(std::size_t count) { return random_() % count; }

  /// From 500 made-up words, the first far more often than the last.
  std::string sentence(std::size_t words) {
    std::string text;
    while (words-- > 0) {
      for (std::size_t word = (below(1 + below(500)) * 7'919) + 700; word > 0; word /= 26) {
        text += static_cast<char>('a' + (word % 26));
      }
      text += words > 0 ? " " : ".";
    }
    return text;
  }

  void write(const std::string& path, const std::string& text) {
    folder_.write("src/" + path, text);
  }
  void clear() {
    fs::remove_all(folder_ / "src");
    fs::create_directory(folder_ / "src");
  }
  void forget() const { fs::remove(folder_ / "store.db"); }
  [[nodiscard]] std::string path_of(const Json& file) const {
    return fs::relative(file["path"], folder_ / "src");
  }
  [[nodiscard]] os::Command scan(const std::string& flag = "--changes") const {
    return bench::plumbline_command(
        {"playground", "scan", folder_ / "src", "--store", folder_ / "store.db", flag});
  }

 private:
  support::Folder folder_;
  std::mt19937 random_{support::seed()};
};

/// Files whose prompts each have a true identity, which a move or an edit keeps and a copy does
/// not.
class History {
 public:
  History() {
    for (std::string& text : shared_) text = project_.sentence(6);
    for (int i = 0; i < 300; ++i) add();
  }

  void commit() {
    if (project_.below(3) == 0) rename_a_folder();
    for (std::size_t left = 1 + project_.below(12); left > 0; --left) change_a_file();
  }

  void scan() {
    project_.clear();
    for (const auto& [path, source] : files_) {
      std::string text = "x = " + std::to_string(source.code) + "\n";
      for (const Written& prompt : source.prompts) {
        text += fmt::format("prompt_{} = '{}'\n", prompt.name, prompt.text);
      }
      project_.write(path, text);
    }
    const Json said = must(parse_json(bench::output_of(project_.scan("--json"))));
    for (const Json& file : said["files"]) {
      Source& source = files_.at(project_.path_of(file));
      for (std::size_t i = 0; i < source.prompts.size(); ++i) {
        judge(source.prompts[i], file["prompts"].at(i)["id"], source.is_touched);
      }
      source.is_touched = false;
    }
  }

  /// Prompts in files that a commit touched: those that were there before, and all.
  double survivors = 0;
  double touched = 0;
  double lost = 0;
  double inherited = 0;

 private:
  struct Written {
    std::size_t name;
    std::string text;
    std::string id{};
  };
  struct Source {
    std::size_t code;
    std::vector<Written> prompts{};
    bool is_touched = true;
  };

  void judge(Written& prompt, const std::string& id, bool is_touched) {
    if (has_begun_) {
      touched += is_touched ? 1 : 0;
      survivors += is_touched && !prompt.id.empty() ? 1 : 0;
      lost += !prompt.id.empty() && prompt.id != id ? 1 : 0;
      inherited += prompt.id != id && seen_.contains(id) ? 1 : 0;
    }
    seen_.insert(prompt.id = id);
  }

  std::string free_path(std::string name = {}) {
    if (name.empty()) name = project_.below(4) == 0 ? "main.py" : fmt::format("f{}.py", ++serial_);
    const std::string path =
        fmt::format("top{}/part{}/{}", project_.below(5), project_.below(8), name);
    return files_.contains(path) ? free_path() : path;
  }

  void add() {
    Source source{++serial_};
    for (std::size_t name = 1 + project_.below(2); name > 0; --name) {
      source.prompts.push_back(
          {name, project_.below(2) == 0 ? shared_.at(project_.below(5)) : project_.sentence(15)});
    }
    files_[free_path()] = source;
  }

  void rename_a_folder() {
    has_begun_ = true;
    const os::Path from = os::Path(some_file()->first).parent_path();
    const os::Path to = from.parent_path() / fmt::format("moved{}", ++serial_);
    for (auto [path, source] : std::exchange(files_, {})) {
      const bool moves = os::Path(path).parent_path() == from;
      source.is_touched |= moves;
      if (moves && project_.below(2) == 0) source.code = ++serial_;  // As when its imports change.
      files_[moves ? (to / os::Path(path).filename()).native() : path] = source;
    }
  }

  std::map<std::string, Source>::iterator some_file() {
    return std::next(files_.begin(), static_cast<std::ptrdiff_t>(project_.below(files_.size())));
  }

  void change_a_file() {
    has_begun_ = true;
    enum Kind : std::uint8_t {
      Add,
      Delete,
      Copy,
      Move,
      Rename,
      Reword,
      Extend,
      RenameAndReword,
      Count
    };
    const auto kind = static_cast<Kind>(project_.below(Count));
    if (kind == Add) return add();
    auto [path, source] = *some_file();
    if (kind != Copy) files_.erase(path);
    if (kind == Delete) return;
    source.is_touched = true;
    std::string& text = source.prompts[0].text;
    if (kind == Reword || kind == RenameAndReword) {
      text.replace(0, text.find(' '), project_.sentence(1));
    }
    if (kind == Extend) text += " " + project_.sentence(20);
    for (Written& prompt : source.prompts) {
      if (kind == Copy) prompt.id.clear();
    }
    if (kind == Move) files_[free_path(os::Path(path).filename())] = source;
    if (kind != Move) files_[kind == Reword || kind == Extend ? path : free_path()] = source;
  }

  Project project_;
  std::array<std::string, 5> shared_;
  std::map<std::string, Source> files_;
  std::set<std::string> seen_;
  std::size_t serial_ = 0;
  bool has_begun_ = false;
};

TEST(Scan, KeepsIdentityThroughAHistory) {
  covers("PLAYGROUND-25", "PLAYGROUND-26", "PLAYGROUND-27");
  const std::size_t commits = support::by_profile(15, 30, 300);
  support::describe_workload(
      fmt::format("Identity: {} commits to 300 files, in which half of the prompts are one of five "
                  "shared texts. A commit adds, "
                  "deletes, copies, moves, renames, rewords or extends up to 12 files, and one in "
                  "three renames a folder. Only "
                  "prompts in files that a commit touched are counted. Some cases cannot be told "
                  "apart, such as a deletion "
                  "beside a new file with the same prompt.",
                  commits));
  History history;
  history.scan();
  for (std::size_t i = 0; i < commits; ++i) {
    history.commit();
    history.scan();
  }
  support::measure("prompts", {{"touched", history.touched},
                               {"lost", history.lost},
                               {"wrongly inherited", history.inherited}});
  support::figure("Identity: ids lost, of 100 prompts that were moved or edited",
                  100 * history.lost / history.survivors);
  support::figure("Identity: ids wrongly inherited, of 100 prompts that were touched",
                  100 * history.inherited / history.touched);
  // The rates vary with the seed, but a rule that is broken shows far above them.
  EXPECT_LT(history.lost / history.survivors, 0.08);
  EXPECT_LT(history.inherited / history.touched, 0.08);
}

/// The instructions of the scan that follows, once every file is under a name that another had.
double cost_of_upheaval(std::size_t files, bool are_related) {
  Project project;
  std::vector<std::string> texts(files);
  for (std::size_t i = 0; i < files; ++i) {
    project.write(fmt::format("old/{}.py", i),
                  "prompt = '" + (texts[i] = project.sentence(20)) + "'");
  }
  std::ignore = bench::output_of(project.scan());
  project.clear();
  for (std::size_t i = 0; i < files; ++i) {
    const std::string text =
        are_related ? "Now " + texts[((i * 7'919) + 1) % files] : project.sentence(20);
    project.write(fmt::format("new/{}.py", i), "prompt = '" + text + "'");
  }
  std::string said;
  const double cost = bench::instructions_of(project.scan(), &said);
  if (are_related) {
    EXPECT_TRUE(said.ends_with(fmt::format("0 kept, {} edited, 0 new, 0 removed\n", files)));
  }
  return cost;
}

TEST(Scan, WorkGrowsWithTheFilesThatAreAllRenamedOrReplaced) {
  covers("PLAYGROUND-23");
  support::describe_workload(
      "Upheavals: valgrind's count of the whole command's instructions, less those of an empty "
      "folder's, on files of "
      "one prompt of 20 words. All are renamed into another order with a word added, or replaced "
      "by unrelated ones.");
  const std::size_t many = support::by_profile(0, 0, 1) == 1 ? 10'000 : 1'000;
  const double none = cost_of_upheaval(0, false);
  for (const bool are_related : {true, false}) {
    const double few = cost_of_upheaval(many / 10, are_related) - none;
    bench::counted_figure(fmt::format("Scan of {} {} files: instructions over a tenth as many's",
                                      many, are_related ? "renamed" : "replaced"),
                          (cost_of_upheaval(many, are_related) - none) / few, 15,
                          {"the same work on a tenth of the input", "A scan's growth"});
  }
}

TEST(Rescan, OfUnchangedFilesBesideTheFirstScan) {
  covers("PLAYGROUND-23");
  support::describe_workload(
      "Rescans: the whole command on 500 Python files, each of one prompt and 40 lines of code; "
      "the best of three.");
  Project project;
  for (int i = 0; i < 500; ++i) {
    std::string text = "prompt = '" + project.sentence(20) + "'\n";
    for (int line = 0; line < 20; ++line) {
      text += fmt::format("def f{0}(a, b):\n    return g(a[{0}], b.c) + 1\n", line);
    }
    project.write(fmt::format("{}/{}.py", i / 50, i), text);
  }
  double first = 1e9;
  double again = 1e9;
  for (int round = 0; round < 3; ++round) {
    project.forget();
    first = std::min(first, bench::seconds_of(project.scan("--json")));
    again = std::min(again, bench::seconds_of(project.scan("--json")));
  }
  support::figure("Unchanged rescan: time over the first scan's", again / first, 0.2,
                  {"the first scan"});
}

TEST(Rescan, OfTheLargestPromptsIsBounded) {
  covers("PLAYGROUND-28");
  support::describe_workload(
      "Large prompts: one edit to a prompt of 64,000 distinct characters. In `full`, also 15 "
      "prompts of 256 KiB that are all rewritten.");
  Project project;
  std::string wide;
  for (char32_t c = 0; c < 64'000; ++c) text::append(wide, 0x20000 + c);
  project.write("a.py", "prompt = 'a" + wide + "'");
  std::ignore = bench::output_of(project.scan());
  project.write("a.py", "prompt = 'b" + wide + "'");
  support::figure("One edit among 64,000 distinct characters: peak MB",
                  bench::peak_bytes_of(project.scan()) / 1e6, 50);
  if (support::by_profile(0, 0, 1) == 0) return;
  double seconds = 0;
  for (int round = 0; round < 2; ++round) {
    std::string text;
    for (int i = 0; i < 15; ++i) {
      text += "prompt = '" + project.sentence(60'000).substr(0, 256 << 10) + "'\n";
    }
    project.write("a.py", text);
    seconds = bench::seconds_of(project.scan());
  }
  support::figure("15 rewritten prompts of 256 KiB: seconds to scan", seconds);
}

}  // namespace
}  // namespace plumbline::playground
