# Declares the checks of the checks: coverage, planted defects and mutants.

# plumbline_survey(NAME COMPONENT c DRIVER d METHOD m ARGUMENTS ... SUBJECT ... [OF components...])
# It has no program. Its records go stale with those of any check of these components, or of all.
function(plumbline_survey name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPONENT;DRIVER;METHOD" "ARGUMENTS;SUBJECT;OF")
  set(arg_NEEDS_SOURCE TRUE)
  set(arg_RUNS plumbcheck)
  set(arg_DATA ${arg_SUBJECT} evidence/rebuild evidence/surveys.cmake)
  foreach(check IN LISTS surveyed)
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

get_property(surveyed GLOBAL PROPERTY PLUMBLINE_CHECKS)
set(cores flow checkpoint lesson language playground)
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_CXX_COMPILER_VERSION})
set(coverage DRIVER coverage METHOD coverage ARGUMENTS llvm-profdata-${llvm} llvm-cov-${llvm})
set(planting METHOD fault ARGUMENTS evidence/rebuild)

foreach(core IN LISTS cores)
  plumbline_survey(${core}_coverage COMPONENT ${core} OF ${core} ${coverage}
    SUBJECT impl/${core} oracles/${core})
  plumbline_survey(${core}_faults COMPONENT ${core} OF ${core} DRIVER faults ${planting}
    SUBJECT evidence/faults/${core})
endforeach()
plumbline_survey(other_coverage COMPONENT evidence ${coverage} SUBJECT impl evidence/tool)
list(TRANSFORM cores PREPEND impl/ OUTPUT_VARIABLE folders)
plumbline_survey(mutants COMPONENT evidence OF ${cores} DRIVER mutants ${planting}
  SUBJECT evidence/faults/survivors.json ${folders})

# Planting takes many minutes, so the tests only see that each patch still applies.
file(GLOB patches CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} evidence/faults/*/*.patch)
foreach(patch IN LISTS patches)
  add_test(NAME ${patch} COMMAND patch --force --fuzz=0 --dry-run -p1 -i ${patch}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
