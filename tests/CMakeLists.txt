include(GoogleTest)
add_subdirectory(support)
# A failure names its own line, and tables of lines are slow to make.
add_compile_options(-g0)

# A GoogleTest program of every .cpp file in a folder. The other arguments are plumbline_check's.
function(plumbline_tests name folder depth)
  plumbline_check(${name} DRIVER gtest METHOD example DEPTH ${depth} SOURCES ${folder}/*.cpp ${ARGN}
    USES support_test)
  cmake_parse_arguments(arg "" "" "SLOW;DATA" ${ARGN} DATA)
  list(TRANSFORM arg_SLOW APPEND *)
  list(JOIN arg_SLOW : slow)
  if(is_wanted)
    gtest_discover_tests(${name} TEST_PREFIX ${name}/ TEST_FILTER *-${slow} DISCOVERY_MODE PRE_TEST
      DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${depth})
  endif()
  return(PROPAGATE is_wanted)
endfunction()

foreach(name IN LISTS components)
  set(common COMPONENT ${name} DATA spec/vectors/${name} spec/examples/${name} ${${name}_READS})
  set(hosts ${common} USES ${${name}_HOSTS} oracles_${name} ${${name}_TESTS_USE} support_disk
    RUNS_PLUMBLINE plumbline_${name}_cli)
  if(with_TESTS)
    plumbline_tests(${name}_test ${name} standard ${hosts} SLOW ${${name}_SLOW})
    plumbline_tests(${name}_core_test ${name}/core core ${common} USES plumbline_${name}_reference
      oracles_${name})
    plumbline_program(${name}_adapter libexec/plumbline SOURCES support/adapter.cpp
      USES plumbline_${name}_reference)
    set_target_properties(${name}_adapter PROPERTIES EXCLUDE_FROM_ALL ON COMPILE_DEFINITIONS
      "PLUMBLINE_REFERENCE=${${name}_REFERENCE};PLUMBLINE_REFERENCE_HEADER=\"${name}/wire/reference.h\"")
    if(is_wanted AND NOT PLUMBLINE_MUTATED)
      set_property(GLOBAL APPEND PROPERTY PLUMBLINE_WANTED ${name}_adapter)
    endif()
  endif()
  # It links the very libraries that are shipped.
  if(with_OPTIMISED_CHECKS)
    plumbline_tests(${name}_optimised_test ${name}/optimised standard ${hosts} OPTIMISED
      DATA tests/${name}/*.h)
    target_compile_options(${name}_optimised_test PRIVATE -O0)
  endif()
endforeach()
if(with_OPTIMISED_CHECKS AND is_plain)
  include(proofs.cmake)
endif()
if(NOT with_TESTS)
  return()
endif()

# It is loaded into `plumbline` before any sanitizer's runtime, so it has none of its own.
add_library(durable_gate MODULE EXCLUDE_FROM_ALL durable/gate/gate.cpp)
set_target_properties(durable_gate PROPERTIES PREFIX "" COMPILE_OPTIONS "" LINK_OPTIONS ""
  INCLUDE_DIRECTORIES "${SQLite3_INCLUDE_DIRS}" LIBRARY_OUTPUT_DIRECTORY ${PLUMBLINE_STAGE}/libexec/plumbline)
add_dependencies(durable_test durable_gate)

plumbline_check(canary COMPONENT evidence DRIVER canary METHOD fault DEPTH core
  SOURCES evidence/canary/canary.cpp USES support_test oracles_flow)
add_test(NAME canary COMMAND canary)
set_tests_properties(canary PROPERTIES LABELS core
  PASS_REGULAR_EXPRESSION "disagrees with the model.*1 FAILED TEST")

list(TRANSFORM cores REPLACE ".+" "plumbline_\\0_reference" OUTPUT_VARIABLE references)
plumbline_tests(protocol_test protocol standard COMPONENT protocol USES oracles_registry
  RUNS plumbcheck RUNS_PLUMBLINE ${references} plumbline_checkpoint_cli
  DATA spec/contracts spec/examples/contract spec/examples/effects spec/schemas spec/vectors)
# It runs flows, and of the other commands only the help.
list(TRANSFORM components REPLACE ".+" "impl/\\0/cli" OUTPUT_VARIABLE declarations)
plumbline_tests(cli_test cli standard COMPONENT cli RUNS plumbcheck RUNS_PLUMBLINE plumbline_flow_cli
  DATA spec/command-line.md spec/examples/flow ${declarations})
plumbline_tests(evidence_test evidence standard COMPONENT evidence USES plumbcheck_commands
  RUNS plumbcheck canary RUNS_PLUMBLINE plumbline_flow_reference SLOW Report.InABrowser
  DATA spec/contracts evidence/plumbcheck/strength/switch)
if(NOT with_HOST_CHECKS OR PLUMBLINE_COMPONENTS)
  return()
endif()

# With g++ and no optimisation, where tail calls use the native stack.
add_test(NAME embedding COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/embedding ${CMAKE_CURRENT_BINARY_DIR}/embedding
  --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options -DCMAKE_CXX_COMPILER=g++
  --test-command host)
# Never built here. It tells clang-tidy how the hosts are compiled.
add_library(embedding_for_lint OBJECT EXCLUDE_FROM_ALL embedding/host.cpp embedding/others.cpp)
set_target_properties(embedding_for_lint PROPERTIES UNITY_BUILD OFF)
target_link_libraries(embedding_for_lint PRIVATE plumbline::flow plumbline::language_client
  plumbline::lesson plumbline::playground plumbline::store)

# The examples of plumbcheck need the benchmarks too, so they are left to package.sh.
add_test(NAME readme
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme.sh ${PLUMBLINE_STAGE}/${programs_folder} README.md
  plumbcheck)
add_test(NAME floors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/floors.sh)
add_test(NAME dependencies COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.sh ${PROJECT_BINARY_DIR})
