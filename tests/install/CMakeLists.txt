if(WSM5_SANITIZE) # a user's program cannot link a sanitized library as it would the usual one
  return()
endif()

set(prefix ${PROJECT_BINARY_DIR}/tests/work/install/moved)
wsm5_test(install LABELS install
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

function(wsm5_installed_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGUMENTS;LABELS")
  wsm5_test(installed_${name} LABELS install ${arg_LABELS}
    COMMAND env CC=${CMAKE_C_COMPILER} bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${prefix}
            ${CMAKE_INSTALL_LIBDIR} ${arg_ARGUMENTS})
  set_tests_properties(installed_${name} PROPERTIES FIXTURES_REQUIRED installed)
endfunction()

wsm5_installed_test(libraries libraries.sh ARGUMENTS $<BOOL:${WSM5_SIMULATOR}>)
wsm5_installed_test(example example.sh ARGUMENTS cpu)
wsm5_installed_test(example_on_gpu example.sh ARGUMENTS cuda LABELS gpu)
wsm5_installed_test(fortran fortran.sh ARGUMENTS ${CMAKE_Fortran_COMPILER})
wsm5_installed_test(suite suite.sh)
wsm5_installed_test(python_examples python_examples.sh
  ARGUMENTS $<BOOL:${WSM5_HAVE_NETCDF}> ${PROJECT_BINARY_DIR}/python ${WSM5_PYTHON_EXECUTABLE})
wsm5_test(wrf_recipe LABELS install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/wrf_recipe.sh)
