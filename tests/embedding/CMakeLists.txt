# A host's project. It uses Plumbline as an outsider would, with none of its other libraries.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

add_subdirectory(../.. plumbline EXCLUDE_FROM_ALL)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE plumbline::flow)
target_compile_options(host PRIVATE -Wall -Wextra -Werror)
