# A component's proofs are in its folder proofs/, and so are the prover's own tests, as evidence's.
foreach(name IN LISTS components ITEMS evidence)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/proofs)
    plumbline_paths_of(${name})
    plumbline_check(${name}_proofs COMPONENT ${name} DRIVER gtest METHOD example DEPTH full
      NEEDS_SOURCE SOURCES ${name}/proofs/*.cpp USES support_proof
      DATA tests/${name}/proofs ${core} impl/support/base impl/support/include)
    target_compile_options(${name}_proofs PRIVATE -O0)
  endif()
endforeach()

if(with_PROOFS)
  # Never built here. It tells clang-tidy how the harnesses are compiled.
  file(GLOB harnesses CONFIGURE_DEPENDS */proofs/harnesses/*.cpp)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/impl/*/include)
  add_library(harnesses_for_lint OBJECT EXCLUDE_FROM_ALL ${harnesses} ../evidence/prover/native.cpp)
  set_target_properties(harnesses_for_lint PROPERTIES UNITY_BUILD OFF)
  target_include_directories(harnesses_for_lint PRIVATE ../impl ../evidence ${headers})
  target_compile_options(harnesses_for_lint PRIVATE -fno-access-control)
endif()
