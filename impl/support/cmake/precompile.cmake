# Parses the libraries' headers once, which saves over a second for each file. Only the presets ask
# for it. Only checks may see GoogleTest, so there are two kinds.

file(CONFIGURE OUTPUT generated/empty.cpp CONTENT "")
foreach(kind precompiled precompiled_gtest)
  add_library(${kind} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/generated/empty.cpp)
  # What it makes names its own folder, so another checkout's must not come from the cache.
  set_target_properties(${kind} PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
  target_precompile_headers(${kind} PRIVATE <algorithm> <array> <bitset> <chrono> <deque> <expected>
    <filesystem> <functional> <map> <memory> <optional> <set> <span> <sstream> <string> <variant>
    <vector> <nlohmann/json.hpp>)
  target_compile_options(${kind} PRIVATE -O1 -fPIC "SHELL:-Xclang -fno-pch-timestamp")
  target_link_libraries(${kind} PRIVATE nlohmann_json::nlohmann_json)
endforeach()
target_precompile_headers(precompiled_gtest PRIVATE <gmock/gmock.h>)
target_link_libraries(precompiled_gtest PRIVATE GTest::gmock)

get_property(targets GLOBAL PROPERTY PLUMBLINE_TARGETS)
list(REMOVE_ITEM targets plumbline_grammars)  # It is C.
foreach(target IN LISTS targets)
  foreach(key TYPE IMPORTED LINK_LIBRARIES)
    get_property(${key} TARGET ${target} PROPERTY ${key})
  endforeach()
  if(IMPORTED OR TYPE STREQUAL INTERFACE_LIBRARY)
    continue()
  endif()
  set(kind precompiled)
  if(LINK_LIBRARIES MATCHES "GTest::|support_test|bench_support")
    set(kind precompiled_gtest)
  endif()
  # Clang would want another for each level of optimisation and for fuzzing, which bear only on the
  # code that is made from it. Ninja makes it again when a header changes.
  target_compile_options(${target} PRIVATE -fPIC "SHELL:-Xclang -fno-validate-pch")
  target_precompile_headers(${target} REUSE_FROM ${kind})
endforeach()
