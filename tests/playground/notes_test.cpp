// What a scan and an editor's event do to the notes, the marks of deletion and the pin.
#include "playground/host/notes.h"

#include "playground/host/clock_and_ids.h"
#include "playground/host/editor.h"
#include "playground/host/scan.h"
#include "support/test.h"

namespace plumbline::playground::noting {
namespace {

constexpr const char* greeting = "prompt = 'Say hello'\n";
constexpr const char* digits = "prompt = '0123456789'\n";

/// No source is on disk unless a test writes it, so the entries of all others are gone.
class EntryNoting : public testing::Test {
 protected:
  host::ScanReport scan(const std::vector<std::pair<std::string, std::string>>& texts,
                        const host::Sources& given = {}) {
    std::vector<Scanned> files;
    files.reserve(texts.size());
    for (const auto& [name, text] : texts) {
      files.push_back(must(host::scan_text(here_ / name, text, memory_.map, {})));
    }
    return host::resolve_scan(memory_, files, given, {});
  }

  /// Returns the entries to store.
  std::vector<Slot> type(const std::string& name, const std::string& text) {
    const Event update = event::FileUpdate{{here_ / name, text}};
    return host::handle_event(update, manager_, memory_, true).reaction.changed;
  }

  void pin_the_first() {
    const File& entry = memory_.map.files().at(first_);
    memory_.pin = {entry.id, entry.prompts.at(0).id};
  }

  const Slot first_{1};
  const Slot second_{2};
  support::Folder here_;
  host::Memory memory_;
  Manager manager_;
};

TEST_F(EntryNoting, FileThatVanishesOnceItIsReadGivesNoCopyItsIds) {
  covers("PLAYGROUND-9", "PLAYGROUND-26");
  scan({{"a.py", greeting}, {"b.py", digits}});
  const auto report = scan({{"b.py", digits}, {"a.py", greeting}, {"copy.py", greeting}});
  EXPECT_EQ(report.outcomes.at(1).slot, first_);
  EXPECT_EQ(report.outcomes.at(2).slot, Slot{3});
}

TEST_F(EntryNoting, TypingInAnotherFileThanThePinnedOneStoresNothing) {
  covers("PLAYGROUND-13");
  here_.write("a.py", greeting);
  scan({{"a.py", greeting}});
  pin_the_first();
  EXPECT_THAT(type("b.py", digits), IsEmpty());
  EXPECT_EQ(memory_.map.files().size(), 1U);
}

TEST_F(EntryNoting, ScanStoresANoteThatAloneChanged) {
  covers("PLAYGROUND-18", "PLAYGROUND-19");
  scan({{"a.py", greeting}});
  EXPECT_THAT(scan({{"a.py", std::string("\n") + greeting}}).changed, ElementsAre(first_));
  EXPECT_EQ(memory_.notes.at(first_).places.at(0).line, 2U);
}

TEST_F(EntryNoting, EntryThatAScanDisplacesLosesItsNoteAndItsPin) {
  covers("PLAYGROUND-7", "PLAYGROUND-18");
  scan({{"a.py", greeting}, {"b.py", digits}});
  pin_the_first();
  EXPECT_THAT(scan({{"a.py", digits}}).changed, ElementsAre(second_, first_));
  EXPECT_FALSE(memory_.notes.contains(first_));
  EXPECT_FALSE(memory_.pin);
}

TEST_F(EntryNoting, GoneEntryIsDeletedOnlyUnderAFolderGivenAndIfNothingSkippedMayBeIt) {
  covers("PLAYGROUND-27");
  struct Row {
    const char* folder;
    const char* skipped;
    Code why;
    bool is_deleted;
  };
  for (const Row& row : {Row{"src/", "other.py", Code::Syntax, true},
                         {"lib/", "other.py", Code::Syntax, false},
                         {"src/", "moved/a.py", Code::Syntax, false},
                         {"src/", "moved/part", Code::Io, false},
                         {"src/", "moved/part", Code::Unsupported, true}}) {
    memory_ = {};
    // An empty prompt is in every text, so it is no sign of a move.
    memory_.map.put(first_, {"f", here_ / "src/part/a.py", 1, {{"p", "", 1}}});
    const auto report =
        scan({}, {{}, {here_ / row.folder}, {{here_ / row.skipped, {row.why, ""}}}});
    EXPECT_EQ(report.deleted.size(), row.is_deleted ? 1U : 0U) << row.folder << row.skipped;
    EXPECT_EQ(note_of(memory_.notes, first_).is_deleted, row.is_deleted);
  }
}

TEST_F(EntryNoting, DeletedAreInOrderOfPathAndAFileThatWasOnlyLeftOutIsNotAmongThem) {
  covers("PLAYGROUND-19", "PLAYGROUND-27");
  scan({{"z.py", greeting}, {"a.py", digits}, {"left.py", "x = 1"}, {"read.py", "y = 1"}});
  here_.write("left.py", "");
  const auto deleted = scan({{"read.py", "y = 1"}}, {{}, {here_ / ""}, {}}).deleted;
  ASSERT_EQ(deleted.size(), 2U);
  EXPECT_EQ(deleted[0].entry.path, here_ / "a.py");
}

TEST(StoredNote, ComesBackWithLongNamesAndManyLinesAndTexts) {
  covers("PLAYGROUND-18");
  const Note note{"digest",
                  {{std::string(300, 'n'), 1}},
                  true,
                  Sketch(256, 7),
                  std::vector<Note::Former>(256, {"id", 9}),
                  1};
  EXPECT_EQ(host::read_note(host::spell_note(note)), note);
}

TEST_F(EntryNoting, UnchangedFileGetsEachOfManyNamesAndLinesFromItsNote) {
  covers("PLAYGROUND-19");
  File entry{"f", here_.write("a.py", greeting)};
  Note note = must(host::scan_file(entry.path, memory_)).note();
  note.places.clear();
  for (std::size_t line = 1; line <= 300; ++line) {
    entry.prompts.push_back({"p", "text"});
    note.places.push_back({"prompt" + std::to_string(line), line});
  }
  memory_.map.put(first_, entry);
  memory_.notes[first_] = note;
  EXPECT_EQ(must(host::scan_file(entry.path, memory_)).note(), note);
}

TEST_F(EntryNoting, FileOfAnotherKindIsRefusedUnread) {
  covers("PLAYGROUND-17");
  EXPECT_THAT(host::scan_file(here_ / "absent.txt", memory_), IsRefused(Code::Unsupported));
}

TEST_F(EntryNoting, EventStoresANewNameOrALiftedMarkButNotALineThatMoved) {
  covers("PLAYGROUND-15", "PLAYGROUND-25", "PLAYGROUND-27");
  type("a.py", greeting);
  EXPECT_THAT(type("a.py", std::string("\n") + greeting), IsEmpty());
  memory_.notes.at(first_).is_deleted = true;
  EXPECT_THAT(type("a.py", greeting), ElementsAre(first_));
  EXPECT_FALSE(memory_.notes.at(first_).is_deleted);
  EXPECT_THAT(type("a.py", std::string("new_") + greeting), ElementsAre(first_));
  EXPECT_EQ(memory_.notes.at(first_).places.at(0).name, "new_prompt");
}

TEST_F(EntryNoting, EventGivesANoteToAnEntryThatHadNoneEvenWithNoPrompts) {
  covers("PLAYGROUND-25");
  memory_.map.put(first_, {"f", here_ / "a.py"});
  EXPECT_THAT(type("a.py", "x = 1\n"), ElementsAre(first_));
  EXPECT_FALSE(memory_.notes.at(first_).is_narrow());
}

TEST_F(EntryNoting, PinnedFileThatIsRenamedOverAnotherLeavesOnlyItsOwnNote) {
  covers("PLAYGROUND-7", "PLAYGROUND-13");
  scan({{"a.py", greeting}, {"b.py", digits}});
  pin_the_first();
  EXPECT_THAT(type("b.py", greeting), ElementsAre(first_, second_));
  EXPECT_FALSE(memory_.notes.contains(second_));
  EXPECT_EQ(find_reference(memory_.map, memory_.pin), first_);
}

TEST(FreshId, Is96BitsInHexadecimal) {
  covers("PLAYGROUND-19");
  EXPECT_THAT(host::random_id(), testing::MatchesRegex("[0-9a-f]{24}"));
}

}  // namespace
}  // namespace plumbline::playground::noting
