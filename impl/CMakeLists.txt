# A core sees only its own include/ and base's, so it cannot reach another core or do I/O through os.
function(plumbline_core name)
  add_library(plumbline_${name} STATIC ${ARGN})
  add_library(plumbline::${name} ALIAS plumbline_${name})
  target_include_directories(plumbline_${name} PUBLIC ${name}/include)
  target_compile_features(plumbline_${name} PUBLIC cxx_std_23)
  set_target_properties(plumbline_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(with_FUZZ)
    # Only cores guide the fuzzers, so the edges in the ledger are the cores' own.
    target_compile_options(plumbline_${name} PRIVATE -O1 -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# These have no public header. They are included by their path under impl/.
function(plumbline_internal name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(plumbline_${name} STATIC ${arg_SOURCES})
  target_include_directories(plumbline_${name} PUBLIC .)
  target_link_libraries(plumbline_${name} PUBLIC plumbline_base ${arg_USES})
  set_target_properties(plumbline_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

plumbline_core(base base/error.cpp base/text.cpp)

plumbline_core(flow flow/builtin.cpp flow/builtin_run.cpp flow/check.cpp flow/lexer.cpp
  flow/listing.cpp flow/span.cpp)
target_link_libraries(plumbline_flow PUBLIC plumbline_base)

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

if(with_STORE OR with_LESSON_FILES)
  plumbline_internal(os SOURCES os/command.cpp os/file.cpp os/folder.cpp os/lines.cpp os/lock.cpp)
endif()

if(with_STORE)
  add_library(plumbline_store STATIC
    host/store/database.cpp host/store/schema.cpp host/store/store.cpp)
  add_library(plumbline::store ALIAS plumbline_store)
  target_include_directories(plumbline_store PUBLIC host/store/include)
  target_link_libraries(plumbline_store
    PUBLIC plumbline_checkpoint PRIVATE plumbline_os SQLite::SQLite3)
  set_target_properties(plumbline_store PROPERTIES POSITION_INDEPENDENT_CODE ON)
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

if(NOT with_CLI)
  return()
endif()

plumbline_internal(process SOURCES os/process.cpp USES plumbline_os PkgConfig::libuv)
plumbline_internal(cases SOURCES cases/case_file.cpp cases/checkpoint.cpp cases/flow.cpp
  cases/json.cpp cases/language.cpp cases/lesson.cpp cases/playground.cpp
  USES nlohmann_json::nlohmann_json)
plumbline_internal(protocol SOURCES protocol/adapter.cpp protocol/checkpoint.cpp protocol/flow.cpp
  protocol/lesson.cpp
  USES plumbline_cases plumbline_checkpoint plumbline_flow plumbline_lesson plumbline_os)
plumbline_internal(console SOURCES console/console.cpp USES plumbline_cases CLI11::CLI11 fmt::fmt)
set_source_files_properties(console/console.cpp protocol/adapter.cpp
  PROPERTIES COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")

add_executable(plumbline cli/adapter.cpp cli/checkpoint.cpp cli/durable_flow.cpp cli/flow.cpp
  cli/flow_run.cpp cli/lesson.cpp cli/listing_file.cpp cli/main.cpp cli/stored_run.cpp)
target_link_libraries(plumbline PRIVATE plumbline_console plumbline_durable plumbline_lessons
  plumbline_protocol)
set_target_properties(plumbline PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${programs_folder}")
