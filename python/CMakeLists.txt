# The Python package. With PYTHONPATH=build/python it works straight from the build folder.
set(package ${CMAKE_CURRENT_BINARY_DIR}/wsm5)

add_library(wsm5_python MODULE bridge/compare.c bridge/explain.c bridge/fields.c bridge/files.c bridge/run.c)
target_link_libraries(wsm5_python PRIVATE
  -Wl,--whole-archive wsm5_deriving wsm5_static -Wl,--no-whole-archive wsm5_explaining)
if(WSM5_HAVE_JAX)
  target_sources(wsm5_python PRIVATE bridge/xla.c)
  target_include_directories(wsm5_python SYSTEM PRIVATE ${WSM5_XLA_HEADERS})
endif()
wsm5_export_only_public_symbols(wsm5_python)
set_target_properties(wsm5_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "")
install(TARGETS wsm5_python DESTINATION wsm5 COMPONENT python EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS wsm5/*.py)
foreach(module ${modules})
  configure_file(${module} ${package}/ COPYONLY)
endforeach()
