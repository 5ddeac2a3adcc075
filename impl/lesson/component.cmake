plumbline_find(LESSON utf8proc libutf8proc)

plumbline_part(LESSON "The lesson core" utf8proc_FOUND "libutf8proc-dev with pkg-config")
if(with_LESSON)
  plumbline_core(lesson PRIVATE PkgConfig::utf8proc)
endif()

plumbline_part(LESSON_FILES "Tables, edits and snapshots of lesson files"
  with_LESSON PLUMBLINE_LESSON)
if(with_LESSON_FILES)
  plumbline_library(plumbline_lesson_host SOURCES host/*.cpp USES plumbline_lesson plumbline_os
    OPTIONS ${host_speed} FUZZED)
endif()

plumbline_component(lesson
  REFERENCE Lesson
  HOSTS plumbline_lesson_host
  HELD_AS_CORE host/rows.cpp host/rows.h host/selection.cpp host/spreadsheet_damage.cpp
  host/table.cpp host/table.h
  HELD_AS_HOST impl/support/os/batch.cpp impl/support/os/disk.cpp impl/support/os/folder.cpp
  ORACLE_USES PkgConfig::icu
  UNTIMED Edit.Instructions)
