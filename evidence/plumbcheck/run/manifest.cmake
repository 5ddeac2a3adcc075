# Declares checks, and writes the manifest from which plumbcheck learns of them.

# The fields of an entry that are texts, and those that are lists. ledger/installation.h says what
# each means.
set(check_texts COMPONENT DRIVER METHOD DEPTH REASONS)
set(check_lists COMMAND SUBJECT CHECKED_BY UNTIMED SLOW)

# The components whose checks are built, or nothing for all.
set(chosen ${PLUMBLINE_COMPONENTS})
foreach(name IN LISTS PLUMBLINE_COMPONENTS)
  list(APPEND chosen ${${name}_CHECKED_WITH})
endforeach()

# Sets `is_wanted` to whether this build is to have the checks of a component at a depth.
function(plumbline_wants component depth)
  set(is_wanted OFF PARENT_SCOPE)
  if((NOT chosen OR component IN_LIST chosen) AND (depth STREQUAL core OR
      (depth STREQUAL standard AND with_HOST_CHECKS) OR (depth STREQUAL full AND with_PROOFS)))
    set(is_wanted ON PARENT_SCOPE)
  endif()
endfunction()

# plumbline_check(NAME COMPONENT c DRIVER d METHOD m DEPTH core|standard|full SOURCES ... [USES ...]
#                 [RUNS ...] [RUNS_PLUMBLINE ...] [DATA ...] [COMMAND ...] [OPTIMISED] [NEEDS_SOURCE])
# USES are the libraries that it links, RUNS the programs that it starts, and DATA what it reads.
# RUNS_PLUMBLINE are the libraries of `plumbline` that its commands reach. A change to any of those
# makes its records stale. COMMAND gives further arguments. It sets `is_wanted`.
function(plumbline_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED;NEEDS_SOURCE" "${check_texts}"
    "SOURCES;USES;RUNS;RUNS_PLUMBLINE;DATA;${check_lists}")
  plumbline_wants(${arg_COMPONENT} ${arg_DEPTH})
  if(arg_DRIVER STREQUAL canary AND NOT chosen STREQUAL none)
    set(is_wanted ON)
  endif()
  # One that is not built may lack a library.
  set(uses "")
  foreach(library IN LISTS arg_USES)
    if(is_wanted OR NOT library MATCHES "::" OR TARGET ${library})
      list(APPEND uses ${library})
    endif()
  endforeach()
  plumbline_program(${name} libexec/plumbline SOURCES ${arg_SOURCES} USES ${uses})
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  set(linked ${name} ${arg_RUNS})
  if(arg_RUNS_PLUMBLINE AND with_CLI)
    list(APPEND linked plumbline_console ${arg_RUNS_PLUMBLINE})
    list(APPEND arg_DATA impl/main.cpp)
    list(APPEND arg_RUNS plumbline)
  endif()
  if(arg_RUNS)
    add_dependencies(${name} ${arg_RUNS})
  endif()
  if(is_wanted)
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_WANTED ${name})
  endif()
  list(PREPEND arg_COMMAND libexec/plumbline/${name})
  plumbline_inputs(inputs ${linked})
  list(APPEND inputs ${arg_DATA})
  if(arg_DRIVER MATCHES "gtest|libfuzzer")
    set_property(GLOBAL APPEND PROPERTY PLUMBLINE_INPUTS_OF_${arg_COMPONENT} ${inputs})
  endif()
  plumbline_register(${name})
  return(PROPAGATE is_wanted)
endfunction()

# What these targets, and all that they link, are made from.
function(plumbline_inputs result)
  set(inputs CMakeLists.txt CMakePresets.json evidence/plumbcheck/run/manifest.cmake
    impl/support/cmake/flags.cmake impl/support/cmake/targets.cmake)
  set(seen "")
  while(ARGN)
    list(POP_FRONT ARGN target)
    if(target IN_LIST seen OR target MATCHES "::" OR NOT TARGET ${target})
      continue()
    endif()
    list(APPEND seen ${target})
    foreach(key MADE_FROM LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
      get_property(${key} TARGET ${target} PROPERTY ${key})
    endforeach()
    list(APPEND ARGN ${LINK_LIBRARIES} ${INTERFACE_LINK_LIBRARIES})
    list(APPEND inputs ${MADE_FROM})
  endwhile()
  set(${result} ${inputs} PARENT_SCOPE)
endfunction()

# Appends `"KEY": [...], ` to `json`.
function(plumbline_add_list key)
  list(TRANSFORM ARGN REPLACE "(.+)" [["\1"]])
  list(JOIN ARGN ", " items)
  set(json "${json}\"${key}\": [${items}], " PARENT_SCOPE)
endfunction()

# Lists a check in the manifest, from the caller's parsed arguments, `inputs` and `is_wanted`.
function(plumbline_register name)
  set(json "")
  foreach(key IN LISTS check_texts)
    string(TOLOWER ${key} field)
    string(APPEND json "\"${field}\": \"${arg_${key}}\", ")
  endforeach()
  foreach(key IN LISTS check_lists)
    string(TOLOWER ${key} field)
    plumbline_add_list(${field} ${arg_${key}})
  endforeach()
  list(REMOVE_DUPLICATES inputs)
  plumbline_add_list(inputs ${inputs})
  string(TOLOWER "\"needs_source\": ${arg_NEEDS_SOURCE}, \"optimised\": ${arg_OPTIMISED}" flags)
  set_property(GLOBAL APPEND_STRING PROPERTY PLUMBLINE_CHECKS
    "stamp(${name} ${arg_DEPTH} ${is_wanted} \"${inputs}\" [=[${json}${flags}]=])\n")
  if(is_wanted)  # In case this build fails half way.
    file(REMOVE "${PROJECT_BINARY_DIR}/built/${name}")
  endif()
endfunction()

# Sets `core` and `hosts` to the paths that are covered and mutated as such.
function(plumbline_paths_of name)
  set(core "")
  if(name IN_LIST cores)
    set(core include core fast ${${name}_HELD_AS_CORE})
    list(TRANSFORM core PREPEND impl/${name}/)
  endif()
  set(hosts impl/${name}/host ${${name}_HELD_AS_HOST})
  return(PROPAGATE core hosts)
endfunction()

function(plumbline_write_manifest)
  set(entries "")
  foreach(name IN LISTS components)
    plumbline_paths_of(${name})
    file(GLOB models CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/${name}/*_model.*)
    set(json "")
    foreach(key core hosts models)
      plumbline_add_list(${key} ${${key}})
    endforeach()
    list(APPEND entries "\"${name}\": {${json}\"oracle\": \"oracles/${name}\"}")
  endforeach()
  list(JOIN entries ", " entries)
  set(json "\"components\": {${entries}}, ")
  plumbline_add_list(code impl evidence/plumbcheck evidence/prover tests/support)
  get_property(checks GLOBAL PROPERTY PLUMBLINE_CHECKS)
  file(WRITE "${PROJECT_BINARY_DIR}/checks.cmake" "set(components [=[${json}]=])\n${checks}")

  # Digests are taken after the checks are built, so a failed build cannot vouch for new sources.
  add_custom_target(checks ALL VERBATIM COMMENT "Writing the manifest of checks"
    COMMAND ${CMAKE_COMMAND} "-Dsource=${PROJECT_SOURCE_DIR}" "-Dtree=${PROJECT_BINARY_DIR}"
      "-Dshare=${PLUMBLINE_STAGE}/share/plumbline"
      "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
      -P "${PROJECT_SOURCE_DIR}/evidence/plumbcheck/run/stamp.cmake")
  # A build with PLUMBLINE_REUSE takes these from this one.
  get_property(reusable GLOBAL PROPERTY PLUMBLINE_REUSABLE)
  if(NOT with_HOST_CHECKS)
    list(REMOVE_ITEM reusable plumbline_grammars support_disk)
  endif()
  get_property(wanted GLOBAL PROPERTY PLUMBLINE_WANTED)
  add_dependencies(checks plumbcheck ${reusable} ${wanted})
endfunction()
