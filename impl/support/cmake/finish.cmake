# Runs at the end of an installation.
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# What is installed must not lean on the checkout, even while that is still there.
file(GLOB manifests "${root}/share/plumbline/manifest/*.json")
foreach(manifest IN LISTS manifests)
  file(READ "${manifest}" json)
  string(JSON json REMOVE "${json}" source)
  file(WRITE "${manifest}" "${json}\n")
endforeach()

file(GLOB checks "${root}/libexec/plumbline/*")
if(checks AND CMAKE_INSTALL_DO_STRIP)
  # Coverage is measured only where the source is, so its maps can go too.
  execute_process(COMMAND strip --remove-section=__llvm_cov* ${checks} COMMAND_ERROR_IS_FATAL ANY)
endif()
