# What `cmake --install` installs, and the packages that CPack makes of it.
include(CMakePackageConfigHelpers)

# Each set of libraries has its own file, so that a host loads only those whose needs it has.
function(plumbline_install set)
  if(NOT TARGET plumbline_${set})
    return()
  endif()
  foreach(name ${set} ${ARGN})
    install(TARGETS plumbline_${name} EXPORT ${set} DESTINATION lib INCLUDES DESTINATION include)
    get_target_property(headers plumbline_${name} HEADERS)
    if(headers)
      install(DIRECTORY ${headers}/ DESTINATION include REGEX "/flow/internal$" EXCLUDE)
    endif()
  endforeach()
  install(EXPORT ${set} NAMESPACE plumbline:: DESTINATION lib/cmake/plumbline)
endfunction()

foreach(set base ${components})
  if(NOT set STREQUAL durable)  # It has no public header.
    plumbline_install(${set})
  endif()
endforeach()
plumbline_install(store database)
plumbline_install(language_client json process)
if(with_STORE OR with_LANGUAGE_CLIENT)
  plumbline_install(os)
endif()
# The engines are templates. In the source, these names only lead to them.
install(FILES impl/flow/core/plain_engine.h impl/flow/core/rules.h impl/flow/fast/fast_engine.h
  DESTINATION include/plumbline/flow/internal)

# A release never breaks a program that was written against an earlier one.
write_basic_package_version_file(plumbline-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES impl/support/cmake/plumbline-config.cmake
  ${PROJECT_BINARY_DIR}/plumbline-config-version.cmake DESTINATION lib/cmake/plumbline)
install(FILES README.md DESTINATION share/doc/plumbline)

if(with_CLI)
  install(TARGETS plumbline DESTINATION bin)
  # These are headers or static libraries, so the programs and the checks hold their code.
  foreach(name libboost-serialization-dev libclang-rt-19-dev libcli11-dev libfmt-dev libgtest-dev
      librapidcheck-dev nlohmann-json3-dev)
    list(APPEND licences ${name} /usr/share/doc/${name}/copyright)
  endforeach()
  while(licences)
    list(POP_FRONT licences name notice)
    file(REAL_PATH "${notice}" notice)
    install(FILES "${notice}" DESTINATION share/doc/plumbline/licences RENAME ${name}.txt OPTIONAL)
  endwhile()
endif()
if(NOT with_CHECKER)
  return()
endif()
install(TARGETS plumbcheck DESTINATION bin)
# Both presets build into the stage, so it has the sanitized checks as well as the benchmarks.
# Proofs need the source, so they stay out.
install(DIRECTORY ${PLUMBLINE_STAGE}/libexec ${PLUMBLINE_STAGE}/share DESTINATION .
  USE_SOURCE_PERMISSIONS OPTIONAL PATTERN *_proofs EXCLUDE)
install(SCRIPT impl/support/cmake/finish.cmake)

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PLUMBLINE_STAGE})
set(CPACK_PACKAGE_CONTACT "The Plumbline project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Five small contracts for agent runtimes and editor tools")
set(CPACK_PACKAGE_DESCRIPTION "A C++ reference implementation, its command line, and its checks.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the checks start, and what a host needs to link the components that use other libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "bzip2, clangd, gcc, git, libclang-rt-19-dev, lua5.4, luajit, nodejs, patch, python3-jsonschema, \
python3-pylsp, spin, time, unicode-data, valgrind")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-serialization-dev, libsqlite3-dev, \
libutf8proc-dev, libuv1-dev, libxxhash-dev, pkg-config")
include(CPack)
