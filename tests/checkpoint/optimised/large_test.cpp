// The checkpoint and its archive against the model, at sizes that a narrow integer cannot hold.
#include <sys/mman.h>

#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "large_runs.h"

namespace plumbline::large_run {
namespace {

using namespace cases::checkpoint;
using Operations = std::vector<Operation>;

constexpr std::array<const char*, 4> list_names{"steps", "corrections", "effects", "evidence"};

void expect_agreement(const Operations& operations) {
  EXPECT_EQ((support::disagreement<oracles::Checkpoint, protocol::Checkpoint>(operations)), "");
}

/// The kind is taken modulo the number that the list has.
Operation addition(List list, const std::string& text, std::uint64_t kind = 0) {
  if (list == List::Steps) return Complete{text};
  if (list == List::Corrections) return Correct{static_cast<Correct::Kind>(kind % 2), text};
  if (list == List::Evidence) return RecordEvidence{text};
  return ObserveEffect{text, static_cast<ObserveEffect::Kind>(kind % 3)};
}

Image image_with(List list, std::uint64_t size, std::uint8_t factor = 16) {
  Image image{.factor = factor};
  model::pad(image, list, size);
  return image;
}

FromRecord loading(const Image& image) { return {model::encode(image)}; }

/// Runs the expectations on each list, up to the limit that `most` gives for it.
void expect_of_lists(const std::string& what, std::size_t (*most)(List),
                     const std::function<void(LargeCase&, List)>& expectations) {
  for (const List list : model::lists) {
    expect_at({what + list_names.at(std::to_underlying(list)), most(list)},
              [&](LargeCase& sample) { expectations(sample, list); });
  }
}

std::size_t highest_ceiling(List list) { return model::ceiling(list, 16); }

TEST(LargeList, LongOneFindsItsFirstAndLastEntriesAndStopsAtItsCeiling) {
  covers("CHECKPOINT-1", "CHECKPOINT-2", "CHECKPOINT-3", "CHECKPOINT-4", "CHECKPOINT-5",
         "CHECKPOINT-10", "CHECKPOINT-11");
  expect_of_lists("", highest_ceiling, [](LargeCase& sample, List list) {
    // The model is quadratic, so all but the last 300 come from an archive.
    Image image = image_with(list, sample.size - std::min<std::uint64_t>(sample.size, 300));
    Operations operations{loading(image)};
    const std::string around(sample.choices.up_to(40), '/');
    while (image[list].size() < sample.size) {
      image[list].push_back({joined({around, "#", to_string(image[list].size()), around})});
      operations.push_back(addition(list, image[list].back().text, sample.choices.byte()));
    }
    sample.reached(image[list].size());
    for (const Operation& then : Operations{Reload{}, ToRecord{}}) {
      for (const std::uint64_t at :
           {std::uint64_t{0}, sample.choices.up_to(sample.size - 1), sample.size - 1}) {
        const std::string& text = image[list][at].text;
        operations.insert(operations.end(), {addition(list, text, sample.choices.byte()),
                                             Completed{text}, Claim{{text}}});
      }
      operations.insert(operations.end(),
                        {addition(list, "more"), Completed{"more"}, Show{}, then});
    }
    expect_agreement(operations);
  });
}

TEST(LargeList, CeilingOfEveryFactorHoldsForAppendsAndArchives) {
  covers("CHECKPOINT-5", "CHECKPOINT-6", "CHECKPOINT-12");
  support::use_exhaustive("every factor, for each list");
  for (std::uint8_t factor = 1; factor <= 16; ++factor) {
    for (const List list : model::lists) {
      const std::size_t ceiling = model::ceiling(list, factor);
      Image image = image_with(list, ceiling - 1, factor);
      Operations operations{loading(image), addition(list, "fits"), addition(list, "not"),
                            Reload{}};
      model::pad(image, list, ceiling + 1);
      operations.emplace_back(loading(image));
      expect_agreement(operations);
      support::count_cases(1);
    }
  }
}

TEST(LargeList, RefusalGivesTheSizeAndTheCeilingWhole) {
  covers("CHECKPOINT-5");
  checkpoint::Checkpoint full =
      must(checkpoint::from_record(model::encode(image_with(List::Steps, 4'096)))).checkpoint;
  const auto refused = full.complete("more");
  ASSERT_THAT(refused, IsRefused(Code::Limit));
  EXPECT_THAT(refused.error().message, testing::ContainsRegex("4,?097.*4,?096"));
}

TEST(LargeFactor, LargeOneIsLimit) {
  covers("CHECKPOINT-6");
  expect_at({"a factor", UINT32_MAX}, [](LargeCase& sample) {
    for (const std::uint64_t factor : {sample.size, sample.size / 256 * 256 + 1}) {
      if (factor == 1) continue;
      EXPECT_THAT(checkpoint::Checkpoint::with_ceiling_factor(static_cast<unsigned>(factor)),
                  IsRefused(Code::Limit));
    }
    sample.reached(sample.size);
  });
}

TEST(LargeText, LongOnesThatDifferInOnePlaceAreTwo) {
  covers("CHECKPOINT-7", "CHECKPOINT-10", "CHECKPOINT-11");
  expect_of_lists("bytes in a text of ", model::text_limit, [](LargeCase& sample, List list) {
    const std::string text(sample.size, sample.choices.one_in(3) ? '\0' : 'a');
    Operations operations{addition(list, text)};
    for (const std::string& twin : twins_of(text, sample)) {
      operations.insert(operations.end(),
                        {Completed{twin}, Claim{{text, twin}}, addition(list, twin, 1)});
    }
    // The limit is in bytes, and the last of these is one more.
    const std::string wide = repeated("€", sample.size / 3) + std::string(sample.size % 3, 'a');
    operations.insert(operations.end(),
                      {addition(list, text, 2), addition(list, wide), addition(list, 'a' + wide),
                       Reload{}, Completed{text}, Claim{{text}}, Show{}, ToRecord{}});
    expect_agreement(operations);
    sample.reached(text.size());
  });
}

TEST(LargeText, BadByteAnywhereInALongOneIsRefused) {
  covers("CHECKPOINT-7", "CHECKPOINT-12");
  expect_of_lists("bytes in a bad text of ", model::text_limit, [](LargeCase& sample, List list) {
    for (const std::uint64_t at :
         {std::uint64_t{0}, sample.choices.up_to(sample.size - 1), sample.size - 1}) {
      Image image;
      std::string& text = image[list].emplace_back(std::string(sample.size, 'a')).text;
      text[at] = sample.choices.pick(std::array{'\x80', '\xC3', '\xFF'});
      expect_agreement({loading(image)});
      // A saved case cannot hold such a text, so the model is not asked.
      EXPECT_TRUE(protocol::Checkpoint().apply(addition(list, text)) ==
                  Answer(Refused{"Encoding"}));
      sample.reached(text.size());
    }
  });
}

TEST(LargeText, PastItsLimitByAnyAmountIsRefusedAndIsNotItsOwnStart) {
  covers("CHECKPOINT-7", "CHECKPOINT-12");
  for (const List list : model::lists) {
    for (const std::size_t size : {model::text_limit(list) + 1, std::size_t{affordable + 3}}) {
      Image image;
      const std::string& text = image[list].emplace_back(std::string(size, 'a')).text;
      expect_agreement({addition(list, "aaa"), addition(list, text), Completed{text}, Claim{{text}},
                        loading(image), Show{}});
    }
  }
  // Pages that are never touched take no memory.
  const std::size_t size = (std::size_t{1} << 32U) + 3;
  void* pages = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  const std::string_view huge(static_cast<const char*>(pages), size);
  checkpoint::Checkpoint memory;
  must(memory.complete(huge.substr(0, 3)));
  EXPECT_FALSE(memory.completed(huge));
  for (const Result<>& added : {memory.complete(huge), memory.correct({}, huge),
                                memory.observe_effect(huge, {}), memory.record_evidence(huge)}) {
    EXPECT_THAT(added, IsRefused(Code::Limit));
  }
  ::munmap(pages, size);
  support::note_reach("bytes in a refused text", size);
}

TEST(LargeClaim, OfManyReferencesHoldsOnlyIfTheFirstAndTheLastAreThere) {
  covers("CHECKPOINT-8");
  expect_at({"references in a claim", affordable, false}, [](LargeCase& sample) {
    checkpoint::Checkpoint memory;
    must(memory.record_evidence("there"));
    std::vector<std::string> references(sample.size, "there");
    EXPECT_TRUE(memory.claim(references));
    for (const std::uint64_t at :
         {std::uint64_t{0}, sample.choices.up_to(sample.size - 1), sample.size - 1}) {
      references[at] = "missing";
      EXPECT_THAT(memory.claim(references), IsRefused(Code::EvidenceMissing));
      references[at] = "there";
    }
    sample.reached(references.size());
  });
}

TEST(LargeClaim, IsRefusedForOneUnknownAmongManyEffectsAndForManyUnknowns) {
  covers("CHECKPOINT-3", "CHECKPOINT-8");
  expect_at({"unknown effects", 1'024}, [](LargeCase& sample) {
    Image image = image_with(List::Effects, sample.size);
    model::pad(image, List::Evidence, sample.size);
    Claim all;
    for (const model::Entry& entry : image[List::Evidence]) all.references.push_back(entry.text);
    const Claim one{{all.references.back()}};
    auto& effects = image[List::Effects];
    for (model::Entry& effect : effects) effect.kind = 1;
    Operations operations{loading(image), all};
    for (const std::string& text : {effects.front().text, effects.back().text}) {
      operations.insert(operations.end(), {addition(List::Effects, text, 2), one,
                                           addition(List::Effects, text, 0), one});
    }
    for (model::Entry& effect : effects) effect.kind = 2;
    operations.insert(operations.end(), {loading(image), one, Show{}});
    expect_agreement(operations);
    sample.reached(effects.size());
  });
}

TEST(LargeArchive, RepeatOrBadEntryAnywhereInALongListIsRefused) {
  covers("CHECKPOINT-11", "CHECKPOINT-12");
  expect_of_lists("archived ", highest_ceiling, [](LargeCase& sample, List list) {
    Image image = image_with(list, sample.size);
    auto& entries = image[list];
    const std::uint64_t last = sample.size - 1;
    const std::uint64_t any = 1 + sample.choices.up_to(sample.size - 3);
    const auto try_with = [&](std::uint64_t at, model::Entry entry) {
      std::swap(entries[at], entry);
      expect_agreement({loading(image)});
      entries[at] = entry;
    };
    try_with(last, entries[0]);
    try_with(last, entries[last - 1]);
    try_with(sample.choices.one_in(2) ? 0 : last, entries[any]);
    try_with(last, {""});
    try_with(last, {"of no kind", 3});
    sample.reached(entries.size());
  });
}

TEST(LargeArchive, ManyAnswersComeBackWholeAndABadOneOrOneTooManyIsRefused) {
  covers("CHECKPOINT-10", "CHECKPOINT-11", "CHECKPOINT-12");
  expect_at({"answers", model::answer_ceiling(16)}, [](LargeCase& sample) {
    Image image{.factor = static_cast<std::uint8_t>((sample.size + 65'535) / 65'536),
                .memory = model::FlowMemory{}};
    std::string& answers = image.memory->answers;
    answers = repeated(std::string{0, 1, 1}, sample.size / 3) + std::string(sample.size % 3, 1);
    sample.reached(answers.size());
    const FromRecord whole = loading(image);
    answers += '\1';
    const FromRecord longer = loading(image);
    answers.pop_back();
    answers.back() = 2;
    expect_agreement({longer, whole, loading(image), ToRecord{}});
  });
}

TEST(LargeArchive, AsManyCorrectionsAsThereAreMayBeAcknowledgedAndNoMore) {
  covers("CHECKPOINT-10", "CHECKPOINT-12");
  expect_at({"corrections acknowledged", UINT64_MAX}, [](LargeCase& sample) {
    Image image = image_with(List::Corrections, sample.size < 1'024 ? sample.size : 100);
    for (const std::uint64_t count : {sample.size, sample.size + 1}) {
      auto run =
          must(checkpoint::from_record(model::encode({.factor = 16, .entries = image.entries})));
      run.flow = {.acknowledged = count};
      EXPECT_EQ(to_record(run).has_value(), count <= image[List::Corrections].size());
      image.memory = {.acknowledged = count};
      expect_agreement({loading(image), ToRecord{}});
    }
    sample.reached(sample.size);
  });
}

TEST(LargeArchive, NumberThatIsWrongOnlyInAHighByteIsRefused) {
  covers("CHECKPOINT-12");
  support::use_exhaustive("every high byte of each number in one archive");
  Image image{.memory = model::FlowMemory{.answers = "\1"}};
  for (const List list : model::lists) model::pad(image, list, 2);
  const model::Payload payload = model::lay_out(image);
  const std::string whole = model::seal(payload.bytes);
  // The format version and the length; the class versions; then each count and length.
  std::vector<std::size_t> fields{model::version_offset, model::length_offset,
                                  model::payload_offset};
  for (const auto& offsets : {payload.counts, payload.lengths}) {
    for (const std::size_t offset : offsets) fields.push_back(model::payload_offset + offset);
  }
  for (const std::size_t field : fields) {
    for (std::size_t byte = 1; byte < 8; ++byte) {
      for (const int bit : {0x01, 0x80}) {
        std::string bytes = whole.substr(0, whole.size() - model::checksum_size);
        bytes[field + byte] = static_cast<char>(bytes[field + byte] ^ bit);
        expect_agreement({FromRecord{model::with_checksum(bytes)}});
        support::count_cases(1);
      }
    }
  }
}

TEST(LargeArchive, LargeOneComesBackWholeAndAnyByteChangedOrAddedIsRefused) {
  covers("CHECKPOINT-10", "CHECKPOINT-11", "CHECKPOINT-12");
  const auto expect_of = [](std::uint64_t size) {
    Image image{.factor = 16};
    for (std::uint64_t left = size; left > 0; left -= image[List::Corrections].back().text.size()) {
      image[List::Corrections].push_back({std::string(std::min<std::uint64_t>(left, 60'000), 'a')});
    }
    std::string bytes = model::encode(image);
    EXPECT_TRUE(must(to_record(must(checkpoint::from_record(bytes)))) == bytes);
    const std::string padded = model::lay_out(image).bytes + std::string(size, '\0');
    EXPECT_THAT(checkpoint::from_record(model::seal(padded)), IsRefused(Code::Archive));
    for (const std::size_t at : {std::size_t{60}, bytes.size() - 26, bytes.size() - 1}) {
      bytes[at] = static_cast<char>(bytes[at] ^ 2);
      EXPECT_THAT(checkpoint::from_record(bytes), IsRefused(Code::Archive));
      bytes[at] = static_cast<char>(bytes[at] ^ 2);
    }
  };
  expect_at({"bytes of text in an archive", affordable, false}, [&](LargeCase& sample) {
    expect_of(sample.size);
    sample.reached(sample.size);
  });
  expect_of(std::uint64_t{1} << support::by_profile(20, 20, 24));
}

}  // namespace
}  // namespace plumbline::large_run
