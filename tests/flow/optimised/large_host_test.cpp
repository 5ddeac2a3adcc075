// `flow run` and `flow check`, as they are shipped, on large listings and with large options.
#include "support/large.h"

namespace plumbline::large_text {
namespace {

support::Ran piped(const std::string& command, const std::string& listing,
                   std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"flow", command, "/dev/stdin"});
  return support::run_shipped(options, listing);
}

std::string any_engine(LargeCase& sample) {
  return sample.choices.one_in(2) ? "--engine=plain" : "--engine=fast";
}

std::uint64_t occurrences(const std::string& text, const std::string& part) {
  std::uint64_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(LargeFlowRun, LargeLimitsAndSettingsAreTakenWhole) {
  covers("FLOW-25", "CLI-1");
  const std::string listing =
      "main: number 40; repeat a; var_get n; print; var_get m; print\n"
      "a: number 1; if b\nb: true";
  expect_at({"an option's value", UINT64_MAX}, [&](LargeCase& sample) {
    const std::string limit = to_string(sample.size);
    const std::string value = to_string(std::min<std::uint64_t>(sample.size, INT64_MAX));
    const auto ran =
        piped("run", listing,
              {"--iteration-cap", limit, "--max-depth", limit, "--max-steps", limit, "--max-stack",
               limit, "--set", "n=" + value, "--set", "m=-" + value, any_engine(sample), "--json"});
    EXPECT_EQ(ran.output, joined({R"({"variables":{"n":)", value, R"(,"m":-)", value,
                                  R"(},"stack":[)", repeated("1,", 39), R"(1],"output":[)", value,
                                  ",-", value, R"(],"steps":207})", "\n"}));
    sample.reached(sample.size);
  });
  for (const char* option : {"--iteration-cap", "--max-depth", "--max-steps", "--max-stack"}) {
    EXPECT_THAT(piped("run", listing, {option, "18446744073709551616"}), ExitsWith(Code::Usage));
  }
}

TEST(LargeFlowRun, LongOutputAndHighStackArePrintedWhole) {
  covers("FLOW-25");
  expect_at({"values printed and left", affordable, false}, [](LargeCase& sample) {
    const std::string listing = "main: number " + to_string(sample.size - 1) +
                                "; repeat a; number -2; print; number 3\na: true; print; false";
    const std::string room = "--max-stack=" + to_string(sample.size);
    const std::string lines = piped("run", listing, {room, any_engine(sample)}).output;
    EXPECT_TRUE(lines == repeated("1\n", sample.size - 1) + "-2\n");
    EXPECT_TRUE(piped("run", listing, {room, any_engine(sample), "--json"}).output ==
                joined({R"({"variables":{},"stack":[)", repeated("0,", sample.size - 1),
                        R"(3],"output":[)", repeated("1,", sample.size - 1), R"(-2],"steps":)",
                        to_string(4 * sample.size + 2), "}\n"}));
    sample.reached(occurrences(lines, "\n"));
  });
}

TEST(LargeFlowRun, TraceCountsEveryPass) {
  covers("FLOW-18", "FLOW-25");
  expect_at({"passes traced", support::by_profile(400, 400, affordable), false},
            [](LargeCase& sample) {
              const std::string passes = to_string(sample.size);
              const std::string trace =
                  piped("run", "main: number " + passes + "; repeat a\na:", {"--trace"}).errors;
              EXPECT_TRUE(trace.contains("pass " + passes + '\n'));
              EXPECT_TRUE(trace.ends_with("done after " + passes + '\n'));
              sample.reached(occurrences(trace, "leave\n"));
            });
}

TEST(LargeFlowRun, FailureFarIntoAListingHasItsBodyCallLineAndColumn) {
  covers("FLOW-24", "FLOW-25", "FLOW-26");
  std::string bodies = "main: true; if b255;";
  for (int i = 1; i < 256; ++i) bodies += 'b' + to_string(i) + ": ";
  expect_at({"line and column", affordable, false}, [&](LargeCase& sample) {
    const std::uint64_t call = std::min<std::uint64_t>(sample.size, 65'534);
    const std::string before = bodies + repeated("true;", call) +
                               std::string(sample.size - 1, '\n') +
                               std::string(sample.size - 1, ' ');
    const std::string at = to_string(sample.size);
    const std::string place = joined({R"("line":)", at, R"(,"column":)", at, "}"});
    const std::string position = R"("body":255,"call":)" + to_string(call) + ',' + place;
    for (const char* command : {"run", "check"}) {
      EXPECT_TRUE(piped(command, before + "stop", {"--json"}).output.contains(position));
    }
    EXPECT_THAT(piped("run", before + "stop").errors,
                HasSubstr(joined({":", at, ":", at, ": stop in 'b255'"})));
    EXPECT_THAT(piped("run", before + "jump", {"--json"}).output, HasSubstr(place));
    sample.reached(sample.size);
  });
}

TEST(LargeFlowRun, EveryVariableCanBeSetAndOneMoreIsLimit) {
  covers("FLOW-25");
  expect_at({"variables set", 256}, [](LargeCase& sample) {
    const std::string stem(300, 'v');
    std::string listing = "main:";
    std::string variables;
    std::vector<std::string> options{"--json"};
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      const std::string name = stem + to_string(i);
      listing += "number 1; var_change " + name + ';';
      options.insert(options.begin(), joined({"--set=", name, "=", to_string(i)}));
      variables += joined({i == 0 ? "{\"" : ",\"", name, "\":", to_string(i + 1)});
    }
    EXPECT_TRUE(piped("run", listing, options).output.contains(variables + '}'));
    sample.reached(options.size() - 1);
    options.emplace_back("--set=more=1");
    EXPECT_EQ(piped("run", listing, options).output.contains(R"("code":"Limit")"),
              sample.size == 256);
  });
}

TEST(LargeFlowRun, LongListingInUtf16MeansTheSame) {
  covers("FLOW-25", "CLI-2");
  const auto wide = [](std::string_view ascii) {
    std::string text;
    for (const char letter : ascii) text.append(1, letter) += '\0';
    return text;
  };
  expect_at({"characters in UTF-16", affordable, false}, [&](LargeCase& sample) {
    // With the BOM, an odd number of units comes first, so a pair straddles each power of two.
    const std::string start = "\xFF\xFE" + wide("main: true; var_set a_");
    const std::string name = repeated("\x3D\xD8\x01\xDE", sample.size);
    EXPECT_TRUE(piped("run", start + name, {"--json"})
                    .output.contains("\"a_" + repeated("😁", sample.size) + "\":1}"));
    EXPECT_THAT(piped("run", start + name + "\x3D\xD8"), ExitsWith(Code::Encoding));
    sample.reached(name.size() / 4);
  });
}

TEST(LargeFlowRun, FilePastItsLimitByAnyAmountIsLimit) {
  covers("FLOW-25", "CLI-2");
  constexpr std::uint64_t limit = 128U << 20U;
  const std::string listing = "main: true; print #";
  support::Folder folder;
  for (const std::uint64_t size : {limit + 1, (std::uint64_t{1} << 32U) + listing.size()}) {
    std::filesystem::resize_file(folder.write("a.flow", listing), size);  // It takes no room.
    EXPECT_THAT(support::run_shipped({"flow", "run", folder / "a.flow"}), ExitsWith(Code::Limit));
  }
  const std::uint64_t size = support::by_profile(1U << 20U, (1U << 24U) + 1, limit);
  folder.write("a.flow",
               std::string(size, ' ').replace(size - listing.size(), listing.size(), listing));
  EXPECT_EQ(support::run_shipped({"flow", "run", folder / "a.flow"}).output, "1\n");
  support::note_reach("bytes in a listing", size);
}

TEST(LargeFlowCheck, ManyProblemsAreListedToAThousandAndTheRestCounted) {
  covers("FLOW-26", "CLI-7");
  expect_at({"problems, or those left out", affordable, false}, [](LargeCase& sample) {
    for (const std::uint64_t count : {sample.size, sample.size + 1'000}) {
      const auto ran =
          piped("check",
                "a:" + repeated("stop\n", count / 2) + "b:" + repeated("stop\n", count - count / 2),
                {"--json"});
      const std::uint64_t listed = std::min<std::uint64_t>(count, 1'000);
      EXPECT_THAT(ran, ExitsWith(Code::UnhandledControlFlow));
      EXPECT_EQ(occurrences(ran.output, R"("line":)"), listed + 1);  // The first is the error too.
      EXPECT_TRUE(ran.output.contains(R"("line":)" + to_string(listed) + ','));
      EXPECT_EQ(ran.output.contains(R"("left_out":)" + to_string(count - listed) + ','),
                count > listed);
    }
    sample.reached(sample.size);
  });
}

TEST(LargeNames, LongOnesAreWarnedOfOnlyIfTheyLookTheSameToTheirEnd) {
  covers("FLOW-30");
  expect_at({"bytes in a name that misleads", 1'024}, [](LargeCase& sample) {
    const std::string stem(sample.size - 3, 'a');
    const auto warnings = [&](const std::string& one, const std::string& other) {
      return occurrences(piped("check", joined({one, ":\n", other, ":"})).errors, "look the same");
    };
    EXPECT_EQ(warnings(stem + "é", stem + "e\u0301"), 1U);
    EXPECT_EQ(warnings("\u200B" + stem, stem), 1U);
    EXPECT_EQ(warnings(stem + "é", stem + "e\u0300"), 0U);
    sample.reached(stem.size() + 3);
  });
}

TEST(LargeNames, FirstAndLastOfManyAreWarnedOf) {
  covers("FLOW-30");
  expect_at({"names, of which two mislead", 256}, [](LargeCase& sample) {
    std::string listing = "é: true; var_set é\n";
    for (std::uint64_t i = 2; i < sample.size; ++i) {
      listing += joined(
          {"n", to_string(i), ": var_get n", to_string(i), "; var_set n", to_string(i), "\n"});
    }
    const auto ran = piped("check", listing + "e\u0301: var_get e\u0301");
    EXPECT_THAT(ran, Succeeds());
    EXPECT_EQ(occurrences(ran.errors, "look the same"), 2U);
    EXPECT_EQ(occurrences(ran.errors, "never set"), 1U);
    sample.reached(occurrences(listing, "\n") + 1);
  });
}

TEST(LargeNames, VariableThatIsSetOrReadManyTimesOrFarInIsJudgedTheSame) {
  covers("FLOW-30");
  expect_at({"uses of a variable", affordable, false}, [](LargeCase& sample) {
    const std::string uses = "var_set often; var_get unset\n";
    const std::string errors =
        piped("check",
              joined({"a: var_get often; var_get late; if_else b d\nb: if c;",
                      repeated(uses, sample.size / 3), "c:", repeated(uses, sample.size / 3), "d:",
                      repeated(uses, sample.size - sample.size / 3 * 2), "var_set late; exec \"",
                      std::string(sample.size, ' '), "$PLUMBLINE_VAR_far\""}))
            .errors;
    EXPECT_EQ(occurrences(errors, "never set"), 2U);
    EXPECT_TRUE(errors.contains("'unset'") && errors.contains("'far'")) << errors;
    sample.reached(sample.size);
  });
}

}  // namespace
}  // namespace plumbline::large_text
