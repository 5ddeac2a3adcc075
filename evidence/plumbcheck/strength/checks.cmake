# Declares the checks of the checks: coverage, planted defects and mutants.

# plumbline_strength_check(NAME COMPONENT c DRIVER d METHOD m ARGUMENTS ... [SUBJECT ...]
#                          [OF components...] [LACKS why])
# It has no program. Its records go stale with those of any check of these components, or of all.
function(plumbline_strength_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPONENT;DRIVER;METHOD;LACKS" "ARGUMENTS;SUBJECT;OF")
  set(arg_NEEDS_SOURCE TRUE)
  set(arg_RUNS plumbcheck)
  set(arg_DATA ${arg_SUBJECT})
  foreach(check IN LISTS measured)
    foreach(key COMPONENT RUNS DATA)
      get_property(${key} TARGET ${check} PROPERTY CHECK_${key})
    endforeach()
    if(NOT arg_OF OR COMPONENT IN_LIST arg_OF)
      list(APPEND arg_RUNS ${check} ${RUNS})
      list(APPEND arg_DATA ${DATA})
    endif()
  endforeach()
  add_library(${name} INTERFACE)
  plumbline_register(${name})
endfunction()

get_property(measured GLOBAL PROPERTY PLUMBLINE_CHECKS)
set(coverage DRIVER coverage METHOD coverage ARGUMENTS llvm-profdata-${llvm} llvm-cov-${llvm})
set(planting METHOD fault ARGUMENTS evidence/plumbcheck/strength/rebuild)

foreach(name IN LISTS checked)
  # With no subject, it is of the component's core.
  plumbline_strength_check(${name}_coverage COMPONENT ${name} OF ${name} ${coverage})
  plumbline_strength_check(${name}_faults COMPONENT ${name} OF ${name} DRIVER faults ${planting}
    SUBJECT evidence/faults/${name})
endforeach()
if(PLUMBLINE_REUSE)
  set(uncounted LACKS "this build's plumbcheck has no counters, so first run ./dev build")
endif()
if(NOT left_out)
  # These have no counters. $PLUMBCHECK_EFFECT is built without them, to start quickly. The others
  # only instantiate a template, whose lines are counted in its header.
  set(no_counters evidence/plumbcheck/effects/effect/main.cpp impl/language/wire/cases.cpp
    impl/lesson/wire/cases.cpp impl/playground/wire/cases.cpp)
  plumbline_strength_check(other_coverage COMPONENT evidence ${coverage} ${no_counters}
    SUBJECT impl evidence/plumbcheck ${uncounted})
endif()
plumbline_strength_check(mutants COMPONENT evidence OF ${checked} cli DRIVER mutants METHOD fault
  ARGUMENTS evidence/plumbcheck/strength/rebuild_mutated cli SUBJECT evidence/faults/survivors.json)
# It also runs the tests of the optimised build, which are declared in another tree.
list(TRANSFORM checked REPLACE ".+" "tests/\\0/optimised" OUTPUT_VARIABLE optimised)
set_property(TARGET mutants APPEND PROPERTY CHECK_DATA ${optimised})
plumbline_strength_check(hosts_coverage COMPONENT evidence OF ${checked} cli DRIVER hosts METHOD coverage
  ARGUMENTS llvm-profdata-${llvm} llvm-cov-${llvm} cli SUBJECT evidence/faults/unreached.json)

# Planting takes many minutes, so the tests only see that each patch still applies.
file(GLOB patches CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} evidence/faults/*/*.patch)
foreach(patch IN LISTS patches)
  add_test(NAME ${patch} COMMAND patch --force --fuzz=0 --dry-run -p1 -i ${patch}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
