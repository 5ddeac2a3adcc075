add_library(oracles_common INTERFACE common/choices.h common/compare.h common/oracle.h common/shrink.h)
target_include_directories(oracles_common INTERFACE .)
target_link_libraries(oracles_common INTERFACE plumbline_cases)

# Only the product's coverage is measured, and counting would slow the fuzzers.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "^-f(profile|coverage)")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

# An oracle links no core, so it cannot even include one.
function(plumbline_oracle component)
  file(GLOB sources CONFIGURE_DEPENDS ${component}/*.cpp)
  add_library(oracles_${component} STATIC ${sources})
  target_link_libraries(oracles_${component} PUBLIC oracles_common PRIVATE ${ARGN})
  # Most of a fuzzer's time goes here.
  target_compile_options(oracles_${component} PRIVATE -O1)
  target_link_libraries(oracles_registry PUBLIC oracles_${component})
endfunction()

add_library(oracles_registry STATIC registry/registry.cpp)
plumbline_oracle(flow)
plumbline_oracle(checkpoint PkgConfig::xxhash)
plumbline_oracle(lesson PkgConfig::icu)
plumbline_oracle(language)
plumbline_oracle(playground PkgConfig::icu)
