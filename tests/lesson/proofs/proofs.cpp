#include "support/proof/proof.h"

namespace plumbline {
namespace {

TEST(Restore, ThatChoosesNoChangedLineGivesTheLessonAsItIs) {
  covers("LESSON-10");
  support::expect_proved(
      {"tests/lesson/proofs/harnesses/restore.cpp",
       "restore_of_no_change",
       "For any lesson of one to three lines, and up to two ranges that choose no line which "
       "differs "
       "from the copy, the text that restore_lines gives is the lesson's own, and it counts no "
       "change. "
       "Longer lessons, and that the file is then left alone, are tested and not proved.",
       {{"a line chosen past its range", "impl/lesson/core/restore.cpp",
         "number <= chosen_until &&", "number <= chosen_until + 1 &&"},
        {"an unchanged line counted", "impl/lesson/core/restore.cpp",
         "if (changes) ++restored.changed;", "if (number <= chosen_until) ++restored.changed;"}}});
}

}  // namespace
}  // namespace plumbline
