# The SQLite file in which checkpoint, playground and durable keep what they know.
plumbline_find_package(STORE SQLite3)
if(SQLite3_FOUND)
  plumbline_library(plumbline_database SOURCES *.cpp USES plumbline_os PRIVATE SQLite::SQLite3 FUZZED)
endif()
