# Its time is the solver's, so it is not optimised. native.cpp is compiled with each counterexample.
plumbline_library(prover
  SOURCES calls.cpp loops.cpp machine.cpp memory.cpp objects.cpp operations.cpp path.cpp promises.cpp
  prover.cpp
  INCLUDES .. PRIVATE ${LLVM_LIBRARY} PkgConfig::z3 OPTIONS -O0)
target_include_directories(prover SYSTEM PRIVATE ${LLVM_HEADERS})
# The linter reads the target as one generated file, and looks for its settings above that.
configure_file(.clang-tidy .clang-tidy COPYONLY)
