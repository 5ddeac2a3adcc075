if(NOT with_BENCH)
  return()
endif()

# An object library, so that its operator new always replaces the standard one.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(bench_support OBJECT ${sources})
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC
  support_main plumbline_process benchmark::benchmark fmt::fmt)
plumbline_made_from(bench_support "${sources}")

function(plumbline_benchmarks component)
  plumbline_check(${component}_bench COMPONENT ${component} DRIVER gtest METHOD bench
    SOURCES ${component}/*.cpp USES bench_support RUNS plumbline ${ARGN})
endfunction()

foreach(name IN LISTS checked)
  plumbline_benchmarks(${name} USES plumbline_${name} ${${name}_HOSTS} ${${name}_BENCH_USES}
    DATA spec/examples/${name} UNTIMED ${${name}_UNTIMED})
  if(${name}_COUNTED)
    # The product has no hook, so the linker redirects the calls. It sees only those between files.
    list(POP_FRONT ${name}_COUNTED source symbol)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/impl/${name}/${source}
      TARGET_DIRECTORY plumbline_${name} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(${name}_bench PRIVATE LINKER:--wrap=${symbol})
    target_compile_definitions(${name}_bench PRIVATE COUNTED_SYMBOL="${symbol}")
  endif()
endforeach()

if(NOT left_out)
  plumbline_benchmarks(protocol RUNS plumbcheck DATA spec/contracts spec/examples/effects
    spec/examples/javascript spec/vectors tests/protocol/langgraph
    UNTIMED Example. Planted. LangGraph. Runner.Memory)
  plumbline_benchmarks(evidence RUNS plumbcheck)
  configure_file(protocol/defects.json "${PLUMBLINE_STAGE}/share/plumbline/peers/defects.json" COPYONLY)
endif()
