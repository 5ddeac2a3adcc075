include(GoogleTest)

# A GoogleTest program of every .cpp file in a folder. The other arguments are plumbline_check's.
function(plumbline_tests name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  plumbline_check(${name} DRIVER gtest METHOD example SOURCES ${sources} USES support_test ${ARGN})
  gtest_discover_tests(${name} TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

plumbline_tests(flow_test flow COMPONENT flow USES oracles_flow plumbline_protocol RUNS plumbline
  DATA spec/vectors/flow spec/examples/flow)
plumbline_tests(checkpoint_test checkpoint COMPONENT checkpoint
  USES oracles_checkpoint plumbline_durable plumbline_protocol RUNS plumbline
  DATA spec/vectors/checkpoint spec/examples/checkpoint)
plumbline_tests(lesson_test lesson COMPONENT lesson
  USES oracles_lesson plumbline_lessons plumbline_protocol RUNS plumbline
  DATA spec/vectors/lesson spec/examples/lesson)
plumbline_tests(language_test language COMPONENT language
  USES oracles_language plumbline_language_client plumbline_lsp plumbline_protocol RUNS plumbline
  DATA spec/vectors/language spec/examples/language)
plumbline_tests(playground_test playground COMPONENT playground
  USES oracles_playground plumbline_prompts plumbline_protocol RUNS plumbline
  DATA spec/vectors/playground spec/examples/playground spec/examples/calibration.json
  spec/examples/checkpoint)
plumbline_tests(protocol_test protocol COMPONENT protocol USES oracles_registry
  RUNS plumbcheck plumbline DATA spec/schemas spec/vectors)
plumbline_tests(cli_test cli COMPONENT cli RUNS plumbcheck plumbline DATA spec/command-line.md)
plumbline_tests(evidence_test evidence COMPONENT evidence USES plumbline_evidence
  RUNS plumbcheck plumbline canary)

plumbline_check(canary COMPONENT evidence DRIVER canary METHOD fault SOURCES canary/canary.cpp
  USES support_test oracles_flow)
add_test(NAME canary COMMAND canary)
set_tests_properties(canary PROPERTIES PASS_REGULAR_EXPRESSION "disagrees with the model.*1 FAILED TEST")

# With g++ and no optimisation, where tail calls use the native stack.
add_test(NAME embedding COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/embedding ${CMAKE_CURRENT_BINARY_DIR}/embedding
  --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options -DCMAKE_CXX_COMPILER=g++
  --test-command host)
# Never built here. It tells clang-tidy how the hosts are compiled.
add_library(embedding_for_lint OBJECT EXCLUDE_FROM_ALL embedding/host.cpp embedding/others.cpp)
target_link_libraries(embedding_for_lint PRIVATE plumbline::flow plumbline::language_client
  plumbline::lesson plumbline::playground plumbline::store)

# The examples of plumbcheck need the benchmarks too, so they are left to package.sh.
add_test(NAME readme
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme.sh ${PLUMBLINE_STAGE}/${programs_folder} plumbcheck)
