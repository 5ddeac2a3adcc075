# The `plumbline` program: main.cpp, and each component's cli/.

set(sources main.cpp)
set(uses plumbline_console)
set(each "")
foreach(name IN LISTS components)
  list(APPEND sources ${name}/cli/*.cpp)
  list(APPEND uses plumbline_${name}_reference ${${name}_HOSTS})
  string(APPEND each " X(${name})")
endforeach()
plumbline_program(plumbline ${programs_folder} SOURCES ${sources} USES ${uses})
file(CONFIGURE OUTPUT generated/components.h
  CONTENT "#define PLUMBLINE_EACH_COMPONENT(X)@each@\n" @ONLY)
target_include_directories(plumbline PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(plumbline PRIVATE ${cli_definitions})
