// The whole of `plumbline lesson edit`: how it grows, what it holds, and how it stands beside sed.
#include <fmt/format.h>

#include "support/commands.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline {
namespace {

/// A lesson of option lines, with an edit to every tenth, as a table and as a script for sed.
class Workload {
 public:
  explicit Workload(std::size_t lines) {
    std::string script;
    for (std::size_t line = 1; line <= lines; ++line) {
      const auto start = fmt::format("test: word {0}? | *Weg {0} | Straße | καλημέρα | ", line);
      before_ += start + "wrong\n";
      after_ += start + (line % 10 == 0 ? "mended\n" : "wrong\n");
      if (line % 10 != 0) continue;
      table_ += fmt::format("a.lesson\t{}\twrong\tmended\n", line);
      script += fmt::format("{}s/| wrong$/| mended/\n", line);
    }
    folder_.write("table", table_);
    folder_.write("script", script);
  }

  [[nodiscard]] double input_bytes() const {
    return static_cast<double>(before_.size() + table_.size());
  }

  /// Measures a command on a fresh lesson, and checks what it made of it.
  double with(const os::Command& command, const std::function<double(os::Command)>& measure) {
    const std::string lesson = folder_.write("a.lesson", before_);
    const double measured = measure(command);
    EXPECT_TRUE(support::contents(lesson) == after_);
    return measured;
  }

  [[nodiscard]] os::Command edit() const {
    return bench::plumbline_command(
        {"lesson", "edit", folder_ / "table", "--root", folder_.path()});
  }
  [[nodiscard]] os::Command sed() const {
    return {{"sed", "-i", "-f", folder_ / "script", folder_ / "a.lesson"}, {{"LC_ALL", "C"}}};
  }

 private:
  support::Folder folder_;
  std::string before_;
  std::string after_;
  std::string table_;
};

/// What the command costs beyond starting up, which would otherwise flatter a ratio.
double net_cost(Workload& workload, double (*measure)(os::Command)) {
  Workload empty(0);
  return workload.with(workload.edit(), measure) - empty.with(empty.edit(), measure);
}

TEST(Edit, InstructionsAndMemoryGrowWithTheInput) {
  covers("LESSON-19");
  support::describe_workload(
      "Lesson edits: the whole command, on option lines of about 65 bytes in three scripts, with "
      "an edit to every tenth. Instructions are valgrind's and memory is peak resident size, "
      "each less that of a run with an empty table.");
  Workload small(10'000);
  Workload large(100'000);
  const auto instructions = [](os::Command command) {
    return bench::instructions_of(std::move(command));
  };
  const double few = net_cost(small, instructions);
  const double many = net_cost(large, instructions);
  bench::plot("Lesson edits: instructions by edits", {{1e3, few}, {1e4, many}});
  bench::counted_figure(
      "Lesson: instructions for 10,000 edits on 100,000 lines, over a tenth of both", many / few,
      12, {"the same work on a tenth of the input"});
  support::figure("Lesson: peak memory for 10,000 edits on 100,000 lines, over the input's size",
                  net_cost(large, bench::peak_bytes_of) / large.input_bytes(), 4,
                  {"the input's size"});
}

TEST(Edit, BesideSed) {
  covers("LESSON-19");
  support::describe_workload(
      "Beside GNU sed: the same replacements by line number, in place, taking turns; the best of "
      "three, or once for the large lesson. Sed checks nothing and does not sync, but tries "
      "every address on every line.");
  for (const std::size_t lines :
       {std::size_t{10'000}, support::by_profile(20'000, 20'000, 100'000)}) {
    Workload workload(lines);
    double ours = 1e9;
    double sed = 1e9;
    for (int round = lines > 20'000 ? 1 : 3; round > 0; --round) {
      ours = std::min(ours, workload.with(workload.edit(), bench::seconds_of));
      sed = std::min(sed, workload.with(workload.sed(), bench::seconds_of));
    }
    support::measure(fmt::format("seconds_for_{}_lines", lines),
                     {{"plumbline", ours}, {"sed", sed}});
    support::figure(
        fmt::format("Lesson: time for {} edits on {} lines, over GNU sed's", lines / 10, lines),
        ours / sed, std::nullopt, {"GNU sed", "The time to edit a lesson"});
  }
}

}  // namespace
}  // namespace plumbline
