include(GoogleTest)
add_subdirectory(support)
# A failure names its own line, and tables of lines are slow to make.
add_compile_options(-g0)

# A GoogleTest program of every .cpp file in a folder. The other arguments are plumbline_check's.
function(plumbline_tests name folder)
  plumbline_check(${name} DRIVER gtest METHOD example SOURCES ${folder}/*.cpp ${ARGN}
    USES support_test)
  gtest_discover_tests(${name} TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

foreach(name IN LISTS checked)
  set(common COMPONENT ${name} DATA spec/vectors/${name} USES plumbline_${name}_reference)
  if(with_TESTS)
    plumbline_tests(${name}_test ${name} ${common} ${${name}_HOSTS} oracles_${name}
      RUNS plumbline DATA spec/examples/${name} ${${name}_READS})
  endif()
  # It links the very libraries that are shipped.
  if(with_OPTIMISED_CHECKS)
    plumbline_tests(${name}_optimised_test ${name}/optimised ${common} ${${name}_HOSTS}
      oracles_${name} RUNS plumbline OPTIMISED)
    target_compile_options(${name}_optimised_test PRIVATE -O0)
  endif()
endforeach()
if(with_OPTIMISED_CHECKS AND is_plain)
  include(proofs.cmake)
endif()
if(NOT with_TESTS)
  return()
endif()

plumbline_check(canary COMPONENT evidence DRIVER canary METHOD fault
  SOURCES evidence/canary/canary.cpp USES support_test oracles_flow)
add_test(NAME canary COMMAND canary)
set_tests_properties(canary PROPERTIES PASS_REGULAR_EXPRESSION "disagrees with the model.*1 FAILED TEST")

# The rest need every component.
if(left_out)
  return()
endif()
plumbline_tests(protocol_test protocol COMPONENT protocol USES oracles_registry
  RUNS plumbcheck plumbline DATA spec/contracts spec/examples/contract spec/examples/effects
  spec/schemas spec/vectors)
plumbline_tests(cli_test cli COMPONENT cli RUNS plumbcheck plumbline DATA spec/command-line.md)
plumbline_tests(evidence_test evidence COMPONENT evidence USES plumbcheck_commands
  RUNS plumbcheck plumbline canary DATA spec/contracts evidence/plumbcheck/strength/switch)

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
