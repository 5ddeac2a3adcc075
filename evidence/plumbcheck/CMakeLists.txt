# What reads a ledger is fuzzed, so it is always sanitized with the tests.
plumbline_library(plumbcheck_ledger SOURCES ledger/*.cpp report/*.cpp INCLUDES ..
  USES plumbline_console plumbline_os OpenSSL::Crypto PkgConfig::cmark OPTIONS ${tool_speed} ${host_speed} FUZZED)

# The one simulator of crashes, which our own tests use too.
plumbline_library(plumbcheck_crash SOURCES crash/*.cpp INCLUDES .. USES plumbline_process
  OPTIONS ${tool_speed} REUSABLE)

plumbline_library(plumbcheck_commands
  SOURCES check/*.cpp commands/*.cpp conform/*.cpp effects/*.cpp run/*.cpp strength/*.cpp
  USES plumbcheck_ledger plumbcheck_crash oracles_registry OPTIONS ${tool_speed} REUSABLE)

plumbline_program(plumbcheck ${programs_folder} SOURCES main.cpp USES plumbcheck_commands REUSABLE)
if(NOT PLUMBLINE_REUSE)
  target_compile_options(plumbcheck PRIVATE -O0)
endif()

# Both presets share a stage, and the plain ones start sooner.
if(is_plain OR NOT PLUMBLINE_STAGE STREQUAL "${PROJECT_SOURCE_DIR}/build")
  plumbline_program(plumbcheck-effect libexec/plumbline SOURCES effects/effect/main.cpp)
  plumbline_program(plumbcheck-keeper libexec/plumbline SOURCES crash/keeper/main.cpp)
  target_link_options(plumbcheck-effect PRIVATE LINKER:--as-needed)
  add_dependencies(plumbcheck plumbcheck-effect plumbcheck-keeper)
endif()
