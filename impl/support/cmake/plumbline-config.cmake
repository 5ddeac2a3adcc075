# find_package(plumbline [COMPONENTS flow store ...]) defines plumbline::NAME for each component
# that was installed, and whose own libraries are on this machine.
cmake_policy(VERSION 3.17...3.25)

# In a function, so that the host's variables stay as they were. The targets outlast it.
function(plumbline_find_libraries)
  get_cmake_property(cached_before CACHE_VARIABLES)
  list(FILTER cached_before INCLUDE REGEX "^[Bb]oost_")
  foreach(name IN LISTS cached_before)
    set(was_${name} "$CACHE{${name}}")
  endforeach()

  find_package(Boost CONFIG QUIET COMPONENTS serialization)
  foreach(package nlohmann_json PkgConfig SQLite3)
    find_package(${package} QUIET)
  endforeach()
  if(PkgConfig_FOUND)
    pkg_check_modules(libuv QUIET IMPORTED_TARGET libuv)
    pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
    pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
  endif()

  # Boost also writes to the cache, which would steer the host's own search for it.
  get_cmake_property(cached CACHE_VARIABLES)
  list(FILTER cached INCLUDE REGEX "^[Bb]oost_")
  foreach(name IN LISTS cached)
    if(name IN_LIST cached_before)
      set_property(CACHE ${name} PROPERTY VALUE "${was_${name}}")
    else()
      unset(${name} CACHE)
    endif()
  endforeach()
endfunction()
plumbline_find_libraries()

# The arguments after the name are the targets that it links.
function(plumbline_provide name)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      set(plumbline_${name}_LACKS "needs ${target}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cmake" OPTIONAL
    RESULT_VARIABLE plumbline_${name}_FOUND)
  set(plumbline_${name}_FOUND ${plumbline_${name}_FOUND} PARENT_SCOPE)
endfunction()

foreach(plumbline_name base os flow language)
  plumbline_provide(${plumbline_name})
endforeach()
plumbline_provide(checkpoint Boost::serialization PkgConfig::xxhash)
plumbline_provide(store plumbline::checkpoint SQLite::SQLite3)
plumbline_provide(lesson PkgConfig::utf8proc)
plumbline_provide(playground PkgConfig::utf8proc)
plumbline_provide(language_client nlohmann_json::nlohmann_json PkgConfig::libuv)

foreach(plumbline_name IN LISTS plumbline_FIND_COMPONENTS)
  if(plumbline_FIND_REQUIRED_${plumbline_name} AND NOT plumbline_${plumbline_name}_FOUND)
    if(NOT plumbline_${plumbline_name}_LACKS)
      set(plumbline_${plumbline_name}_LACKS "is not installed")
    endif()
    set(plumbline_FOUND FALSE)
    string(APPEND plumbline_NOT_FOUND_MESSAGE
      "plumbline::${plumbline_name} ${plumbline_${plumbline_name}_LACKS}. ")
  endif()
endforeach()
