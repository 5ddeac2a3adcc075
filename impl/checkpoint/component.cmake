plumbline_needs(flow)
find_package(Boost CONFIG QUIET COMPONENTS serialization)
plumbline_find(xxhash libxxhash)

plumbline_part(CHECKPOINT "The checkpoint core" Boost_FOUND libboost-serialization-dev
  xxhash_FOUND "libxxhash-dev with pkg-config")
if(with_CHECKPOINT)
  plumbline_core(checkpoint HIDES Boost::serialization PkgConfig::xxhash)
endif()

include(${PROJECT_SOURCE_DIR}/impl/store/store.cmake)

plumbline_part(DURABLE "Durable flows" with_STORE PLUMBLINE_STORE)
if(with_DURABLE)
  plumbline_library(plumbline_checkpoint_host SOURCES host/*.cpp
    USES plumbline_flow_host plumbline_os plumbline_store PkgConfig::xxhash)
  list(APPEND cli_definitions PLUMBLINE_HAS_DURABLE)
endif()

plumbline_component(checkpoint
  DEBIAN libboost-serialization-dev libxxhash-dev strace time valgrind
  CLI_NEEDS with_DURABLE PLUMBLINE_DURABLE
  HOSTS plumbline_checkpoint_host
  HELD_AS_HOST impl/store impl/support/os/write.cpp
  ORACLE_USES PkgConfig::xxhash
  BENCH_USES Boost::serialization
  UNTIMED Resume. Step.Every Step.Syncs)
