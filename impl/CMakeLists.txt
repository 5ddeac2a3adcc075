# A library that hosts link, as plumbline::NAME.
function(plumbline_public name headers)
  add_library(plumbline_${name} STATIC ${ARGN})
  add_library(plumbline::${name} ALIAS plumbline_${name})
  target_include_directories(plumbline_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${headers}>)
  target_compile_features(plumbline_${name} PUBLIC cxx_std_23)
  set_target_properties(plumbline_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name} HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/${headers})
endfunction()

# Only cores and readers of outside text guide the fuzzers, so the ledger's edges are their own.
function(plumbline_guide_fuzzers)
  if(with_FUZZ)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "-O1;-fsanitize=fuzzer-no-link")
  endif()
endfunction()

# A core sees only its own include/ and base's, so it cannot reach another core or do I/O through os.
function(plumbline_core name)
  plumbline_public(${name} ${name}/include ${ARGN})
  plumbline_guide_fuzzers(${ARGN})
  # A mutant then rebuilds one file, and the benchmarks time the code that a host would get.
  set_target_properties(plumbline_${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

# These have no public header. They are included by their path under impl/.
function(plumbline_internal name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(plumbline_${name} STATIC ${arg_SOURCES})
  target_include_directories(plumbline_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(plumbline_${name} PUBLIC plumbline_base ${arg_USES})
  set_target_properties(plumbline_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON EXPORT_NAME internal_${name})
endfunction()

plumbline_core(base base/error.cpp base/text.cpp)

plumbline_core(flow flow/builtin.cpp flow/builtin_run.cpp flow/check.cpp flow/lexer.cpp
  flow/listing.cpp flow/span.cpp)
target_link_libraries(plumbline_flow PUBLIC plumbline_base)
if(PLUMBLINE_SANITIZE)
  # Optimising the engine's hundreds of sanitized handlers would double the time to compile them.
  set_property(SOURCE flow/builtin_run.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()

if(with_CHECKPOINT)
  plumbline_core(checkpoint checkpoint/archive.cpp checkpoint/checkpoint.cpp checkpoint/rules.cpp)
  target_link_libraries(plumbline_checkpoint
    PUBLIC plumbline_base PRIVATE Boost::serialization PkgConfig::xxhash)
endif()

if(with_LESSON)
  plumbline_core(lesson lesson/edit.cpp lesson/fold.cpp lesson/lines.cpp lesson/restore.cpp
    lesson/rows.cpp lesson/selection.cpp lesson/table.cpp)
  target_link_libraries(plumbline_lesson PUBLIC plumbline_base PRIVATE PkgConfig::utf8proc)
endif()

plumbline_core(language language/document.cpp language/judge.cpp language/line_index.cpp
  language/session.cpp)
target_link_libraries(plumbline_language PUBLIC plumbline_base)

if(with_PLAYGROUND)
  plumbline_core(playground playground/distance.cpp playground/manager.cpp playground/map.cpp
    playground/match.cpp playground/nearest.cpp playground/state.cpp)
  target_link_libraries(plumbline_playground PUBLIC plumbline_base PRIVATE PkgConfig::utf8proc)
endif()

if(with_STORE OR with_LESSON_FILES OR with_LANGUAGE_CLIENT)
  plumbline_internal(os SOURCES os/command.cpp os/file.cpp os/folder.cpp os/lines.cpp os/lock.cpp)
endif()

if(with_STORE)
  plumbline_public(store host/store/include
    host/store/database.cpp host/store/schema.cpp host/store/store.cpp)
  target_link_libraries(plumbline_store
    PUBLIC plumbline_checkpoint PRIVATE plumbline_os SQLite::SQLite3)
endif()

if(with_DURABLE)
  plumbline_internal(durable SOURCES host/durable/digest.cpp host/durable/durable.cpp
    host/durable/journal.cpp host/durable/run_lock.cpp host/durable/step_paths.cpp
    USES plumbline_flow plumbline_os plumbline_store PkgConfig::xxhash)
endif()

if(with_LESSON_FILES)
  plumbline_internal(lessons SOURCES host/lessons/edit.cpp host/lessons/lesson_file.cpp
    host/lessons/snapshot.cpp USES plumbline_lesson plumbline_os)
endif()

if(with_LANGUAGE_CLIENT)
  plumbline_internal(process SOURCES os/process.cpp USES plumbline_os PkgConfig::libuv)
  plumbline_internal(json SOURCES cases/json.cpp USES nlohmann_json::nlohmann_json)
  plumbline_internal(lsp SOURCES host/lsp/code_points.cpp host/lsp/connection.cpp
    host/lsp/frames.cpp host/lsp/messages.cpp host/lsp/responses.cpp host/lsp/uri.cpp
    USES plumbline_json plumbline_language plumbline_process)
  plumbline_guide_fuzzers(host/lsp/frames.cpp host/lsp/responses.cpp host/lsp/uri.cpp)
  plumbline_public(language_client host/lsp/include host/lsp/client.cpp)
  target_link_libraries(plumbline_language_client PUBLIC plumbline_language PRIVATE plumbline_lsp)
endif()

if(with_PROMPTS)
  file(GLOB_RECURSE grammar_sources ${package_tree-sitter-javascript}/src/*.c
    ${package_tree-sitter-python}/src/*.c ${package_tree-sitter-typescript}/*.c)
  # Others' code, and nearly all tables: it gets neither our warnings nor the sanitizers.
  add_library(plumbline_grammars STATIC ${grammar_sources})
  add_library(plumbline::grammars ALIAS plumbline_grammars)
  set_target_properties(plumbline_grammars PROPERTIES
    COMPILE_OPTIONS "-w;-O1" POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  plumbline_internal(prompts SOURCES host/prompts/prompt_store.cpp host/prompts/scan.cpp
    host/prompts/scanner.cpp host/prompts/syntax.cpp host/prompts/world.cpp
    USES plumbline_os plumbline_playground
    plumbline_store plumbline::grammars PkgConfig::tree_sitter PkgConfig::xxhash)
  plumbline_guide_fuzzers(host/prompts/scanner.cpp)
endif()

if(NOT with_CLI)
  return()
endif()

plumbline_internal(cases SOURCES cases/case_file.cpp cases/checkpoint.cpp cases/flow.cpp
  cases/language.cpp cases/lesson.cpp cases/playground.cpp USES plumbline_json)
plumbline_internal(protocol SOURCES protocol/adapter.cpp protocol/checkpoint.cpp protocol/flow.cpp
  protocol/language.cpp protocol/lesson.cpp protocol/playground.cpp
  USES plumbline_cases plumbline_checkpoint plumbline_flow plumbline_language plumbline_lesson
  plumbline_os plumbline_playground)
# Each component's file has the same private names.
set_target_properties(plumbline_cases plumbline_protocol PROPERTIES UNITY_BUILD OFF)
plumbline_internal(console SOURCES console/console.cpp USES plumbline_json CLI11::CLI11 fmt::fmt)
set_source_files_properties(console/console.cpp protocol/adapter.cpp
  PROPERTIES COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")

add_executable(plumbline cli/adapter.cpp cli/checkpoint.cpp cli/columns.cpp cli/durable_flow.cpp
  cli/flow.cpp cli/flow_run.cpp cli/language.cpp cli/lesson.cpp cli/listing_file.cpp cli/main.cpp
  cli/stored_run.cpp)
target_link_libraries(plumbline PRIVATE plumbline_console plumbline_durable
  plumbline_language_client plumbline_lessons plumbline_lsp plumbline_protocol)
if(with_PROMPTS)
  target_sources(plumbline PRIVATE cli/playground.cpp cli/playground_serve.cpp)
  target_link_libraries(plumbline PRIVATE plumbline_prompts)
  target_compile_definitions(plumbline PRIVATE PLUMBLINE_HAS_PROMPTS)
endif()
set_target_properties(plumbline PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${programs_folder}")
