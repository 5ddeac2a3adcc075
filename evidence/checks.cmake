# Declares checks, and writes the manifest from which plumbcheck learns of them.

# plumbline_check(NAME COMPONENT c DRIVER d METHOD m SOURCES ... [USES ...] [RUNS ...] [DATA ...]
#                 [ARGUMENTS ...] [UNTIMED ...] [NEEDS_SOURCE])
# USES are the libraries that it links, RUNS the programs that it starts, and DATA the files or
# folders that it reads. A change under any of them makes its records stale. UNTIMED gives the
# starts of the names of benchmarks that read no clock, and so need not run alone.
function(plumbline_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NEEDS_SOURCE "COMPONENT;DRIVER;METHOD"
    "SOURCES;USES;RUNS;DATA;ARGUMENTS;UNTIMED")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  if(arg_RUNS)
    add_dependencies(${name} ${arg_RUNS})
  endif()
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/libexec/plumbline")
  list(PREPEND arg_ARGUMENTS libexec/plumbline/${name})
  plumbline_register(${name})
endfunction()

set(check_keys COMPONENT DRIVER METHOD RUNS DATA ARGUMENTS SUBJECT UNTIMED NEEDS_SOURCE)

# Lists a target in the manifest, with the caller's parsed arguments.
function(plumbline_register name)
  foreach(key IN LISTS check_keys)
    set_property(TARGET ${name} PROPERTY CHECK_${key} ${arg_${key}})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY PLUMBLINE_CHECKS ${name})
endfunction()

# The folders of the sources of these targets and of all that they link, with their build files.
function(plumbline_inputs result)
  set(inputs CMakeLists.txt CMakePresets.json evidence/checks.cmake impl/packages.cmake)
  set(seen "")
  while(ARGN)
    list(POP_FRONT ARGN target)
    if(target IN_LIST seen OR target MATCHES "::" OR NOT TARGET ${target})
      continue()
    endif()
    list(APPEND seen ${target})
    foreach(key SOURCES SOURCE_DIR LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
      get_property(${key} TARGET ${target} PROPERTY ${key})
    endforeach()
    list(APPEND ARGN ${LINK_LIBRARIES} ${INTERFACE_LINK_LIBRARIES})
    file(RELATIVE_PATH build_file "${PROJECT_SOURCE_DIR}" "${SOURCE_DIR}/CMakeLists.txt")
    list(APPEND inputs ${build_file})
    foreach(source IN LISTS SOURCES)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}")
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      cmake_path(GET source PARENT_PATH folder)
      list(APPEND inputs ${folder})
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES inputs)
  set(${result} ${inputs} PARENT_SCOPE)
endfunction()

function(plumbline_write_manifest)
  get_property(checks GLOBAL PROPERTY PLUMBLINE_CHECKS)
  set(entries "")
  foreach(name IN LISTS checks)
    foreach(key IN LISTS check_keys)
      get_property(${key} TARGET ${name} PROPERTY CHECK_${key})
    endforeach()
    plumbline_inputs(inputs ${name} ${RUNS})
    list(APPEND inputs ${DATA})
    list(REMOVE_DUPLICATES inputs)
    foreach(key inputs ARGUMENTS SUBJECT UNTIMED)
      list(TRANSFORM ${key} REPLACE "(.+)" [["\1"]])
      list(JOIN ${key} ", " ${key})
    endforeach()
    string(TOLOWER ${NEEDS_SOURCE} needs_source)
    string(CONFIGURE [[{"name": "@name@", "component": "@COMPONENT@", "driver": "@DRIVER@",
      "method": "@METHOD@", "command": [@ARGUMENTS@], "needs_source": @needs_source@,
      "subject": [@SUBJECT@], "untimed": [@UNTIMED@], "inputs": [@inputs@]}]] entry @ONLY)
    list(APPEND entries "${entry}")
  endforeach()
  list(JOIN entries ", " entries)
  file(WRITE "${PROJECT_BINARY_DIR}/checks.json" "[${entries}]")

  # Digests are taken after the checks are built, so a failed build cannot vouch for new sources.
  add_custom_target(plumbline_manifest ALL VERBATIM COMMENT "Writing the manifest of checks"
    COMMAND ${CMAKE_COMMAND} "-Dsource=${PROJECT_SOURCE_DIR}" "-Dtree=${PROJECT_BINARY_DIR}"
      "-Dshare=${PLUMBLINE_STAGE}/share/plumbline"
      "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
      -P "${PROJECT_SOURCE_DIR}/evidence/stamp.cmake")
  add_dependencies(plumbline_manifest plumbline plumbcheck ${checks})
endfunction()
