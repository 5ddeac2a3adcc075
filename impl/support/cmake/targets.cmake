# The words in which support.cmake and each component.cmake declare what there is.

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

# Sets PREFIX_FOUND, and defines PkgConfig::PREFIX.
macro(plumbline_find prefix package)
  if(PkgConfig_FOUND)
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${package})
  endif()
endmacro()

# plumbline_library(NAME SOURCES globs... [HEADERS folder] [USES ...] [HIDES ...] [OPTIONS ...]
#                   [INCLUDES folders...] [READS paths...] [GUIDES] [ONCE])
# Paths are from the file that calls it. USES are linked publicly, and HIDES privately.
#   HEADERS   It is public, as plumbline::X. It sees those headers and what it links, and no others.
#             Any other library is internal, and is built only if something links it.
#   READS     What else it is made from, besides the folders of its sources.
#   GUIDES    Its branches guide the fuzzers: it is a core, or reads outside text.
#   ONCE      It only serves the checks, so PLUMBLINE_REUSE may supply it.
function(plumbline_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GUIDES;ONCE" HEADERS
    "SOURCES;USES;HIDES;OPTIONS;INCLUDES;READS")
  foreach(key SOURCES HEADERS INCLUDES READS)
    list(TRANSFORM arg_${key} PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/]")
    list(TRANSFORM arg_${key} REPLACE "(/[^/]+/\\.|/)\\.$" "")  # A final "." or "..".
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  list(TRANSFORM arg_INCLUDES REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  if(arg_ONCE AND PLUMBLINE_REUSE)
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${PLUMBLINE_REUSE}/lib${name}.a)
    target_link_libraries(${name} INTERFACE ${arg_USES} ${arg_HIDES})
    target_include_directories(${name} INTERFACE ${arg_INCLUDES})
    set_target_properties(${name} PROPERTIES SYSTEM OFF)
  else()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
    target_include_directories(${name} PUBLIC ${arg_INCLUDES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
    string(REGEX REPLACE "^plumbline_" "" short ${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXCLUDE_FROM_ALL ON
      EXPORT_NAME internal_${short})
  endif()
  if(arg_HEADERS)
    add_library(plumbline::${short} ALIAS ${name})
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${arg_HEADERS}>)
    target_compile_features(${name} PUBLIC cxx_std_23)
    set_target_properties(${name} PROPERTIES
      EXCLUDE_FROM_ALL OFF EXPORT_NAME ${short} HEADERS ${arg_HEADERS})
  endif()
  if(arg_ONCE AND NOT PLUMBLINE_REUSE)
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_ONCE ${name})
  endif()
  if(arg_GUIDES)
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_GUIDES ${name})
  endif()
  plumbline_made_from(${name} "${sources}" ${arg_HEADERS} ${arg_READS})
endfunction()

# A core: core/, fast/ and include/. It links base, so it cannot reach another core or do I/O.
function(plumbline_core name)
  plumbline_library(plumbline_${name} HEADERS include SOURCES core/*.cpp fast/*.cpp READS fast
    USES plumbline_base OPTIONS ${guided_speed} GUIDES ${ARGN})
  if(PLUMBLINE_SANITIZE AND NOT PLUMBLINE_REUSE)
    # Defects are planted in such a build, and each then rebuilds one file.
    set_target_properties(plumbline_${name} PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()

# Notes what makes a target's evidence stale: its sources' folders, the file that declares it, and
# any further paths.
function(plumbline_made_from name sources)
  list(TRANSFORM sources REPLACE "/[^/]*$" "")
  set(inputs "")
  foreach(path IN LISTS sources CMAKE_CURRENT_LIST_FILE ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
    list(APPEND inputs "${path}")
  endforeach()
  set_property(TARGET ${name} PROPERTY MADE_FROM ${inputs})
  set_property(GLOBAL APPEND PROPERTY PLUMBLINE_TARGETS ${name})
endfunction()

# Reads another component's declaration first.
macro(plumbline_needs name)
  if(NOT ${name} IN_LIST components)
    include(${PROJECT_SOURCE_DIR}/impl/${name}/component.cmake)
  endif()
endmacro()

# A program of these sources, in the stage.
function(plumbline_program name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg ONCE "" "SOURCES;USES")
  list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/]")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  if(arg_ONCE AND PLUMBLINE_REUSE)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES})
    # The tests would take one that an earlier build had left, in place of the one in bin/.
    file(REMOVE "${PLUMBLINE_STAGE}/${folder}/${name}")
  else()
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${folder}")
  endif()
  plumbline_made_from(${name} "${sources}")
endfunction()

# Ends a component.cmake. It adds the libraries of wire/, and sets NAME_KEY for each key below, from
# which the programs, the checks and the manifest are made. ./dev reads each line of DEBIAN.
#   DEBIAN             The packages that it and its checks need, besides those that all do
#   CLI_NEEDS, CHECKER_NEEDS, BENCH_NEEDS    Pairs, as plumbline_part takes
#   HOSTS              What its commands, tests and fuzzers link, besides the core and wire/
#   WIRE_USES, ORACLE_USES, BENCH_USES       What those link, besides the usual
#   READS              What its tests read, besides its vectors and its examples
#   HELD_AS_CORE       Hosts' files that are covered and mutated as the core is
#   HELD_AS_HOST       Paths in the project that are covered and mutated with its host/
#   UNTIMED            The starts of the names of its benchmarks that read no clock
#   COUNTED            A source, and the symbol in it whose calls its benchmarks count
macro(plumbline_component name)
  cmake_parse_arguments(${name} "" "" "DEBIAN;CLI_NEEDS;CHECKER_NEEDS;BENCH_NEEDS;\
HOSTS;WIRE_USES;ORACLE_USES;BENCH_USES;READS;HELD_AS_CORE;HELD_AS_HOST;UNTIMED;COUNTED" ${ARGN})
  list(APPEND components ${name})
  if(TARGET plumbline_wire AND TARGET plumbline_${name})
    # Oracles and plumbcheck link only the first, which has no core in it.
    plumbline_library(plumbline_${name}_cases SOURCES wire/cases.cpp USES plumbline_wire)
    plumbline_library(plumbline_${name}_reference SOURCES wire/reference.cpp
      USES plumbline_${name} ${${name}_WIRE_USES} plumbline_${name}_cases)
  endif()
endmacro()

# Sets `result` to the values of one key for all of the components.
function(plumbline_gather result key)
  set(${result} "")
  foreach(name IN LISTS components)
    list(APPEND ${result} ${${name}_${key}})
  endforeach()
  return(PROPAGATE ${result})
endfunction()
