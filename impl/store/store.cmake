plumbline_part(STORE "The store of runs" with_CHECKPOINT PLUMBLINE_CHECKPOINT
  SQLite3_FOUND libsqlite3-dev)
if(with_STORE)
  plumbline_library(plumbline_store HEADERS include SOURCES *.cpp
    USES plumbline_checkpoint HIDES plumbline_os SQLite::SQLite3 PkgConfig::xxhash GUIDES)
endif()
