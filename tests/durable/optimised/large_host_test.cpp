// The store and `plumbline checkpoint`, as they are shipped, with large runs and many of them.
#include "plumbline/store.h"
#include "site.h"

namespace plumbline::large_run {
namespace {

using host::Store;

TEST(LargeStore, LongIdsThatDifferInOnePlaceAreTwoRunsAndALongerOneIsLimit) {
  covers("CHECKPOINT-13");
  expect_at({"bytes in an id", 4'096}, [](LargeCase& sample) {
    const Site site;
    Store store = must(Store::open(site.store()));
    const std::string id(sample.size, sample.choices.one_in(2) ? '\0' : 'a');
    const auto complete = [](Store::Run& run) { return run.checkpoint.complete("step"); };
    must(store.update(id, complete));
    const std::vector<std::string> twins = twins_of(id, sample);
    for (const std::string& twin : twins) EXPECT_FALSE(must(store.load(twin)));
    must(store.put(twins[2], {}, Store::IfPresent::Refuse));
    EXPECT_TRUE(must(store.load(id)).value().checkpoint.completed("step"));
    EXPECT_TRUE(must(store.ids()) == (std::vector{std::min(id, twins[2]), std::max(id, twins[2])}));
    EXPECT_THAT(store.update(id + std::string(sample.size == 4'096 ? 1 : 65'536, 'a'), complete),
                IsRefused(Code::Limit));
    sample.reached(id.size());
  });
}

TEST(LargeStore, EachOfManyRunsIsFoundAndListedInOrder) {
  covers("CHECKPOINT-13", "CHECKPOINT-16", "CHECKPOINT-17");
  expect_sparingly("runs in a store", Past16Bits::InFull, [](std::uint64_t size) {
    const Site site;
    must(must(Store::open(site.store())).put("r100001", {}, Store::IfPresent::Refuse));
    // One commit for them all, where the store would sync for each.
    const std::string last = 'r' + to_string(100'000 + size);
    site.sql("WITH n(i) AS (SELECT 100002 UNION ALL SELECT i + 1 FROM n WHERE i < " +
             last.substr(1) +
             ") INSERT INTO runs (id, record) SELECT 'r' || i, "
             "(SELECT record FROM runs WHERE id = 'r100001') FROM n");
    Store store = must(Store::open(site.store()));
    EXPECT_THAT(store.put(last, {}, Store::IfPresent::Refuse), IsRefused(Code::RunExists));
    must(store.update(last, [](Store::Run& run) { return run.checkpoint.complete("step"); }));
    EXPECT_TRUE(must(store.load(last)).value().checkpoint.completed("step"));
    EXPECT_FALSE(must(store.load("s")));
    const std::vector<std::string> ids = must(store.ids());
    EXPECT_EQ(ids.back(), last);
    EXPECT_EQ(ids.size(), size);

    const std::string listed = site.listed();
    EXPECT_EQ(std::ranges::count(listed, '{'), size + 1);
    EXPECT_TRUE(
        listed.substr(listed.rfind('{')).starts_with(R"({"id":")" + last + R"(","steps":1)"));
    site.sql("UPDATE runs SET record = x'00'");
    EXPECT_EQ(support::run_shipped({"checkpoint", "list", "--store", site.store()}).exit.status, 1);
  });
}

TEST(LargeCommand, RunWithLongListsIsImportedAddedToCountedShownAndExportedWhole) {
  covers("CHECKPOINT-5", "CHECKPOINT-17", "CHECKPOINT-18");
  expect_at({"entries in each list", 1'024}, [](LargeCase& sample) {
    Image image{.factor = 16};
    std::array<std::string, 4> shown;
    for (std::uint64_t i = 0; i < 4 * sample.size; ++i) {
      const std::string text = to_string(i);
      image[List::Steps].push_back({text});
      shown[0] += joined({"\"", text, "\","});
      if (i >= sample.size) continue;
      image[List::Corrections].push_back({text, 1});
      image[List::Effects].push_back({text, 2});
      image[List::Evidence].push_back({text});
      shown[1] += joined({R"({"kind":"Refusal","text":")", text, "\"},"});
      shown[2] += joined({R"({"reference":")", text, R"(","kind":"Unknown"},)"});
      shown[3] += joined({"\"", text, "\","});
    }
    for (std::string& list : shown) list.pop_back();
    const std::string size = to_string(sample.size);
    Site site;
    ASSERT_THAT(site.import(model::encode(image)), Succeeds());
    EXPECT_TRUE(
        site.checkpoint({"show", "--json"}).output ==
        joined({R"({"steps":[)", shown[0], R"(],"corrections":[)", shown[1], R"(],"effects":[)",
                shown[2], R"(],"evidence":[)", shown[3], R"(],"unknowns":)", size, "}\n"}));
    const std::string for_people = site.checkpoint({"show"}).output;
    EXPECT_TRUE(for_people.contains("Effects: " + size + '\n') &&
                for_people.ends_with(to_string(sample.size - 1) + '\n'));
    EXPECT_EQ(site.listed(),
              joined({R"({"runs":[{"id":"demo","steps":)", to_string(4 * sample.size),
                      R"(,"corrections":)", size, R"(,"effects":)", size, R"(,"evidence":)", size,
                      R"(,"unknowns":)", size, R"(,"ceiling_factor":16}]})", "\n"}));

    EXPECT_THAT(site.checkpoint({"effect", to_string(sample.size - 1), "applied", "--if-unknown"}),
                Succeeds());
    image[List::Effects].back().kind = 1;
    EXPECT_EQ(site.checkpoint({"complete", "more"}).errors.contains(": Limit: "),
              sample.size == 1'024);
    if (sample.size < 1'024) image[List::Steps].push_back({"more"});
    EXPECT_TRUE(site.exported() == model::encode(image));
    sample.reached(image[List::Effects].size());
  });
}

TEST(LargeCommand, LongTextsAreStoredAndShownWholeAndOneByteMoreIsLimit) {
  covers("CHECKPOINT-7", "CHECKPOINT-17");
  expect_at({"bytes in an argument", 65'536}, [](LargeCase& sample) {
    const std::string text = std::string(sample.size - 1, 'a') + 'Z';
    const std::string name = text.substr(sample.size - std::min<std::uint64_t>(sample.size, 4'096));
    Site site;
    site.id = name;
    Image image;
    image.entries = {{{{name}}, {{text, 1}}, {{name, 1}}, {{name}}}};
    const std::vector<std::vector<std::string>> changes{{"complete", name},
                                                        {"correct", "refusal", text},
                                                        {"effect", name, "applied"},
                                                        {"evidence", name}};
    for (const auto& words : changes) EXPECT_THAT(site.checkpoint(words), Succeeds());
    EXPECT_TRUE(site.exported() == model::encode(image));
    EXPECT_TRUE(site.checkpoint({"show"}).output.contains(text));
    sample.reached(text.size());
    if (sample.size < 65'536) return;
    EXPECT_THAT(site.checkpoint({"correct", "refusal", text + 'a'}), ExitsWith(Code::Limit));
    EXPECT_THAT(site.checkpoint({"complete", name + 'a'}), ExitsWith(Code::Limit));
  });
}

TEST(LargeCommand, ClaimOfManyReferencesLooksAtTheLast) {
  covers("CHECKPOINT-8", "CHECKPOINT-17");
  const Site site;
  ASSERT_THAT(site.checkpoint({"evidence", "e"}), Succeeds());
  expect_at({"arguments", support::by_profile(400, 400, affordable), false},
            [&](LargeCase& sample) {
              std::vector<std::string> words(sample.size + 1, "e");
              words[0] = "claim";
              EXPECT_THAT(site.checkpoint(words), Succeeds());
              words.back() = "f";
              EXPECT_THAT(site.checkpoint(words), ExitsWith(Code::EvidenceMissing));
              sample.reached(words.size() - 1);
            });
}

TEST(LargeCommand, FactorOrArchivePastItsLimitByAnyAmountCreatesNoRun) {
  covers("CHECKPOINT-6", "CHECKPOINT-18");
  Site site;
  for (const char* factor : {"257", "65537", "4294967297"}) {
    EXPECT_THAT(site.checkpoint({"complete", "a", "--ceiling-factor", factor}), Not(Succeeds()));
    EXPECT_THAT(site.flow("main:", {"--ceiling-factor", factor}), Not(Succeeds()));
  }
  const std::string archive = model::encode({});
  for (const std::uint64_t size :
       {(std::uint64_t{1} << 30U) + 1, (std::uint64_t{1} << 32U) + archive.size()}) {
    std::filesystem::resize_file(site.write("in.run", archive), size);  // It takes no room.
    EXPECT_THAT(site.checkpoint({"import", site / "in.run"}), ExitsWith(Code::Limit));
  }
  EXPECT_THAT(site.checkpoint({"export", site / "out.run"}), ExitsWith(Code::UnknownName));
}

TEST(LargeStore, LaterSchemaOfAnyNumberIsNewerVersion) {
  covers("CHECKPOINT-16");
  const Site site;
  must(must(Store::open(site.store())).put("demo", {}, Store::IfPresent::Refuse));
  for (const std::string version : {"257", "65537", "2147483647"}) {
    site.sql("PRAGMA user_version = " + version);
    EXPECT_THAT(site.checkpoint({"show"}), ExitsWith(Code::NewerVersion));
  }
}

}  // namespace
}  // namespace plumbline::large_run
