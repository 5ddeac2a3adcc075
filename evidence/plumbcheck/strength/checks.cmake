# Declares the checks of the checks: coverage, planted defects and mutants.

# plumbline_strength_check(NAME COMPONENT c DRIVER d METHOD m CHECKED_BY ... COMMAND ... SUBJECT ...
#                          [REASONS file] [DATA ...])
# It has no program. It depends on the code that measures it, and on the sources of the checks that
# it measures, but on the product's code only as DATA says. So an edit to one file leaves the
# mutants and the defects of the others current, as in Stryker's incremental mode.
function(plumbline_strength_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NEEDS_SOURCE;OPTIMISED" "${check_texts}" "DATA;${check_lists}")
  set(arg_NEEDS_SOURCE TRUE)
  set(arg_DEPTH full)
  plumbline_inputs(inputs)
  list(APPEND inputs evidence/plumbcheck/check evidence/plumbcheck/strength oracles/common
    tests/support ${arg_REASONS} ${arg_DATA})
  foreach(by IN LISTS arg_CHECKED_BY)
    list(APPEND inputs tests/${by} fuzz/${by} oracles/${by} spec/vectors/${by} spec/examples/${by}
      ${${by}_READS})
  endforeach()
  plumbline_wants(${arg_COMPONENT} standard)
  if(arg_COMPONENT STREQUAL evidence AND PLUMBLINE_REUSE)
    set(is_wanted OFF)  # The plumbcheck that this build uses has no counters.
    file(REMOVE "${PROJECT_BINARY_DIR}/built/${name}")
  endif()
  plumbline_register(${name})
endfunction()

set(coverage METHOD coverage COMMAND llvm-profdata-${llvm} llvm-cov-${llvm})

foreach(name IN LISTS components)
  plumbline_paths_of(${name})
  get_property(linked GLOBAL PROPERTY PLUMBLINE_INPUTS_OF_${name})
  set(own COMPONENT ${name} CHECKED_BY ${name})
  set(all ${own} ${${name}_CHECKED_WITH})
  if(core)
    plumbline_strength_check(${name}_coverage ${own} DRIVER coverage ${coverage} SUBJECT ${core}
      DATA ${linked})
  endif()
  if(EXISTS ${PROJECT_SOURCE_DIR}/evidence/faults/${name}/unreached.json)
    plumbline_strength_check(hosts_coverage/${name} ${all} DRIVER hosts ${coverage} SUBJECT ${hosts}
      REASONS evidence/faults/${name}/unreached.json DATA ${linked})
  endif()
  # cases.cpp only instantiates a template, so it may have no counters.
  plumbline_strength_check(other_coverage/${name} ${all} DRIVER lines ${coverage}
    impl/${name}/wire/cases.cpp SUBJECT impl/${name} ${hosts} DATA ${linked})

  file(GLOB patches CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} evidence/faults/${name}/*.patch)
  foreach(patch IN LISTS patches)
    cmake_path(GET patch STEM defect)
    file(STRINGS ${patch} patched REGEX "^\\+\\+\\+ b/")
    list(TRANSFORM patched REPLACE "^.... ?b/" "")
    plumbline_strength_check(${name}_faults/${defect} ${own} DRIVER faults METHOD fault
      COMMAND evidence/plumbcheck/strength/rebuild SUBJECT ${patch} DATA ${patch} ${patched})
    # Planting takes many minutes, so the tests only see that it still applies.
    add_test(NAME ${patch} COMMAND patch --force --fuzz=0 --dry-run -p1 -i ${patch}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()

  set(files "")
  foreach(path IN LISTS core hosts)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${path}/*.cpp ${path}/*.h)
    list(APPEND files ${found} ${path})
  endforeach()
  list(FILTER files INCLUDE REGEX "\\.(cpp|h)$")
  list(REMOVE_DUPLICATES files)
  foreach(file IN LISTS files)
    plumbline_strength_check(mutants/${file} ${all} DRIVER mutants METHOD fault
      COMMAND evidence/plumbcheck/strength/rebuild_mutated SUBJECT ${file}
      REASONS evidence/faults/${name}/survivors.json DATA ${file} impl/${name}/component.cmake)
  endforeach()
endforeach()

# The two small programs of `effects` are built without counters, to start quickly.
set(subject impl/main.cpp impl/support evidence/plumbcheck)
plumbline_strength_check(other_coverage/evidence COMPONENT evidence CHECKED_BY cli evidence protocol
  DRIVER lines ${coverage} evidence/plumbcheck/effects/effect/main.cpp
  evidence/plumbcheck/crash/keeper/main.cpp SUBJECT ${subject} DATA ${subject})
