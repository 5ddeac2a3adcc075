plumbline_find(lua lua5.4)
plumbline_find(utf8proc libutf8proc)

# Listings are a host, but have always been part of plumbline::flow.
plumbline_core(flow SOURCES host/lexer.cpp host/listing.cpp)
# Optimising the fast engine's hundreds of sanitized handlers would double the time to compile them.
plumbline_library(plumbline_flow_host_fast SOURCES host/builtin_run_fast.cpp INCLUDES ..
  USES plumbline_flow GUIDES)
plumbline_library(plumbline_flow_host SOURCES host/builtin_run.cpp USES plumbline_flow_host_fast
  OPTIONS ${guided_speed} GUIDES)

# Only the command line uses it, to warn of names that look alike.
set(unicode "")
if(utf8proc_FOUND)
  set(unicode PkgConfig::utf8proc)
  list(APPEND cli_definitions PLUMBLINE_HAS_UTF8PROC)
endif()

plumbline_component(flow
  DEBIAN liblua5.4-dev libutf8proc-dev lua5.4 luajit valgrind
  HOSTS ${unicode}
  WIRE_USES plumbline_flow_host
  HELD_AS_CORE host
  BENCH_NEEDS lua_FOUND liblua5.4-dev
  BENCH_USES PkgConfig::lua
  UNTIMED Engine.Instructions
  COUNTED core/span.cpp
  _ZN9plumbline4flow15condition_startESt4spanIKNS0_4CallELm18446744073709551615EEmRKNS0_10VocabularyE)
