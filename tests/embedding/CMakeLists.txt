# A host's project. It uses Plumbline as an outsider would: from a git URL, installed, or as a folder.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(plumbline GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${AT_COMMIT})
  FetchContent_MakeAvailable(plumbline)
elseif(CMAKE_PREFIX_PATH)
  find_package(plumbline 0.1 REQUIRED COMPONENTS flow)
else()
  add_subdirectory(../.. plumbline EXCLUDE_FROM_ALL)
endif()

add_compile_options(-Wall -Wextra -Werror)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE plumbline::flow)

add_executable(others EXCLUDE_FROM_ALL others.cpp)
foreach(component checkpoint store lesson language language_client playground)
  target_link_libraries(others PRIVATE $<TARGET_NAME_IF_EXISTS:plumbline::${component}>)
endforeach()
