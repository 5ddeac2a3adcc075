include(${PROJECT_SOURCE_DIR}/impl/packages.cmake)
plumbline_find_packages("${PLUMBLINE_PACKAGES}")

plumbline_core(language)

plumbline_part(LANGUAGE_CLIENT "The client for language servers"
  nlohmann_json_FOUND nlohmann-json3-dev libuv_FOUND "libuv1-dev with pkg-config")
if(with_LANGUAGE_CLIENT)
  plumbline_library(plumbline_language_client HEADERS include SOURCES host/*.cpp
    USES plumbline_language PRIVATE plumbline_json plumbline_process OPTIONS ${host_speed} FUZZED)
endif()

plumbline_component(language
  REFERENCE Language
  HOSTS plumbline_language_client plumbline_process
  READS tests/language/servers
  SLOW Peer.RustAnalyzer Peer.Gopls
  UNTIMED Counts.)

if(has_packages AND PROJECT_IS_TOP_LEVEL)
  set(peers "${PLUMBLINE_STAGE}/share/plumbline/peers")
  configure_file(tests/language/optimised/text_document.cjs "${peers}/text_document.cjs" COPYONLY)
  file(COPY "${package_vscode-languageserver-textdocument}/" DESTINATION "${peers}/textdocument")
endif()
