# What the components share. Internal headers are included by their path under impl/ or impl/support/.
plumbline_find_package(LANGUAGE_CLIENT nlohmann_json)
plumbline_find(LANGUAGE_CLIENT libuv libuv)
plumbline_find(PROMPTS libuv libuv)
plumbline_find_package(CLI CLI11)
plumbline_find_package(CLI fmt)

plumbline_library(plumbline_base HEADERS include SOURCES base/*.cpp OPTIONS ${core_speed} FUZZED)

plumbline_library(plumbline_os
  SOURCES os/batch.cpp os/command.cpp os/disk.cpp os/file.cpp os/folder.cpp os/interrupt.cpp
  os/lines.cpp os/lock.cpp os/privacy.cpp os/write.cpp
  INCLUDES . .. USES plumbline_base OPTIONS ${host_speed})
if(libuv_FOUND)
  plumbline_library(plumbline_process SOURCES os/process.cpp USES plumbline_os PkgConfig::libuv)
endif()

if(NOT nlohmann_json_FOUND)
  return()
endif()
# It is only headers, and none of ours shows it, so a host of the installed libraries needs none.
plumbline_library(plumbline_json SOURCES json/*.cpp INCLUDES . ..
  USES plumbline_base $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OPTIONS ${host_speed})
plumbline_library(plumbline_wire SOURCES wire/*.cpp USES plumbline_json plumbline_os
  OPTIONS -DPLUMBLINE_VERSION="${PROJECT_VERSION}" ${tool_speed} REUSABLE)
if(CLI11_FOUND AND fmt_FOUND)
  plumbline_library(plumbline_console SOURCES console/*.cpp USES plumbline_json CLI11::CLI11 fmt::fmt
    OPTIONS -DPLUMBLINE_VERSION="${PROJECT_VERSION}" ${tool_speed} REUSABLE)
endif()
