# What reads a ledger and reports on it. It is fuzzed, so it is always sanitized with the tests.
plumbline_library(plumbcheck_ledger
  SOURCES ledger/digest.cpp ledger/ledger.cpp ledger/requirements.cpp report/*.cpp READS commands.h
  INCLUDES .. USES plumbline_console plumbline_os OpenSSL::Crypto OPTIONS ${tool_speed} GUIDES)

plumbline_library(plumbcheck_commands
  SOURCES ledger/diff.cpp ledger/installation.cpp ledger/machine.cpp ledger/merge.cpp
  ledger/new_run.cpp ledger/review.cpp ledger/staleness.cpp conform/*.cpp run/*.cpp strength/*.cpp
  USES plumbcheck_ledger oracles_registry plumbline_process OPTIONS ${tool_speed} ONCE)

plumbline_program(plumbcheck ${programs_folder} SOURCES main.cpp USES plumbcheck_commands ONCE)
