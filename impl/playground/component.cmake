plumbline_find(PLAYGROUND utf8proc libutf8proc)
plumbline_find(PROMPTS xxhash libxxhash)
include(${PROJECT_SOURCE_DIR}/impl/packages.cmake)
plumbline_find_packages("${PLUMBLINE_PACKAGES}")

plumbline_part(PLAYGROUND "The playground core" utf8proc_FOUND "libutf8proc-dev with pkg-config")
if(with_PLAYGROUND)
  plumbline_core(playground PRIVATE PkgConfig::utf8proc)
endif()

plumbline_part(PROMPTS "The prompt scanner and its store" with_PLAYGROUND PLUMBLINE_PLAYGROUND
  SQLite3_FOUND libsqlite3-dev xxhash_FOUND libxxhash-dev libuv_FOUND libuv1-dev has_packages
  "tree-sitter: cmake -Dinto=${PLUMBLINE_PACKAGES} -P impl/packages.cmake")
set(prompts "")
if(with_PROMPTS)
  enable_language(C)
  set(runtime ${package_tree-sitter}/vendor/tree-sitter/lib)
  plumbline_library(plumbline_grammars REUSABLE SOURCES ${runtime}/src/lib.c
    ${package_tree-sitter-javascript}/src/*.c ${package_tree-sitter-python}/src/*.c
    ${package_tree-sitter-typescript}/*/src/*.c)
  target_include_directories(plumbline_grammars SYSTEM INTERFACE ${runtime}/include)
  set_source_files_properties(${runtime}/src/lib.c PROPERTIES
    INCLUDE_DIRECTORIES "${runtime}/include;${runtime}/src" COMPILE_OPTIONS -O2)
  # The two TypeScript scanners share a header, which looks for parser.h on the path.
  foreach(dialect typescript tsx)
    set(folder ${package_tree-sitter-typescript}/${dialect}/src)
    set_source_files_properties(${folder}/scanner.c PROPERTIES INCLUDE_DIRECTORIES ${folder})
  endforeach()
  foreach(name tree-sitter tree-sitter-javascript tree-sitter-python tree-sitter-typescript)
    list(APPEND licences ${name} ${package_${name}}/LICENSE)
  endforeach()
  list(APPEND licences tree-sitter-unicode ${runtime}/src/unicode/LICENSE)
  # Others' code, and nearly all tables: it gets neither our warnings nor the sanitizers. Its
  # version stands for it in digests.
  set_target_properties(plumbline_grammars PROPERTIES
    COMPILE_OPTIONS "-w;${tool_speed}" UNITY_BUILD OFF MADE_FROM impl/packages.cmake)
  plumbline_library(plumbline_playground_host SOURCES host/*.cpp
    USES plumbline_process plumbline_playground plumbline_database plumbline_grammars
    PkgConfig::xxhash OPTIONS ${host_speed} FUZZED)
  set(prompts plumbline_playground_host)
endif()

plumbline_component(playground
  REFERENCE Playground
  HOSTS ${prompts}
  ORACLE_USES PkgConfig::icu
  READS spec/playground.md spec/examples/calibration.json spec/examples/checkpoint
  UNTIMED Scan.
  COUNTED fast/distance.cpp
  _ZNK9plumbline10playground8internal7Pattern11distance_toESt4spanIKjLm18446744073709551615EEm)

if(with_PROMPTS AND PROJECT_IS_TOP_LEVEL)
  # What its benchmarks race, and its distance is held to.
  set(peers "${PLUMBLINE_STAGE}/share/plumbline/peers")
  configure_file(bench/playground/all_pairs.cjs "${peers}/all_pairs.cjs" COPYONLY)
  configure_file(tests/playground/optimised/distances.cjs "${peers}/distances.cjs" COPYONLY)
  file(COPY "${package_fastest-levenshtein}/" DESTINATION "${peers}/fastest-levenshtein")
endif()
