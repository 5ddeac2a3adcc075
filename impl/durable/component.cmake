plumbline_part(DURABLE "Durable flows" with_STORE PLUMBLINE_STORE)
if(with_DURABLE)
  plumbline_library(plumbline_durable_host SOURCES host/*.cpp
    USES plumbline_flow_host plumbline_store plumbline_database PkgConfig::xxhash FUZZED)
endif()

plumbline_component(durable
  HOSTS plumbline_durable_host plumbline_checkpoint_reference
  ORACLE_USES oracles_checkpoint
  READS spec/examples/checkpoint tests/checkpoint/*.h tests/checkpoint/core/*.h
  tests/checkpoint/optimised/*.h
  HELD_AS_HOST impl/store impl/support/os/lock.cpp impl/support/os/write.cpp
  CHECKED_WITH checkpoint cli
  UNTIMED Resume. Step.Every Step.Syncs)
