# Listings are a host, but are part of plumbline::flow.
plumbline_core(flow SOURCES host/lexer.cpp host/listing.cpp)
# Optimising the fast engine's hundreds of sanitized handlers would double the time to compile them.
plumbline_library(plumbline_flow_host_fast SOURCES host/builtin_run_fast.cpp INCLUDES ..
  USES plumbline_flow FUZZED)
plumbline_library(plumbline_flow_host SOURCES host/builtin_run.cpp host/commands_in_listing.cpp
  USES plumbline_flow_host_fast OPTIONS ${core_speed} FUZZED)

plumbline_component(flow
  REFERENCE FastFlow
  WIRE_USES plumbline_flow_host
  HELD_AS_CORE host
  BENCH_USES PkgConfig::lua
  UNTIMED Engine.Instructions
  COUNTED core/span.cpp
  _ZN9plumbline4flow15condition_startESt4spanIKNS0_4CallELm18446744073709551615EEmRKNS0_10VocabularyE)
