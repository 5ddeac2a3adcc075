# Runs at the end of each build: stamps the manifest with the commit and with digests of the sources,
# and copies the data that checks read. tool/digest.cpp takes the same digests for `audit`.
cmake_minimum_required(VERSION 3.25)

function(digest_of inputs result)
  set(files "")
  string(JSON count LENGTH "${inputs}")
  foreach(after RANGE 1 ${count})
    math(EXPR index "${after} - 1")
    string(JSON input GET "${inputs}" ${index})
    if(IS_DIRECTORY "${source}/${input}")
      file(GLOB_RECURSE found RELATIVE "${source}" "${source}/${input}/*")
      # Editors leave hidden files and backups.
      list(FILTER found EXCLUDE REGEX "/\\.|~$")
      list(APPEND files ${found})
    elseif(EXISTS "${source}/${input}")
      list(APPEND files "${input}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES files)
  list(SORT files)
  set(lines "")
  foreach(file IN LISTS files)
    file(SHA256 "${source}/${file}" digest)
    string(APPEND lines "${digest}  ${file}\n")
  endforeach()
  string(SHA256 ${result} "${lines}")
  return(PROPAGATE ${result})
endfunction()

file(READ "${tree}/checks.json" checks)
string(JSON index LENGTH "${checks}")
while(index GREATER 0)
  math(EXPR index "${index} - 1")
  string(JSON inputs GET "${checks}" ${index} inputs)
  digest_of("${inputs}" digest)
  string(JSON checks SET "${checks}" ${index} digest "\"${digest}\"")
endwhile()

set(commit unknown)
set(dirty true)
if(EXISTS "${source}/.git")
  execute_process(COMMAND git rev-parse HEAD WORKING_DIRECTORY "${source}" ERROR_QUIET
    RESULT_VARIABLE status OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND git status --porcelain WORKING_DIRECTORY "${source}" ERROR_QUIET
    OUTPUT_VARIABLE changes)
  if(status STREQUAL 0)
    set(commit ${head})
    if(changes STREQUAL "")
      set(dirty false)
    endif()
  endif()
endif()

string(REGEX REPLACE "([\"\\])" "\\\\\\1" quoted_source "${source}")
cmake_path(GET tree FILENAME tree_name)
file(WRITE "${share}/manifest/${tree_name}.json" "{\"commit\": \"${commit}\", \"dirty\": ${dirty},
\"compiler\": \"${compiler}\", \"source\": \"${quoted_source}\", \"checks\": ${checks}}\n")

file(REMOVE_RECURSE "${share}/spec" "${share}/fuzz")
file(COPY "${source}/spec" "${source}/fuzz" DESTINATION "${share}"
  REGEX "\\.(cpp|h)$|CMakeLists\\.txt$" EXCLUDE)
