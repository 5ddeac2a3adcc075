# Declares checks, and writes the manifest from which plumbcheck learns of them.

# plumbline_check(NAME COMPONENT c DRIVER d METHOD m SOURCES ... [USES ...] [RUNS ...] [DATA ...]
#                 [ARGUMENTS ...] [UNTIMED ...] [OPTIMISED] [NEEDS_SOURCE])
# USES are the libraries that it links, RUNS the programs that it starts, and DATA the files or
# folders that it reads. A change under any of them makes its records stale. UNTIMED gives the
# starts of the names of benchmarks that read no clock, and so need not run alone. OPTIMISED marks
# a check of the shipped build, which has no counters and is shown no planted defect. One that
# NEEDS_SOURCE reads it as it runs.
function(plumbline_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED;NEEDS_SOURCE" "COMPONENT;DRIVER;METHOD"
    "SOURCES;USES;RUNS;DATA;ARGUMENTS;UNTIMED")
  plumbline_program(${name} libexec/plumbline SOURCES ${arg_SOURCES} USES ${arg_USES})
  if(arg_RUNS)
    add_dependencies(${name} ${arg_RUNS})
  endif()
  list(PREPEND arg_ARGUMENTS libexec/plumbline/${name})
  plumbline_register(${name})
endfunction()

set(check_keys COMPONENT DRIVER METHOD RUNS DATA ARGUMENTS SUBJECT UNTIMED NEEDS_SOURCE OPTIMISED
  LACKS)

# Lists a target in the manifest, with the caller's parsed arguments.
function(plumbline_register name)
  foreach(key IN LISTS check_keys)
    set_property(TARGET ${name} PROPERTY CHECK_${key} ${arg_${key}})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY PLUMBLINE_CHECKS ${name})
endfunction()

# What these targets, and all that they link, are made from.
function(plumbline_inputs result)
  set(inputs CMakeLists.txt CMakePresets.json evidence/plumbcheck/run/manifest.cmake
    impl/support/cmake/targets.cmake)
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
  list(REMOVE_DUPLICATES inputs)
  set(${result} ${inputs} PARENT_SCOPE)
endfunction()

# Makes a list the inside of a JSON array of strings.
function(plumbline_quote list)
  list(TRANSFORM ${list} REPLACE "(.+)" [["\1"]])
  list(JOIN ${list} ", " ${list})
  return(PROPAGATE ${list})
endfunction()

# Sets `result` to the paths that are covered and mutated as a component's core.
function(plumbline_core_paths result name)
  set(${result} include core fast ${${name}_HELD_AS_CORE})
  list(TRANSFORM ${result} PREPEND impl/${name}/)
  return(PROPAGATE ${result})
endfunction()

# All that plumbcheck knows of the components.
function(plumbline_describe_components result)
  set(entries "")
  foreach(name IN LISTS components)
    plumbline_core_paths(core ${name})
    set(hosts impl/${name}/host ${${name}_HELD_AS_HOST})
    plumbline_quote(core)
    file(GLOB models CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/${name}/*_model.*)
    plumbline_quote(hosts)
    plumbline_quote(models)
    string(CONFIGURE [["@name@": {"core": [@core@], "hosts": [@hosts@], "oracle": "oracles/@name@"]]
      entry @ONLY)
    list(APPEND entries "${entry}, \"models\": [${models}]}")
  endforeach()
  list(JOIN entries ", " ${result})
  return(PROPAGATE ${result})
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
      plumbline_quote(${key})
    endforeach()
    foreach(key NEEDS_SOURCE OPTIMISED)
      string(REPLACE TRUE true ${key} "${${key}}")
      if(NOT ${key})
        set(${key} false)
      endif()
    endforeach()
    string(CONFIGURE [[{"name": "@name@", "component": "@COMPONENT@", "driver": "@DRIVER@",
      "method": "@METHOD@", "command": [@ARGUMENTS@], "needs_source": @NEEDS_SOURCE@,
      "optimised": @OPTIMISED@, "lacks": "@LACKS@",
      "subject": [@SUBJECT@], "untimed": [@UNTIMED@], "inputs": [@inputs@]}]] entry @ONLY)
    list(APPEND entries "${entry}")
  endforeach()
  list(JOIN entries ", " entries)
  file(WRITE "${PROJECT_BINARY_DIR}/checks.json" "[${entries}]")
  plumbline_describe_components(described)
  plumbline_quote(left_out)
  set(code impl evidence/plumbcheck evidence/prover tests/support)
  plumbline_quote(code)
  file(WRITE "${PROJECT_BINARY_DIR}/components.json"
    "\"components\": {${described}}, \"left_out\": [${left_out}], \"code\": [${code}]")

  # Digests are taken after the checks are built, so a failed build cannot vouch for new sources.
  add_custom_target(plumbline_manifest ALL VERBATIM COMMENT "Writing the manifest of checks"
    COMMAND ${CMAKE_COMMAND} "-Dsource=${PROJECT_SOURCE_DIR}" "-Dtree=${PROJECT_BINARY_DIR}"
      "-Dshare=${PLUMBLINE_STAGE}/share/plumbline"
      "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
      -P "${PROJECT_SOURCE_DIR}/evidence/plumbcheck/run/stamp.cmake")
  add_dependencies(plumbline_manifest plumbline plumbcheck ${checks})
endfunction()
