# What `make install` and pip install. The tree can be moved: nothing in it names its own place.
include(CMakePackageConfigHelpers)

# pip puts these into bin/ and share/ of the environment, so the programs find their data as ever.
if(SKBUILD_DATA_DIR)
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
  set(CMAKE_INSTALL_DATADIR ${SKBUILD_DATA_DIR}/share)
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/wsm5)
endif()

foreach(program wsm5_driver_vanilla wsm5_driver_chocolate wsm5_driver_mpi wsm5_convert compare_snaps
    match wsm5_explain wsm5_runit wsm5_runit_derivatives wsm5_bench wsm5_tune)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()
set(share ${CMAKE_INSTALL_DATADIR}/wsm5)
install(DIRECTORY ${WSM5_DATA_DIR}/ DESTINATION ${share}
  REGEX "/(files|mpas|CMakeFiles|Makefile|[^/]*\\.cmake|[^/]*\\.unpacked)$" EXCLUDE)
install(FILES data/README.md DESTINATION ${share})
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC OPTIONAL)

if(SKBUILD_DATA_DIR) # a wheel has no libraries to link against
  return()
endif()

set_target_properties(wsm5_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
wsm5_export_only_public_symbols(wsm5_shared)

# The static library is installed as one object whose only global symbols are the public ones, so
# that none of ours can clash with a host model's. It has no section groups, which a linker would
# drop for the host's of the same name.
set(public_archive ${PROJECT_BINARY_DIR}/public/libwsm5.a)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/public)
add_custom_command(OUTPUT ${public_archive}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:wsm5_static> -o wsm5.o
  COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --localize-hidden
          --wildcard --keep-global-symbol=wsm5_* wsm5.o
  COMMAND ${CMAKE_AR} rcs libwsm5.a wsm5.o
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/public
  DEPENDS wsm5_static
  COMMENT "Hiding the private symbols of libwsm5.a"
  VERBATIM)
add_custom_target(wsm5_public_archive ALL DEPENDS ${public_archive})
install(FILES ${public_archive} TYPE LIB)

install(TARGETS wsm5_shared wsm5_wrf wsm5_derivatives)
install(FILES src/include/wsm5.h src/include/wsm5_peer.h derivatives/include/wsm5_derivatives.h TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/fortran/wsm5_api.f90 fortran/wsm5_derivatives.f90 DESTINATION ${share})

# A model takes each module as one file, so what they share is written into them.
file(GLOB modules RELATIVE ${PROJECT_SOURCE_DIR}/fortran fortran/module_*.F fortran/physics_mmm/*)
foreach(module ${modules})
  file(READ fortran/${module} text)
  foreach(part set_up step)
    file(READ fortran/wrf/${part}.inc shared)
    string(REGEX REPLACE "#include \"[./]*wrf/${part}.inc\"" "${shared}" text "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fortran/${module} fortran/wrf/${part}.inc)
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/for_models/${module} "${text}")
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/for_models/ DESTINATION ${share})
if(WSM5_HAVE_FORTRAN)
  install(TARGETS wsm5_fortran)
  install(FILES ${PROJECT_BINARY_DIR}/modules/wsm5_api.mod ${PROJECT_BINARY_DIR}/modules/wsm5_derivatives.mod TYPE INCLUDE)
endif()

# What a program needs on its link line after libwsm5.a.
set(static_needs "")
if(WSM5_HAVE_CUDA)
  set(runtime cudart_static)
  if(WSM5_SIMULATOR)
    set(runtime cudart)
  endif()
  list(APPEND static_needs -L${CUDAToolkit_LIBRARY_DIR} -l${runtime} -lstdc++ -ldl -lrt)
endif()
if(WSM5_HAVE_OPENCL AND NOT WSM5_HAVE_CUDA)
  list(APPEND static_needs -ldl)
endif()
if(WSM5_HAVE_OPENMP)
  list(APPEND static_needs ${OpenMP_C_FLAGS})
endif()
list(APPEND static_needs -lpthread -lm)
list(JOIN static_needs " " static_needs_line)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wsm5)
configure_package_config_file(cmake/wsm5Config.cmake.in wsm5Config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(wsm5ConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wsm5Config.cmake ${PROJECT_BINARY_DIR}/wsm5ConfigVersion.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(wsm5_install_pkg_config name libs private_libs)
  configure_file(cmake/wsm5.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
wsm5_install_pkg_config(wsm5 "-lwsm5" "${static_needs_line}")
wsm5_install_pkg_config(wsm5-static "-l:libwsm5.a ${static_needs_line}" "")
wsm5_install_pkg_config(wsm5_derivatives "-lwsm5_derivatives -lwsm5" "")
# WRF's programs are run from anywhere, often by a batch system, so they are told where it lies.
wsm5_install_pkg_config(wsm5_wrf [[-Wl,-rpath,${libdir} -lwsm5_wrf]] "")
