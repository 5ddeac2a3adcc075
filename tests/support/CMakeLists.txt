# Fuzz targets use this much, and no GoogleTest.
plumbline_library(support_record SOURCES differential.cpp fuzz.cpp record.cpp
  READS ${PROJECT_SOURCE_DIR}/oracles/common INCLUDES .. ${PROJECT_SOURCE_DIR}/oracles
  USES plumbline_wire OPTIONS -O0 ${host_speed} REUSABLE)

if(with_TESTS OR with_OPTIMISED_CHECKS)
  plumbline_library(support_test SOURCES crash.cpp files.cpp large.cpp main.cpp program.cpp property.cpp
    USES support_record GTest::gmock plumbcheck_crash PRIVATE rapidcheck
    OPTIONS -O0 -Wno-deprecated-declarations REUSABLE)
  if(SQLite3_FOUND)
    plumbline_library(support_disk SOURCES disk.cpp USES support_record SQLite::SQLite3
      OPTIONS -O0 REUSABLE)
  endif()
endif()

if(with_PROOFS)
  plumbline_library(support_proof SOURCES proof/*.cpp USES support_test prover fmt::fmt OPTIONS -O0)
  target_compile_definitions(support_proof PRIVATE
    PLUMBLINE_SOURCE="${PROJECT_SOURCE_DIR}" PLUMBLINE_CLANG="${CMAKE_CXX_COMPILER}")
endif()
