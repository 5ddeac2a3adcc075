# The `plumbline` program: main.cpp, and each component's cli/. Each of those is a library, so that a
# check can depend on the commands that it runs and on no others.

foreach(name IN LISTS components)
  plumbline_library(plumbline_${name}_cli SOURCES ${name}/cli/*.cpp
    USES plumbline_console ${${name}_HOSTS} OPTIONS ${tool_speed})
endforeach()
target_link_libraries(plumbline_flow_cli PRIVATE PkgConfig::utf8proc)
target_link_libraries(plumbline_durable_cli PUBLIC plumbline_flow_cli)
if(with_PROMPTS)
  target_compile_definitions(plumbline_playground_cli PRIVATE PLUMBLINE_HAS_PROMPTS)
else()
  set_target_properties(plumbline_playground_cli PROPERTIES SOURCES impl/playground/cli/commands.cpp)
endif()

list(TRANSFORM components REPLACE ".+" "plumbline_\\0_cli" OUTPUT_VARIABLE commands)
plumbline_program(plumbline ${programs_folder} SOURCES main.cpp USES ${commands})
