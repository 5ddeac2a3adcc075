# What comes from its makers' npm packages: tree-sitter, its grammars, and two peers.
#
# `cmake -Dinto=DIR -P packages.cmake` fetches them, as ./dev does. When included it fetches
# nothing, so that configuring never uses the network.
cmake_policy(VERSION 3.25)

# Debian 12's tree-sitter corrupts memory on a node with over 65,535 children.
set(plumbline_packages
  tree-sitter 0.25.1 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3
  tree-sitter-python 0.25.0 63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096
  tree-sitter-javascript 0.25.0 6214ce23d03aba525ba8edd6ca7caf365c969f2c2dbfc353e376ca54507ffb92
  tree-sitter-typescript 0.23.2 0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1
  fastest-levenshtein 1.0.16 650310ac51ee96ae0f900751d47b2846f038b80fd3380f35533605f3704c5b5f
  vscode-languageserver-textdocument 1.0.12
  9f1d28814d6ee81267f52f5bc8c920bb6a0a23eb6de48960345a0a25fbf3b0db)

# Sets `package_NAME` to each one's folder, and `has_packages` if all of them are there.
function(plumbline_find_packages folder)
  set(has_packages ON PARENT_SCOPE)
  while(plumbline_packages)
    list(POP_FRONT plumbline_packages name version digest)
    set(package_${name} "${folder}/${name}-${version}/package" PARENT_SCOPE)
    if(NOT EXISTS "${folder}/${name}-${version}")
      set(has_packages OFF PARENT_SCOPE)
    endif()
  endwhile()
endfunction()

while(CMAKE_SCRIPT_MODE_FILE AND plumbline_packages)
  list(POP_FRONT plumbline_packages name version digest)
  cmake_path(ABSOLUTE_PATH into)
  set(package "${into}/${name}-${version}")
  if(EXISTS "${package}")
    continue()
  endif()
  message(NOTICE "Fetching ${name} ${version}")
  file(MAKE_DIRECTORY "${into}")
  execute_process(COMMAND npm pack --loglevel=error --ignore-scripts ${name}@${version}
    WORKING_DIRECTORY "${into}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(SHA256 "${package}.tgz" found)
  if(NOT found STREQUAL digest)
    message(FATAL_ERROR "${package}.tgz has the SHA-256 ${found}, not the pinned ${digest}")
  endif()
  # Renamed last, so that an interrupted fetch is never taken for a whole one.
  file(ARCHIVE_EXTRACT INPUT "${package}.tgz" DESTINATION "${package}.draft" TOUCH)
  file(RENAME "${package}.draft" "${package}")
  file(REMOVE "${package}.tgz")
endwhile()
