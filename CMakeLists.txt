cmake_minimum_required(VERSION 3.25)
project(plumbline VERSION 0.1.0 LANGUAGES CXX)

# A part of the build that is ON, OFF, or AUTO: on if what it needs is there. Embedded, it is OFF.
# The arguments after `help` are pairs: a variable that must be true, and what to do if it is not.
function(plumbline_part name help)
  if(PROJECT_IS_TOP_LEVEL)
    set(PLUMBLINE_${name} AUTO CACHE STRING "${help}: ON, OFF or AUTO")
  else()
    set(PLUMBLINE_${name} OFF CACHE STRING "${help}: ON, OFF or AUTO")
  endif()
  set(missing "")
  while(ARGN)
    list(POP_FRONT ARGN condition need)
    if(NOT ${condition})
      list(APPEND missing "${need}")
    endif()
  endwhile()
  list(JOIN missing ", " missing)
  set(with_${name} OFF PARENT_SCOPE)
  if(PLUMBLINE_${name} AND NOT missing)
    set(with_${name} ON PARENT_SCOPE)
  elseif(PLUMBLINE_${name} STREQUAL AUTO)
    message(NOTICE "PLUMBLINE_${name} is off. It needs ${missing}.")
  elseif(PLUMBLINE_${name})
    message(FATAL_ERROR "PLUMBLINE_${name} needs ${missing}.")
  endif()
endfunction()

option(PLUMBLINE_STRICT "Treat warnings as errors" OFF)
option(PLUMBLINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLUMBLINE_COVERAGE "Count the lines and branches that run, with clang" OFF)
set(PLUMBLINE_FUZZ_ENGINE "" CACHE STRING "What fuzz targets link, if the flags are another's")
set(PLUMBLINE_STAGE "${PROJECT_BINARY_DIR}" CACHE PATH "Where bin/, libexec/ and share/ are put")

set(PLUMBLINE_PACKAGES "${PROJECT_SOURCE_DIR}/build/packages" CACHE PATH
  "Where impl/packages.cmake fetched its packages to")

find_package(Boost CONFIG QUIET COMPONENTS serialization)
foreach(package CLI11 fmt nlohmann_json OpenSSL SQLite3 GTest rapidcheck benchmark PkgConfig)
  find_package(${package} QUIET)
endforeach()
if(PkgConfig_FOUND)
  pkg_check_modules(libuv QUIET IMPORTED_TARGET libuv)
  pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
  pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
  pkg_check_modules(icu QUIET IMPORTED_TARGET icu-uc)
  pkg_check_modules(tree_sitter QUIET IMPORTED_TARGET tree-sitter)
  pkg_check_modules(lua QUIET IMPORTED_TARGET lua5.4)
endif()
include(impl/packages.cmake)
plumbline_find_packages("${PLUMBLINE_PACKAGES}")
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_ID}" Clang is_clang)
if(PLUMBLINE_SANITIZE)
  set(is_plain OFF)
else()
  set(is_plain ON)
endif()
if(PLUMBLINE_SANITIZE OR PLUMBLINE_FUZZ_ENGINE)
  set(can_fuzz ON)
endif()

plumbline_part(CHECKPOINT "The checkpoint core" Boost_FOUND libboost-serialization-dev
  xxhash_FOUND "libxxhash-dev with pkg-config")
plumbline_part(STORE "The store of runs" with_CHECKPOINT PLUMBLINE_CHECKPOINT
  SQLite3_FOUND libsqlite3-dev)
plumbline_part(DURABLE "Durable flows" with_STORE PLUMBLINE_STORE)
plumbline_part(LESSON "The lesson core" utf8proc_FOUND "libutf8proc-dev with pkg-config")
plumbline_part(LESSON_FILES "Edits and snapshots of lesson files" with_LESSON PLUMBLINE_LESSON)
plumbline_part(LANGUAGE_CLIENT "The client for language servers"
  nlohmann_json_FOUND nlohmann-json3-dev libuv_FOUND "libuv1-dev with pkg-config")
plumbline_part(PLAYGROUND "The playground core" utf8proc_FOUND "libutf8proc-dev with pkg-config")
plumbline_part(PROMPTS "The prompt scanner and its store" with_PLAYGROUND PLUMBLINE_PLAYGROUND
  with_STORE PLUMBLINE_STORE tree_sitter_FOUND "libtree-sitter-dev with pkg-config" has_packages
  "the grammars: cmake -Dinto=${PLUMBLINE_PACKAGES} -P impl/packages.cmake")
plumbline_part(CLI "The plumbline program" with_DURABLE PLUMBLINE_DURABLE
  with_LESSON_FILES PLUMBLINE_LESSON_FILES with_LANGUAGE_CLIENT PLUMBLINE_LANGUAGE_CLIENT
  with_PLAYGROUND PLUMBLINE_PLAYGROUND CLI11_FOUND libcli11-dev fmt_FOUND libfmt-dev)
plumbline_part(CHECKER "The plumbcheck program and the oracles" with_CLI PLUMBLINE_CLI
  with_PROMPTS PLUMBLINE_PROMPTS OpenSSL_FOUND libssl-dev icu_FOUND libicu-dev)
plumbline_part(TESTS "The tests" with_CHECKER PLUMBLINE_CHECKER
  GTest_FOUND "libgtest-dev and libgmock-dev" rapidcheck_FOUND librapidcheck-dev)
plumbline_part(FUZZ "The fuzz targets" with_CHECKER PLUMBLINE_CHECKER
  is_clang "clang with libFuzzer" can_fuzz PLUMBLINE_SANITIZE)
plumbline_part(BENCH "The benchmarks" with_CHECKER PLUMBLINE_CHECKER
  GTest_FOUND "libgtest-dev and libgmock-dev" benchmark_FOUND libbenchmark-dev
  lua_FOUND liblua5.4-dev is_plain "a build without PLUMBLINE_SANITIZE")

if(with_PROMPTS)
  enable_language(C)
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic
  $<$<CXX_COMPILER_ID:Clang>:-Wno-missing-designated-field-initializers>
  $<$<BOOL:${PLUMBLINE_STRICT}>:-Werror>
  # Failure messages and the ledger then hold no path of the machine that built them.
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND is_plain)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Sanitized programs are for the tests alone, so they stay out of bin/.
set(programs_folder bin)
if(PLUMBLINE_SANITIZE)
  set(programs_folder libexec/plumbline)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

if(PLUMBLINE_COVERAGE)
  # Counts are thrown away unless LLVM_PROFILE_FILE names a file, so the tests' own build will do.
  add_compile_options(-fprofile-instr-generate=/dev/null -fcoverage-mapping -fcoverage-mcdc)
  add_link_options(-fprofile-instr-generate)
endif()

add_subdirectory(impl)
if(with_CHECKER)
  enable_testing()
  include(evidence/checks.cmake)
  add_subdirectory(oracles)
  add_subdirectory(evidence)
  if(with_TESTS OR with_FUZZ OR with_BENCH)
    add_subdirectory(tests/support)
  endif()
  if(with_TESTS)
    add_subdirectory(tests)
  endif()
  if(with_FUZZ)
    add_subdirectory(fuzz)
  endif()
  if(with_BENCH)
    add_subdirectory(bench)
  endif()
  if(with_TESTS AND with_FUZZ AND PLUMBLINE_COVERAGE)
    include(evidence/surveys.cmake)
  endif()
  plumbline_write_manifest()
endif()
if(PROJECT_IS_TOP_LEVEL AND is_plain)
  include(impl/install/install.cmake)
endif()
