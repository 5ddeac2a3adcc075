# What reads a ledger and reports on it. It is fuzzed, so it is always sanitized with the tests.
plumbline_library(plumbcheck_ledger
  SOURCES ledger/citations.cpp ledger/digest.cpp ledger/ledger.cpp ledger/requirements.cpp
  report/*.cpp INCLUDES ..
  USES plumbline_console plumbline_os OpenSSL::Crypto PkgConfig::cmark OPTIONS ${tool_speed} GUIDES)

plumbline_library(plumbcheck_commands
  SOURCES ledger/diff.cpp ledger/installation.cpp ledger/machine.cpp ledger/merge.cpp
  ledger/new_run.cpp ledger/review.cpp ledger/staleness.cpp ledger/survey.cpp conform/*.cpp
  effects/*.cpp run/*.cpp strength/*.cpp READS commands.h
  USES plumbcheck_ledger oracles_registry plumbline_process OPTIONS ${tool_speed} ONCE)

plumbline_program(plumbcheck ${programs_folder} SOURCES main.cpp USES plumbcheck_commands ONCE)

# Both presets share a stage, and the plain one starts sooner.
if(is_plain OR NOT PLUMBLINE_STAGE STREQUAL "${PROJECT_SOURCE_DIR}/build")
  plumbline_program(plumbcheck-effect libexec/plumbline SOURCES effects/effect/main.cpp)
  target_link_options(plumbcheck-effect PRIVATE LINKER:--as-needed)
  add_dependencies(plumbcheck plumbcheck-effect)
endif()
