# An object library, so that its operator new always replaces the standard one.
add_library(bench_support OBJECT support/allocations.cpp support/commands.cpp support/race.cpp)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC support_main plumbline_process benchmark::benchmark)

function(plumbline_benchmarks component)
  file(GLOB sources CONFIGURE_DEPENDS ${component}/*.cpp)
  plumbline_check(${component}_bench COMPONENT ${component} DRIVER gtest METHOD bench
    SOURCES ${sources} USES bench_support ${ARGN})
endfunction()

plumbline_benchmarks(checkpoint USES plumbline_durable Boost::serialization)
plumbline_benchmarks(flow USES plumbline_flow PkgConfig::lua RUNS plumbline
  DATA spec/examples/flow UNTIMED Engine.Instructions)
# flow/engine_bench.cpp counts the engine's calls to condition_start, which has no hook for that.
set(span_walk _ZN9plumbline4flow15condition_startESt4spanIKNS0_4CallELm18446744073709551615EEmRKNS0_10VocabularyE)
target_link_options(flow_bench PRIVATE LINKER:--wrap=${span_walk})
target_compile_definitions(flow_bench PRIVATE SPAN_WALK="${span_walk}")

plumbline_benchmarks(language USES plumbline_language fmt::fmt UNTIMED Counts.)
plumbline_benchmarks(lesson USES fmt::fmt RUNS plumbline UNTIMED Edit.Instructions)

plumbline_benchmarks(playground USES plumbline_playground fmt::fmt RUNS plumbline UNTIMED Scan.)
set(peers "${PLUMBLINE_STAGE}/share/plumbline/peers")
configure_file(playground/all_pairs.cjs "${peers}/all_pairs.cjs" COPYONLY)
file(COPY "${package_fastest-levenshtein}/" DESTINATION "${peers}/fastest-levenshtein")
# In the same way, playground/match_bench.cpp counts the distances that are computed.
set(distance _ZNK9plumbline10playground8internal7Pattern11distance_toESt4spanIKjLm18446744073709551615EEm)
target_link_options(playground_bench PRIVATE LINKER:--wrap=${distance})
target_compile_definitions(playground_bench PRIVATE DISTANCE="${distance}")

plumbline_benchmarks(protocol USES fmt::fmt RUNS plumbcheck plumbline
  DATA spec/examples/javascript spec/vectors UNTIMED Example. Planted. Runner.Memory)
configure_file(protocol/defects.json "${peers}/defects.json" COPYONLY)
