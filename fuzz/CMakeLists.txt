# Each target is one file, which clang-tidy must find under its own name.
set(CMAKE_UNITY_BUILD OFF)

# A target is a folder, COMPONENT/NAME/: target.cpp, corpus/, and perhaps a dictionary. The report
# says what it fuzzes with the first paragraph of target.cpp.
function(plumbline_fuzzer component name depth)
  # libFuzzer's own limit on memory is of a peak that a process inherits from whatever started it. So
  # plumbcheck sets AddressSanitizer's instead.
  set(limits -timeout=10 -malloc_limit_mb=64 -rss_limit_mb=0)
  plumbline_check(${name} COMPONENT ${component} DRIVER libfuzzer METHOD fuzz DEPTH ${depth}
    SOURCES ${component}/${name}/target.cpp DATA fuzz/${component}/${name}
    COMMAND ${limits} -max_len=4096 -entropic_scale_per_exec_time=1 ${ARGN} USES support_record)
  # The linker keeps this file's copy of each template, for the oracle and the core too.
  target_compile_options(${name} PRIVATE ${host_speed})
  if(PLUMBLINE_MUTATED)
    # Only its corpus is run there, but libFuzzer will not start without some coverage.
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(PLUMBLINE_FUZZ_ENGINE)
    target_link_libraries(${name} PRIVATE ${PLUMBLINE_FUZZ_ENGINE})
  elseif(sanitizers)
    # With -fsanitize=fuzzer, libstdc++ would be loaded before the sanitizers' shared runtime.
    target_link_libraries(${name} PRIVATE ${sanitizers}/libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a)
    # No value that the code compares is in a generator's choices, and tracing them is slow.
    file(STRINGS ${component}/${name}/target.cpp takes_choices REGEX "mostly_short")
    if(takes_choices)
      foreach(hook cmp1 cmp4 cmp8 const_cmp1 const_cmp4 const_cmp8)
        set(hook __sanitizer_cov_trace_${hook})
        target_link_options(${name} PRIVATE LINKER:--wrap=${hook},--defsym=__wrap_${hook}=plumbline_ignore)
      endforeach()
    endif()
  else()
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
  if(is_wanted)
    add_test(NAME ${name}/corpus
      COMMAND ${name} ${limits} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/${component}/${name}/corpus)
    set_tests_properties(${name}/corpus PROPERTIES FAIL_REGULAR_EXPRESSION "an empty corpus" LABELS ${depth})
  endif()
endfunction()

if(with_OPTIMISED_CHECKS AND is_clang AND is_plain)
  include(CheckSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=fuzzer)
  check_source_compiles(CXX [[extern "C" int LLVMFuzzerTestOneInput(char*, long) { return 0; }]]
    PLUMBLINE_HAS_LIBFUZZER)
endif()

foreach(component IN LISTS components)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${component}
    ${component}/*/target.cpp)
  list(TRANSFORM names REPLACE "/.*" "")
  foreach(name IN LISTS names)
    # One that includes no host is of the core, and links nothing else.
    file(STRINGS ${component}/${name}/target.cpp hosts REGEX "^#include .*/host/")
    set(depth core)
    set(uses USES)
    if(component IN_LIST cores)
      list(APPEND uses plumbline_${component}_reference oracles_${component}
        ${${component}_TESTS_USE})
    endif()
    if(hosts)
      set(depth standard)
      list(APPEND uses ${${component}_HOSTS})
    endif()
    if(name MATCHES "_optimised$" AND with_OPTIMISED_CHECKS AND PLUMBLINE_HAS_LIBFUZZER)
      # The shipped libraries have no instruments, so only the target's own code can guide it.
      plumbline_fuzzer(${component} ${name} standard ${uses} OPTIMISED)
      target_compile_options(${name} PRIVATE -O1 -fsanitize=fuzzer-no-link)
    elseif(NOT name MATCHES "_optimised$" AND with_FUZZ)
      plumbline_fuzzer(${component} ${name} ${depth} ${uses})
    endif()
  endforeach()
endforeach()

if(with_FUZZ AND NOT PLUMBLINE_MUTATED)
  plumbline_fuzzer(evidence evidence_ledger standard USES plumbcheck_ledger)
  # Only these are instrumented, so the edges in the ledger are the product's own.
  get_property(fuzzed GLOBAL PROPERTY PLUMBLINE_FUZZED)
  foreach(library IN LISTS fuzzed)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
