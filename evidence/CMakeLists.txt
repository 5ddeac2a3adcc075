file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(plumbline_evidence STATIC ${sources})
target_include_directories(plumbline_evidence PUBLIC .)
target_link_libraries(plumbline_evidence
  PUBLIC oracles_registry plumbline_console plumbline_process OpenSSL::Crypto)
plumbline_guide_fuzzers(tool/ledger.cpp)
if(NOT PLUMBLINE_SANITIZE)
  # `conform` is bound by its JSON. Optimising harder would add more to the build than it saves.
  target_compile_options(plumbline_evidence PRIVATE -O1)
endif()

add_executable(plumbcheck tool/main.cpp)
target_link_libraries(plumbcheck PRIVATE plumbline_evidence)
set_target_properties(plumbcheck PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLUMBLINE_STAGE}/${programs_folder}")
