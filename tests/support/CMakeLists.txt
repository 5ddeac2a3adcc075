# Fuzz targets use this much, and no GoogleTest.
plumbline_library(support_record SOURCES differential.cpp fuzz.cpp record.cpp
  READS ${PROJECT_SOURCE_DIR}/oracles/common INCLUDES .. ${PROJECT_SOURCE_DIR}/oracles
  USES plumbline_wire OPTIONS -O0 ONCE)

if(with_TESTS OR with_BENCH OR with_OPTIMISED_CHECKS)
  plumbline_library(support_main SOURCES disk.cpp files.cpp main.cpp
    USES support_record GTest::gmock SQLite::SQLite3 OPTIONS -O0 ONCE)
endif()

if(with_TESTS OR with_OPTIMISED_CHECKS)
  plumbline_library(support_test SOURCES far.cpp program.cpp property.cpp power/*.cpp
    USES support_main plumbline_process HIDES rapidcheck OPTIONS -O0 ONCE)
endif()

if(with_PROOFS)
  plumbline_library(support_proof SOURCES proof/*.cpp USES support_test prover fmt::fmt OPTIONS -O0)
  target_compile_definitions(support_proof PRIVATE
    PLUMBLINE_SOURCE="${PROJECT_SOURCE_DIR}" PLUMBLINE_CLANG="${CMAKE_CXX_COMPILER}")
endif()
