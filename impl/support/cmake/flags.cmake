# How everything is compiled, in each kind of build.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
# Most of a file's time is its headers, so each target is compiled as one.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_ID}" Clang is_clang)
file(RELATIVE_PATH source_from_build "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/impl")
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic
  $<$<CXX_COMPILER_ID:Clang>:-Wno-missing-designated-field-initializers>
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>  # It takes a unity build's sources for headers.
  # One library's use of what another has deprecated is blamed on our use of the first.
  "$<$<BOOL:${PLUMBLINE_STRICT}>:-Werror;-Wno-error=deprecated-declarations>"
  # Failure messages and the ledger then hold no path of the machine that built them.
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
  # ccache makes some paths relative, and coverage must know each file by one name.
  "-ffile-prefix-map=${source_from_build}=impl")

set(is_plain ON)
set(is_unsanitized ON)
set(can_fuzz "${PLUMBLINE_FUZZ_ENGINE}")
set(programs_folder bin)
set(core_speed "")
set(host_speed "")
# For code that is bound by its JSON: optimising harder would add more to the build than it saves.
set(tool_speed -O1)
if(PLUMBLINE_QUICK)
  set(tool_speed -O0)
endif()
if(PLUMBLINE_SANITIZE)
  set(is_plain OFF)
  set(is_unsanitized OFF)
  set(can_fuzz ON)
  # Sanitized programs are for the tests alone, so they stay out of bin/.
  set(programs_folder libexec/plumbline)
  # Only what the checks spend their time in is optimised, since that is slow with sanitizers.
  set(core_speed -O1)
  set(tool_speed "")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  if(PLUMBLINE_REUSE)
    add_compile_options(-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/support/unsanitized.txt)
  else()
    set(host_speed -O1)
  endif()
  add_link_options(-fsanitize=address,undefined)
  if(is_clang)
    # A copy of the sanitizers in each check would be half of the package.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
      OUTPUT_VARIABLE sanitizers OUTPUT_STRIP_TRAILING_WHITESPACE)
    cmake_path(GET sanitizers PARENT_PATH sanitizers)
    add_link_options(-shared-libsan)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
elseif(PLUMBLINE_MUTATED)
  set(is_plain OFF)
  set(core_speed -O1)
  set(host_speed -O1)
  set(tool_speed "")
  # Checks run thousands of times here, so only the sanitizers that cost nothing are on.
  add_compile_options(-w -Wno-c++11-narrowing -ferror-limit=0 -ftemplate-backtrace-limit=0 -fwrapv
    -fsanitize=return,unreachable -fsanitize-trap=all)
  add_compile_definitions(PLUMBLINE_MUTATED _GLIBCXX_ASSERTIONS)
  include_directories(evidence/plumbcheck/strength/switch)
elseif(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(PLUMBLINE_COVERAGE)
  # Counts are thrown away unless LLVM_PROFILE_FILE names a file, so the tests' own build will do.
  add_compile_options(-fprofile-instr-generate=/dev/null -fcoverage-mapping -fcoverage-mcdc)
  add_link_options(-fprofile-instr-generate)
endif()
