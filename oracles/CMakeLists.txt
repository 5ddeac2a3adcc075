# Only the product is measured and sanitized, since either would slow the fuzzers.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "^-f(profile|coverage|sanitize=address)")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

# An oracle links its component's wire types and no core, so it cannot even include one.
set(includes "")
set(types "")
set(oracles "")
foreach(name IN LISTS cores)
  plumbline_library(oracles_${name} SOURCES ${name}/*.cpp READS common INCLUDES .
    USES plumbline_${name}_cases PRIVATE ${${name}_ORACLE_USES} OPTIONS -O1 REUSABLE)
  # The oracle of `lesson` is oracles::Lesson, in lesson/oracle.h.
  string(SUBSTRING ${name} 0 1 initial)
  string(SUBSTRING ${name} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  string(APPEND includes "#include \"${name}/oracle.h\"\n")
  list(APPEND types ${initial}${rest})
  list(APPEND oracles oracles_${name})
endforeach()

list(JOIN types ", " types)
file(CONFIGURE OUTPUT generated/oracles.h
  CONTENT "@includes@#define PLUMBLINE_ORACLES @types@\n" @ONLY)
plumbline_library(oracles_registry SOURCES common/registry.cpp USES ${oracles}
  OPTIONS -I${CMAKE_CURRENT_BINARY_DIR}/generated ${tool_speed} REUSABLE)
