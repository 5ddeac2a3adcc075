# What the components share. Internal headers are included by their path under impl/ or impl/support/.

plumbline_library(plumbline_base HEADERS include SOURCES base/*.cpp OPTIONS ${guided_speed} GUIDES)

plumbline_library(plumbline_os
  SOURCES os/batch.cpp os/command.cpp os/disk.cpp os/file.cpp os/folder.cpp os/interrupt.cpp
  os/lines.cpp os/lock.cpp os/write.cpp
  INCLUDES . .. USES plumbline_base OPTIONS ${guided_speed})
if(libuv_FOUND)
  plumbline_library(plumbline_process SOURCES os/process.cpp USES plumbline_os PkgConfig::libuv)
endif()

if(NOT nlohmann_json_FOUND)
  return()
endif()
plumbline_library(plumbline_json SOURCES json/*.cpp INCLUDES . ..
  USES plumbline_base nlohmann_json::nlohmann_json)
plumbline_library(plumbline_wire SOURCES wire/*.cpp USES plumbline_json plumbline_os
  OPTIONS -DPLUMBLINE_VERSION="${PROJECT_VERSION}")
if(CLI11_FOUND AND fmt_FOUND)
  plumbline_library(plumbline_console SOURCES console/*.cpp USES plumbline_json CLI11::CLI11 fmt::fmt
    OPTIONS -DPLUMBLINE_VERSION="${PROJECT_VERSION}" ${tool_speed} ONCE)
endif()
