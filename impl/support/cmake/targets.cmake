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

# These look for a library that a part needs. Embedded, they do so only if that part or the program
# is asked for, since a search defines targets that the host may have its own of.
macro(plumbline_find_package part)
  if(PROJECT_IS_TOP_LEVEL OR PLUMBLINE_${part} OR PLUMBLINE_CLI)
    find_package(${ARGN} QUIET)
  endif()
endmacro()

# Takes the first of pkg-config's names that is there. Sets PREFIX_FOUND, and defines PkgConfig::PREFIX.
macro(plumbline_find part prefix)
  if(PROJECT_IS_TOP_LEVEL OR PLUMBLINE_${part} OR PLUMBLINE_CLI)
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
      pkg_search_module(${prefix} QUIET IMPORTED_TARGET ${ARGN})
    endif()
  endif()
endmacro()

# plumbline_library(NAME SOURCES globs... [HEADERS folder] [USES ...] [PRIVATE ...] [OPTIONS ...]
#                   [INCLUDES folders...] [READS paths...] [FUZZED] [REUSABLE])
# Paths are from the file that calls it. USES are linked publicly.
#   HEADERS   It is public, as plumbline::X. It sees those headers and what it links, and no others.
#             Any other library is internal, and is built only if something links it.
#   READS     What else it is made from, besides the folders of its sources.
#   FUZZED    Its branches guide the fuzzers: it is a core, or reads outside text.
#   REUSABLE  It only serves the checks, so PLUMBLINE_REUSE may supply it.
function(plumbline_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FUZZED;REUSABLE" HEADERS
    "SOURCES;USES;PRIVATE;OPTIONS;INCLUDES;READS")
  foreach(key SOURCES HEADERS INCLUDES READS)
    list(TRANSFORM arg_${key} PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/]")
    list(TRANSFORM arg_${key} REPLACE "(/[^/]+/\\.|/)\\.$" "")  # A final "." or "..".
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  list(TRANSFORM arg_INCLUDES REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  if(arg_REUSABLE AND PLUMBLINE_REUSE)
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${PLUMBLINE_REUSE}/lib${name}.a)
    target_link_libraries(${name} INTERFACE ${arg_USES} ${arg_PRIVATE})
    target_include_directories(${name} INTERFACE ${arg_INCLUDES})
    set_target_properties(${name} PROPERTIES SYSTEM OFF)
  else()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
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
    set_target_properties(${name} PROPERTIES EXPORT_NAME ${short} HEADERS ${arg_HEADERS})
    if(PROJECT_IS_TOP_LEVEL)  # A host builds only what it links.
      set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL OFF)
    endif()
  endif()
  if(arg_REUSABLE AND NOT PLUMBLINE_REUSE)
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_REUSABLE ${name})
  endif()
  if(arg_FUZZED)
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_FUZZED ${name})
  endif()
  plumbline_made_from(${name} "${sources}" ${arg_HEADERS} ${arg_READS})
endfunction()

# A core: core/, fast/ and include/. It links base, so it cannot reach another core or do I/O.
function(plumbline_core name)
  plumbline_library(plumbline_${name} HEADERS include SOURCES core/*.cpp fast/*.cpp READS fast
    USES plumbline_base OPTIONS ${core_speed} FUZZED ${ARGN})
  if(PLUMBLINE_SANITIZE AND NOT PLUMBLINE_REUSE)
    # Defects are planted in such a build, and each then rebuilds one file.
    set_target_properties(plumbline_${name} PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()

# Notes what makes a target's evidence stale: the files beside its sources, the file that declares it,
# and any further paths.
function(plumbline_made_from name sources)
  list(TRANSFORM sources REPLACE "/[^/]*$" "/*")
  set(inputs "")
  foreach(path IN LISTS sources CMAKE_CURRENT_LIST_FILE ARGN)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
    list(APPEND inputs "${path}")
  endforeach()
  set_property(TARGET ${name} PROPERTY MADE_FROM ${inputs})
  set_property(GLOBAL APPEND PROPERTY PLUMBLINE_TARGETS ${name})
endfunction()

# A program of these sources, in the stage.
function(plumbline_program name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg REUSABLE "" "SOURCES;USES")
  list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/" REGEX "^[^/]")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  if(arg_REUSABLE AND PLUMBLINE_REUSE)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES})
    # The tests would take one that an earlier build had left, in place of the one in bin/.
    file(REMOVE "${PLUMBLINE_STAGE}/${folder}/${name}")
  else()
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${folder}")
    # Where the .tar.xz has its shared libraries. This older tag serves their own needs too.
    file(RELATIVE_PATH libraries /${folder} /lib/plumbline)
    foreach(key BUILD_RPATH INSTALL_RPATH)
      set_property(TARGET ${name} PROPERTY ${key} $ORIGIN/${libraries} ${sanitizers})
    endforeach()
    target_link_options(${name} PRIVATE LINKER:--disable-new-dtags)
  endif()
  plumbline_made_from(${name} "${sources}")
endfunction()

# Ends a component.cmake. It adds the libraries of wire/, and sets NAME_KEY for each key below, from
# which the programs, the checks and the manifest are made.
#   HOSTS              What its commands, and its checks of more than the core, link besides wire/
#   WIRE_USES, ORACLE_USES, TESTS_USE, BENCH_USES       What those link, besides the usual
#   REFERENCE          The class in wire/reference.h that answers its cases
#   READS              What its checks read or include, besides their folders, vectors and examples
#   HELD_AS_CORE       Hosts' files that are covered and mutated as the core is
#   HELD_AS_HOST       Paths in the project that are covered and mutated with its host/
#   CHECKED_WITH       Other components whose checks count for those
#   UNTIMED            The starts of the names of its benchmarks that read no clock
#   SLOW               The starts of the names of its tests that only `full` runs
#   COUNTED            A source, and the symbol in it whose calls its benchmarks count
macro(plumbline_component name)
  cmake_parse_arguments(${name} "" REFERENCE "HOSTS;WIRE_USES;ORACLE_USES;TESTS_USE;BENCH_USES;READS;\
HELD_AS_CORE;HELD_AS_HOST;CHECKED_WITH;UNTIMED;SLOW;COUNTED" ${ARGN})
  if(TARGET plumbline_wire AND TARGET plumbline_${name})
    list(APPEND cores ${name})
    # Oracles and plumbcheck link only the first, which has no core in it.
    plumbline_library(plumbline_${name}_cases SOURCES wire/cases.cpp USES plumbline_wire
      OPTIONS ${tool_speed} REUSABLE)
    plumbline_library(plumbline_${name}_reference SOURCES wire/reference.cpp
      USES plumbline_${name} ${${name}_WIRE_USES} plumbline_${name}_cases OPTIONS ${host_speed})
    list(APPEND ${name}_HOSTS plumbline_${name}_reference)
  endif()
endmacro()
