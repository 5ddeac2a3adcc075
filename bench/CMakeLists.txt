if(NOT with_OPTIMISED_CHECKS OR NOT is_plain)
  return()
endif()

# An object library, so that its operator new always replaces the standard one.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(bench_support OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC support_test benchmark::benchmark fmt::fmt)
plumbline_made_from(bench_support "${sources}")

function(plumbline_benchmarks name folder depth)
  plumbline_check(${name} DRIVER gtest METHOD bench DEPTH ${depth} SOURCES ${folder}/*.cpp ${ARGN}
    USES bench_support)
endfunction()

foreach(name IN LISTS components)
  plumbline_benchmarks(${name}_bench ${name} standard COMPONENT ${name}
    USES ${${name}_HOSTS} ${${name}_BENCH_USES} support_disk RUNS_PLUMBLINE plumbline_${name}_cli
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
plumbline_benchmarks(flow_core_bench flow/core core COMPONENT flow USES plumbline_flow)

list(TRANSFORM cores REPLACE ".+" "plumbline_\\0_reference" OUTPUT_VARIABLE references)
plumbline_benchmarks(protocol_bench protocol standard COMPONENT protocol RUNS plumbcheck
  RUNS_PLUMBLINE ${references} plumbline_checkpoint_cli plumbline_durable_cli
  DATA spec/contracts spec/examples/effects spec/examples/javascript spec/vectors
  UNTIMED Example. Planted. Engines Runner.Memory SLOW Engines)
plumbline_benchmarks(evidence_bench evidence standard COMPONENT evidence RUNS plumbcheck)
configure_file(protocol/defects.json "${PLUMBLINE_STAGE}/share/plumbline/peers/defects.json" COPYONLY)
