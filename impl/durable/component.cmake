if(with_CHECKPOINT)
  # It has no public header: the commands are its interface.
  plumbline_library(plumbline_durable SOURCES core/*.cpp INCLUDES ..
    USES plumbline_flow_host plumbline_checkpoint PkgConfig::xxhash OPTIONS ${core_speed} FUZZED)
endif()

plumbline_part(DURABLE "Durable flows" with_STORE PLUMBLINE_STORE)
if(with_DURABLE)
  plumbline_library(plumbline_durable_host SOURCES host/*.cpp
    USES plumbline_durable plumbline_store plumbline_database FUZZED)
endif()

plumbline_component(durable
  REFERENCE Durable
  HOSTS plumbline_durable_host
  TESTS_USE oracles_checkpoint
  READS spec/examples/checkpoint tests/checkpoint/*.h tests/checkpoint/core/*.h
  tests/checkpoint/optimised/*.h tests/durable/core/*.h tests/durable/gate spec/durable.pml
  HELD_AS_HOST impl/store impl/support/os/lock.cpp impl/support/os/privacy.cpp
  impl/support/os/write.cpp
  CHECKED_WITH checkpoint cli
  UNTIMED Resume. Step.Every Step.Syncs)
