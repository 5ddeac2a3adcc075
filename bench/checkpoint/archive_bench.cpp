// Saving and loading a full checkpoint, beside Boost's stock binary archive, which checks nothing.
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>

#include "plumbline/checkpoint/archive.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline::checkpoint {
namespace {

struct Plain {
  std::vector<std::string> steps;
  std::vector<std::pair<std::uint8_t, std::string>> corrections;
  std::vector<std::pair<std::string, std::uint8_t>> effects;
  std::vector<std::string> evidence;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & steps & corrections & effects & evidence;
  }
  bool operator==(const Plain&) const = default;
};

Plain through_stock_archive(const Plain& plain) {
  // The stock archive at its fastest.
  constexpr unsigned flags = boost::archive::no_header | boost::archive::no_codecvt;
  std::stringbuf bytes;
  boost::archive::binary_oarchive(bytes, flags) << plain;
  Plain loaded;
  boost::archive::binary_iarchive(bytes, flags) >> loaded;
  return loaded;
}

void race_the_stock_archive(unsigned factor) {
  covers("CHECKPOINT-27");
  support::describe_workload(
      "Archive: all four lists at their ceilings, with texts of 20 to 70 bytes, saved and loaded "
      "in memory. The stock binary archive has no header and no locale, and checks nothing.");
  Run run{must(Checkpoint::with_ceiling_factor(factor))};
  Plain plain;
  for (unsigned i = 0; i < 256 * factor; ++i) {
    const std::string number = std::to_string(i);
    must(run.checkpoint.complete(
        plain.steps.emplace_back("main:1@" + number + "/deploy:3/upload:0")));
    if (i >= 64 * factor) continue;
    const std::string words =
        "Don’t touch the production database; use the copy from run " + number;
    plain.corrections.emplace_back(1, words);
    plain.effects.emplace_back(plain.steps.back(), 1);
    must(run.checkpoint.correct(Correction::Kind::Refusal, words));
    must(run.checkpoint.observe_effect(plain.steps.back(), Effect::Kind::Applied));
    must(run.checkpoint.record_evidence(
        plain.evidence.emplace_back("reports/tests-" + number + ".log")));
  }
  const auto ours = [&] { return must(from_record(must(to_record(run)))); };
  ASSERT_EQ(ours(), run);
  ASSERT_EQ(through_stock_archive(plain), plain);
  const auto times =
      bench::race({{"ours", bench::timed(ours)},
                   {"stock", bench::timed([&] { return through_stock_archive(plain); })}},
                  0.01);
  support::measure("archive_bytes", static_cast<double>(must(to_record(run)).size()));
  support::figure("Archive, full at factor " + std::to_string(factor) +
                      ": save and load over Boost's stock archive",
                  times.at("ours") / times.at("stock"), 1.5,
                  {"Boost's stock archive", "Saving and loading an archive"});
}

TEST(Archive, DefaultCeilings) { race_the_stock_archive(1); }
TEST(Archive, HighestCeilings) { race_the_stock_archive(16); }

}  // namespace
}  // namespace plumbline::checkpoint
