# Runs as a package is made. The .tar.xz cannot ask for Debian's shared libraries, whose names change
# with each release, so it holds them. Only those of C and C++ themselves are left to the system.
if(NOT CPACK_GENERATOR STREQUAL TXZ)
  return()
endif()
set(root "${CPACK_TEMPORARY_DIRECTORY}")
file(GLOB programs "${root}/bin/*" "${root}/libexec/plumbline/*")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+))\\.so")
file(MAKE_DIRECTORY "${root}/lib/plumbline")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} file)
  file(COPY_FILE ${file} "${root}/lib/plumbline/${name}")
  cmake_path(GET file FILENAME file)
  execute_process(COMMAND dpkg-query --search */${file} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" owner "${owner}")
  file(COPY_FILE /usr/share/doc/${owner}/copyright "${root}/share/doc/plumbline/licences/${owner}.txt")
endforeach()
