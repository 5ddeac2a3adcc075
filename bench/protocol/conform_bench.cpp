// How long the reference takes to conform, and what the runner holds meanwhile.
#include <fmt/format.h>

#include "support.h"

namespace plumbline::bench {
namespace {

std::vector<std::string> reference(const std::string& component) {
  return plumbline_command({"adapter", component}).arguments;
}

/// Sends each line to `cat`, and waits for it to come back, as the runner waits for a reply.
double seconds_to_echo(const std::string& lines) {
  os::Child echo = must(os::Child::start({{"cat"}}));
  const auto start = os::Clock::now();
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    echo.write(line + '\n');
    EXPECT_EQ(must(echo.read_line(start + std::chrono::minutes(1))).size(), line.size());
  }
  return std::chrono::duration<double>(os::Clock::now() - start).count();
}

void race_an_echo(const std::string& component) {
  covers("PROTOCOL-6", "PROTOCOL-11");
  support::describe_workload(
      "Conforming: the whole command on the reference, at the default settings, once; except in "
      "the full profile, that includes recording its requests with tee. The echo "
      "sends the same requests to cat, one at a time, over the same pipes. The rest of the time "
      "is the model and JSON, which each side writes and strictly reads, and for checkpoint the "
      "kills' restarts and syncs.");
  const support::Folder folder;
  std::vector<std::string> recorded = reference(component);
  recorded.insert(recorded.begin(), {"sh", "-c", R"(tee -a "$0" | "$@")", folder / "sent"});
  const auto start = os::Clock::now();
  const Json result = must(parse_json(output_of(conform_command(folder, component, recorded))));
  double seconds = std::chrono::duration<double>(os::Clock::now() - start).count();
  const auto cases = result["counts"]["agreed"].get<double>();
  EXPECT_EQ(result["counts"]["not-run"], 0);

  if (support::by_profile(0, 0, 1) == 1) {
    seconds = seconds_of(conform_command(folder, component, reference(component)));
  }
  const double echo = seconds_to_echo(support::contents(folder / "sent"));
  support::measure("cases_a_second",
                   {{"conform", std::round(cases / seconds)}, {"echo", std::round(cases / echo)}});
  support::figure(fmt::format("Conforming {}: seconds", component), seconds, 10,
                  {.group = "Seconds to check an implementation"});
  support::figure(fmt::format("Conforming {}: time over a bare echo's, at {:.0f} cases a second",
                              component, cases / seconds),
                  seconds / echo, std::nullopt,
                  {"a bare echo of the same lines", "The time to check an implementation"});
}

TEST(Reference, Flow) { race_an_echo("flow"); }
TEST(Reference, Checkpoint) { race_an_echo("checkpoint"); }
TEST(Reference, Durable) { race_an_echo("durable"); }
TEST(Reference, Lesson) { race_an_echo("lesson"); }
TEST(Reference, Language) { race_an_echo("language"); }
TEST(Reference, Playground) { race_an_echo("playground"); }

TEST(Runner, MemoryDoesNotGrowWithTheCases) {
  covers("PROTOCOL-11");
  support::describe_workload("The runner's memory: the peak resident size of conform on lesson.");
  const support::Folder folder;
  const auto peak = [&](std::size_t cases) {
    return peak_bytes_of(
        conform_command(folder, "lesson", reference("lesson"), {"--cases", std::to_string(cases)}));
  };
  const std::size_t many = support::by_profile(10'000, 20'000, 100'000);
  const double growth = peak(many) / peak(many / 10);
  support::figure(fmt::format("Conforming {} cases: peak memory over a tenth as many's", many),
                  growth, 1.1, {"the same work on a tenth of the input"});
  // Resident sizes vary a little, but to keep each case would take several times as much.
  support::limits_cost("bytes");
  EXPECT_LT(growth, 1.5);
}

}  // namespace
}  // namespace plumbline::bench
