// How the time to write a report grows with its ledger.
#include <fmt/format.h>

#include "support/commands.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline::bench {
namespace {

std::string ledger_of(std::size_t records) {
  std::string lines =
      R"({"format":"plumbline-ledger","version":1,"started":"","commit":"","dirty":false,)"
      R"("compiler":"","machine":"","profile":"standard","seed":1,"components":["lesson"]})"
      "\n";
  for (std::size_t i = 0; i < records; ++i) {
    lines += fmt::format(
        R"({{"check":"lesson_test/Edit.Case{}","component":"lesson","method":"property",)"
        R"("requirements":["LESSON-{}","LESSON-{}"],"outcome":"pass","cases":5000,"seed":1,)"
        R"("seconds":0.1,"measures":{{"reach":{{"lines":65537}}}},"replay":"plumbcheck verify",)"
        R"("places":[{{"file":"impl/lesson/core/edit.cpp","line":{}}}],)"
        R"("digests":{{"requirements":{{}},"sources":""}}}})"
        "\n",
        i, (i % 10) + 1, (i % 7) + 11, (i % 150) + 1);
  }
  return lines;
}

double seconds_to_report(std::size_t records) {
  double best = 1e9;
  for (int round = 0; round < 3; ++round) {
    support::Folder folder;
    const std::string ledger = folder.write("run.jsonl", ledger_of(records));
    best = std::min(best, seconds_of({{support::installation() / "bin/plumbcheck", "report", ledger,
                                       "--out", folder / "out"}}));
    EXPECT_TRUE(support::contents(folder / fmt::format("out/pages/check-{}.html", records))
                    .contains(fmt::format("Edit.Case{}<", records - 1)));
  }
  return best;
}

TEST(Report, TimeGrowsWithTheRecords) {
  covers("EVIDENCE-8");
  support::describe_workload(
      "The report: the whole command, best of three, on a ledger whose records each cite two "
      "requirements and a line of the source. It writes a page for each.");
  const std::size_t many = support::by_profile(5000, 5000, 50'000);
  std::map<double, double> seconds;
  for (std::size_t records = 500; records <= many; records *= 10) {
    seconds[static_cast<double>(records)] = seconds_to_report(records);
  }
  plot("Writing the report: seconds by records", seconds);
  support::figure("Report of 500 records: seconds", seconds.at(500), 2);
  const auto most = static_cast<double>(many);
  support::figure(fmt::format("Report of {} records: time over a tenth as many's", many),
                  seconds.at(most) / seconds.at(most / 10), 12,
                  {"the same work on a tenth of the input"});
}

}  // namespace
}  // namespace plumbline::bench
