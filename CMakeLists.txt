cmake_minimum_required(VERSION 3.25)
project(plumbline VERSION 0.1.0 LANGUAGES CXX)

option(PLUMBLINE_STRICT "Treat warnings as errors" OFF)
option(PLUMBLINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLUMBLINE_COVERAGE "Count the lines and branches that run, with clang" OFF)
option(PLUMBLINE_MUTATED "This is a copy of the source into which plumbcheck wove mutants" OFF)
option(PLUMBLINE_PRECOMPILE "Precompile the libraries' headers, with clang" OFF)
option(PLUMBLINE_QUICK "Do not optimise plumbcheck, since it is only to run the checks" OFF)
set(PLUMBLINE_COMPONENTS "" CACHE STRING "The components whose checks to build; by default, all")
set(PLUMBLINE_FUZZ_ENGINE "" CACHE STRING "What fuzz targets link, if the flags are another's")
set(PLUMBLINE_STAGE "${PROJECT_BINARY_DIR}" CACHE PATH "Where bin/, libexec/ and share/ are put")
set(PLUMBLINE_REUSE "" CACHE PATH "Another build, whose oracles and plumbcheck this one uses")
set(PLUMBLINE_PACKAGES "${PROJECT_SOURCE_DIR}/build/packages" CACHE PATH
  "Where impl/packages.cmake fetched its packages to")

include(impl/support/cmake/targets.cmake)
include(impl/support/cmake/flags.cmake)

# Each is a folder of impl/, with a component.cmake. It uses only those before it.
set(components flow checkpoint language lesson playground durable)
set(licences "")  # Pairs: what is linked into the programs, and the file of its notice.
include(impl/support/support.cmake)
include(impl/store/store.cmake)
foreach(name IN LISTS components)
  include(impl/${name}/component.cmake)
endforeach()

plumbline_part(CLI "The plumbline program" with_DURABLE PLUMBLINE_DURABLE
  with_LANGUAGE_CLIENT PLUMBLINE_LANGUAGE_CLIENT with_LESSON_FILES PLUMBLINE_LESSON_FILES
  with_PLAYGROUND PLUMBLINE_PLAYGROUND CLI11_FOUND libcli11-dev fmt_FOUND libfmt-dev)
if(with_CLI)
  include(impl/program.cmake)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

foreach(package OpenSSL GTest rapidcheck benchmark)
  find_package(${package} QUIET)
endforeach()
plumbline_find(CHECKER cmark libcmark-gfm)
plumbline_find(CHECKER icu icu-uc)
plumbline_find(CHECKER lua lua5.4 lua-5.4 lua54 lua>=5.4)
plumbline_part(CHECKER "The plumbcheck program and the oracles"
  with_CHECKPOINT PLUMBLINE_CHECKPOINT with_LESSON PLUMBLINE_LESSON
  with_PLAYGROUND PLUMBLINE_PLAYGROUND CLI11_FOUND libcli11-dev fmt_FOUND libfmt-dev
  nlohmann_json_FOUND nlohmann-json3-dev OpenSSL_FOUND libssl-dev libuv_FOUND libuv1-dev
  icu_FOUND libicu-dev cmark_FOUND "libcmark-gfm-dev and libcmark-gfm-extensions-dev")

# The kinds of check that this tree has.
set(testing with_CHECKER PLUMBLINE_CHECKER GTest_FOUND "libgtest-dev and libgmock-dev"
  rapidcheck_FOUND librapidcheck-dev)
plumbline_part(TESTS "The tests" ${testing})
plumbline_part(FUZZ "The fuzz targets" with_CHECKER PLUMBLINE_CHECKER
  is_clang "clang with libFuzzer" can_fuzz PLUMBLINE_SANITIZE)
plumbline_part(OPTIMISED_CHECKS "The benchmarks, and the tests of the optimised build" ${testing}
  benchmark_FOUND libbenchmark-dev is_unsanitized "a build without PLUMBLINE_SANITIZE")

# How deep they go. Every check is declared, so that a run can say what is not built.
plumbline_part(HOST_CHECKS "The checks of more than the cores" with_CLI PLUMBLINE_CLI
  with_PROMPTS PLUMBLINE_PROMPTS lua_FOUND liblua5.4-dev)
# The prover reads what this compiler writes, so it needs the same release of LLVM.
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_CXX_COMPILER_VERSION})
if(is_clang)
  find_path(LLVM_HEADERS llvm/IR/Module.h PATHS /usr/lib/llvm-${llvm}/include NO_CACHE)
  find_library(LLVM_LIBRARY LLVM-${llvm} NO_CACHE)
  plumbline_find(PROOFS z3 z3)
endif()
plumbline_part(PROOFS "The prover and the proofs" with_OPTIMISED_CHECKS PLUMBLINE_OPTIMISED_CHECKS
  LLVM_HEADERS "clang with its llvm-dev" LLVM_LIBRARY "its libllvm" z3_FOUND libz3-dev)

if(with_CHECKER)
  enable_testing()
  include(evidence/plumbcheck/run/manifest.cmake)
  if(with_PROOFS)
    add_subdirectory(evidence/prover)
  endif()
  foreach(folder oracles evidence/plumbcheck tests fuzz bench)
    add_subdirectory(${folder})
  endforeach()
  if(with_TESTS AND with_FUZZ AND PLUMBLINE_COVERAGE)
    include(evidence/plumbcheck/strength/checks.cmake)
  endif()
  plumbline_write_manifest()
endif()
# Defects are planted in copies of a whole sanitized build, which must find it in the cache.
if(PLUMBLINE_PRECOMPILE AND (is_plain OR PLUMBLINE_REUSE))
  include(impl/support/cmake/precompile.cmake)
endif()
if(is_plain)
  include(impl/support/cmake/install.cmake)
endif()
