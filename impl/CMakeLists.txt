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
endfunction()

plumbline_core(base base/error.cpp base/text.cpp)

plumbline_core(flow flow/builtin.cpp flow/builtin_run.cpp flow/check.cpp flow/lexer.cpp
  flow/listing.cpp flow/span.cpp)
target_link_libraries(plumbline_flow PUBLIC plumbline_base)

if(NOT with_CLI)
  return()
endif()

plumbline_internal(os SOURCES os/file.cpp os/lines.cpp os/process.cpp USES PkgConfig::libuv)
plumbline_internal(cases SOURCES cases/case_file.cpp cases/flow.cpp cases/json.cpp
  USES nlohmann_json::nlohmann_json)
plumbline_internal(protocol SOURCES protocol/adapter.cpp protocol/flow.cpp
  USES plumbline_cases plumbline_flow plumbline_os)
plumbline_internal(console SOURCES console/console.cpp USES plumbline_cases CLI11::CLI11 fmt::fmt)
set_source_files_properties(console/console.cpp protocol/adapter.cpp
  PROPERTIES COMPILE_DEFINITIONS PLUMBLINE_VERSION="${PROJECT_VERSION}")

add_executable(plumbline cli/adapter.cpp cli/flow.cpp cli/listing_file.cpp cli/main.cpp)
target_link_libraries(plumbline PRIVATE plumbline_console plumbline_protocol)
set_target_properties(plumbline PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${programs_folder}")
