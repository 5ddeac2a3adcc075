plumbline_find_package(CHECKPOINT Boost CONFIG COMPONENTS serialization)
plumbline_find(CHECKPOINT xxhash libxxhash)

plumbline_part(CHECKPOINT "The checkpoint core" Boost_FOUND libboost-serialization-dev
  xxhash_FOUND "libxxhash-dev with pkg-config")
if(with_CHECKPOINT)
  plumbline_core(checkpoint PRIVATE Boost::serialization PkgConfig::xxhash)
endif()

plumbline_part(STORE "The store of runs" with_CHECKPOINT PLUMBLINE_CHECKPOINT
  SQLite3_FOUND libsqlite3-dev)
if(with_STORE)
  plumbline_library(plumbline_store HEADERS include SOURCES host/*.cpp
    USES plumbline_checkpoint PRIVATE plumbline_database FUZZED)
endif()

plumbline_component(checkpoint
  REFERENCE Checkpoint
  HOSTS plumbline_store
  ORACLE_USES PkgConfig::xxhash
  BENCH_USES Boost::serialization
  READS tests/checkpoint/core/*.h)
