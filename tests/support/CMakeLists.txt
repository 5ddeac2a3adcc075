# Fuzz targets use this much, and no GoogleTest.
add_library(support_record STATIC differential.cpp fuzz.cpp record.cpp)
target_include_directories(support_record PUBLIC ..)
target_link_libraries(support_record PUBLIC oracles_common plumbline_os)
target_compile_options(support_record PRIVATE -O0)

if(with_TESTS OR with_BENCH)
  add_library(support_main STATIC disk.cpp files.cpp main.cpp)
  target_link_libraries(support_main PUBLIC support_record GTest::gmock SQLite::SQLite3)
  target_compile_options(support_main PRIVATE -O0)
endif()

if(with_TESTS)
  add_library(support_test STATIC program.cpp property.cpp)
  target_link_libraries(support_test PUBLIC support_main plumbline_process PRIVATE rapidcheck)
  target_compile_definitions(support_test PRIVATE PLUMBLINE_PROGRAMS="${programs_folder}")
endif()
