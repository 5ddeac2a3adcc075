# Each target is one file, which clang-tidy must find under its own name.
set(CMAKE_UNITY_BUILD OFF)

# A target is a folder: target.cpp, corpus/, and perhaps a dictionary.
function(plumbline_fuzzer name)
  set(limits -timeout=10 -malloc_limit_mb=64)
  plumbline_check(${name} DRIVER libfuzzer METHOD fuzz SOURCES ${name}/target.cpp
    ARGUMENTS ${limits} -max_len=4096 USES support_record ${ARGN})
  if(PLUMBLINE_FUZZ_ENGINE)
    target_link_libraries(${name} PRIVATE ${PLUMBLINE_FUZZ_ENGINE})
  else()
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
  add_test(NAME ${name}/corpus
    COMMAND ${name} ${limits} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/${name}/corpus)
  set_tests_properties(${name}/corpus PROPERTIES FAIL_REGULAR_EXPRESSION "an empty corpus")
endfunction()

plumbline_fuzzer(flow_listing COMPONENT flow USES plumbline_flow)
plumbline_fuzzer(flow_model COMPONENT flow USES oracles_flow plumbline_protocol)
plumbline_fuzzer(flow_raw COMPONENT flow USES oracles_flow plumbline_protocol)

set(checkpoint COMPONENT checkpoint USES oracles_checkpoint plumbline_protocol)
plumbline_fuzzer(checkpoint_archive ${checkpoint} DATA fuzz/support)
plumbline_fuzzer(checkpoint_payload ${checkpoint} DATA fuzz/support)
plumbline_fuzzer(checkpoint_model ${checkpoint})

foreach(target model raw selection table)
  plumbline_fuzzer(lesson_${target} COMPONENT lesson USES oracles_lesson plumbline_protocol)
endforeach()

foreach(target index model response stream)
  plumbline_fuzzer(language_${target} COMPONENT language
    USES oracles_language plumbline_lsp plumbline_protocol)
endforeach()

foreach(target distance match model scanner)
  plumbline_fuzzer(playground_${target} COMPONENT playground
    USES oracles_playground plumbline_prompts plumbline_protocol)
endforeach()

plumbline_fuzzer(evidence_ledger COMPONENT evidence USES plumbline_evidence)
