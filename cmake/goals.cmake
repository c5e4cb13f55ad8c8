# The targets that the Makefile's goals stand for.

function(wsm5_goal name)
  add_custom_target(${name})
  add_dependencies(${name} ${ARGN})
endfunction()

# Lists what a folder and those below it build by default.
function(wsm5_default_targets folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
    if(NOT excluded)
      list(APPEND ${result} ${target})
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder ${subfolders})
    wsm5_default_targets(${subfolder} ${result})
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# The tests are added later, so this is everything but them.
wsm5_default_targets(${PROJECT_SOURCE_DIR} WSM5_PRODUCT_TARGETS)
wsm5_goal(product ${WSM5_PRODUCT_TARGETS})

wsm5_goal(vanilla wsm5_driver_vanilla compare_snaps match wsm5_convert wsm5_explain)
wsm5_goal(suite-programs wsm5_driver_vanilla compare_snaps wsm5_runit)
wsm5_goal(derivative-programs wsm5_runit wsm5_runit_derivatives)
if(TARGET wsm5_driver_chocolate)
  wsm5_goal(chocolate wsm5_driver_chocolate compare_snaps match wsm5_convert wsm5_explain)
  add_dependencies(suite-programs wsm5_driver_chocolate)
endif()
