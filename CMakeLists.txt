cmake_minimum_required(VERSION 3.25)
project(plumbline VERSION 0.1.0 LANGUAGES CXX)

option(PLUMBLINE_STRICT "Treat warnings as errors" OFF)
option(PLUMBLINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLUMBLINE_COVERAGE "Count the lines and branches that run, with clang" OFF)
option(PLUMBLINE_MUTATED "This is a copy of the source into which plumbcheck wove mutants" OFF)
option(PLUMBLINE_PRECOMPILE "Precompile the libraries' headers, with clang" OFF)
set(PLUMBLINE_COMPONENTS "" CACHE STRING "The components to build and check; by default, all")
set(PLUMBLINE_FUZZ_ENGINE "" CACHE STRING "What fuzz targets link, if the flags are another's")
set(PLUMBLINE_STAGE "${PROJECT_BINARY_DIR}" CACHE PATH "Where bin/, libexec/ and share/ are put")
set(PLUMBLINE_REUSE "" CACHE PATH "Another build, whose oracles and plumbcheck this one uses")
set(PLUMBLINE_PACKAGES "${PROJECT_SOURCE_DIR}/build/packages" CACHE PATH
  "Where impl/packages.cmake fetched its packages to")

include(impl/support/cmake/targets.cmake)
foreach(package CLI11 fmt nlohmann_json OpenSSL SQLite3 GTest rapidcheck benchmark PkgConfig)
  find_package(${package} QUIET)
endforeach()
plumbline_find(libuv libuv)
plumbline_find(cmark libcmark-gfm)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
file(RELATIVE_PATH source_from_build "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/impl")
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic
  $<$<CXX_COMPILER_ID:Clang>:-Wno-missing-designated-field-initializers>
  $<$<BOOL:${PLUMBLINE_STRICT}>:-Werror>
  # Failure messages and the ledger then hold no path of the machine that built them.
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
  # ccache makes some paths relative, and coverage must know each file by one name.
  "-ffile-prefix-map=${source_from_build}=impl")

set(is_plain ON)
set(programs_folder bin)
set(guided_speed "")
# For code that is bound by its JSON: optimising harder would add more to the build than it saves.
set(tool_speed -O1)
if(PLUMBLINE_SANITIZE)
  set(is_plain OFF)
  # Sanitized programs are for the tests alone, so they stay out of bin/.
  set(programs_folder libexec/plumbline)
  # Only what the checks spend their time in is optimised, since that is slow with sanitizers.
  set(guided_speed -O1)
  set(tool_speed "")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  if(PLUMBLINE_REUSE)
    add_compile_options(-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/support/unsanitized.txt)
  endif()
  add_link_options(-fsanitize=address,undefined)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # A copy of the sanitizers in each check would be half of the package.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
      OUTPUT_VARIABLE sanitizers OUTPUT_STRIP_TRAILING_WHITESPACE)
    cmake_path(GET sanitizers PARENT_PATH sanitizers)
    add_link_options(-shared-libsan LINKER:-rpath,${sanitizers})
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
elseif(PLUMBLINE_MUTATED)
  set(is_plain OFF)
  set(guided_speed -O1)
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

# A component is a folder of impl/ with a component.cmake, which is all that declares it.
# `checked` are those that were asked for, and `components` adds those that they need.
file(GLOB left_out CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/impl impl/*/component.cmake)
list(TRANSFORM left_out REPLACE "/.*" "")
set(checked ${left_out})
if(PLUMBLINE_COMPONENTS)
  set(checked ${PLUMBLINE_COMPONENTS})
endif()
list(REMOVE_ITEM left_out ${checked})
set(components "")
set(cli_definitions "")
set(licences "")  # Pairs: what is linked into the programs, and the file of its notice.
include(impl/support/support.cmake)
foreach(name flow ${checked})  # The canary needs flow's model.
  plumbline_needs(${name})
endforeach()

string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_ID}" Clang is_clang)
if(NOT PLUMBLINE_SANITIZE)
  set(is_unsanitized ON)
endif()
if(PLUMBLINE_SANITIZE OR PLUMBLINE_FUZZ_ENGINE)
  set(can_fuzz ON)
endif()
foreach(key CLI_NEEDS CHECKER_NEEDS BENCH_NEEDS)
  plumbline_gather(${key} ${key})
endforeach()
set(testing with_CHECKER PLUMBLINE_CHECKER GTest_FOUND "libgtest-dev and libgmock-dev"
  SQLite3_FOUND libsqlite3-dev)
plumbline_part(CLI "The plumbline program" ${CLI_NEEDS} CLI11_FOUND libcli11-dev
  fmt_FOUND libfmt-dev nlohmann_json_FOUND nlohmann-json3-dev)
plumbline_part(CHECKER "The plumbcheck program and the oracles" with_CLI PLUMBLINE_CLI
  ${CHECKER_NEEDS} OpenSSL_FOUND libssl-dev libuv_FOUND "libuv1-dev with pkg-config"
  cmark_FOUND "libcmark-gfm-dev and libcmark-gfm-extensions-dev")
plumbline_part(TESTS "The tests" ${testing} rapidcheck_FOUND librapidcheck-dev)
plumbline_part(FUZZ "The fuzz targets" with_CHECKER PLUMBLINE_CHECKER
  is_clang "clang with libFuzzer" can_fuzz PLUMBLINE_SANITIZE)
plumbline_part(BENCH "The benchmarks" ${testing} benchmark_FOUND libbenchmark-dev ${BENCH_NEEDS}
  is_plain "a build without PLUMBLINE_SANITIZE")
plumbline_part(OPTIMISED_CHECKS "The checks that hold the optimised build to the models" ${testing}
  rapidcheck_FOUND librapidcheck-dev is_unsanitized "a build without PLUMBLINE_SANITIZE")
# The prover reads what this compiler writes, so it needs the same release of LLVM.
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_CXX_COMPILER_VERSION})
if(is_clang)
  find_path(LLVM_HEADERS llvm/IR/Module.h PATHS /usr/lib/llvm-${llvm}/include NO_CACHE)
  find_library(LLVM_LIBRARY LLVM-${llvm} NO_CACHE)
  plumbline_find(z3 z3)
endif()
plumbline_part(PROOFS "The prover and the proofs" with_OPTIMISED_CHECKS PLUMBLINE_OPTIMISED_CHECKS
  LLVM_HEADERS "clang with its llvm-dev" LLVM_LIBRARY "its libllvm" z3_FOUND libz3-dev)

if(with_CLI)
  include(impl/program.cmake)
endif()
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
  # What a build with PLUMBLINE_REUSE takes from this one.
  get_property(once GLOBAL PROPERTY PLUMBLINE_ONCE)
  add_custom_target(plumbline_reused)
  add_dependencies(plumbline_reused plumbcheck ${once})
endif()
# Defects are planted in copies of a whole sanitized build, which must find it in the cache.
if(PLUMBLINE_PRECOMPILE AND (is_plain OR PLUMBLINE_REUSE))
  include(impl/support/cmake/precompile.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND is_plain)
  include(impl/support/cmake/install.cmake)
endif()
