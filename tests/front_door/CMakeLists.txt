if(WSM5_SANITIZE) # nothing of this build is run
  return()
endif()

wsm5_test(setup_script COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/setup.sh)
wsm5_test(make_goals COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/make_goals.sh)
wsm5_test(failing_nvcc COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/failing_nvcc.sh)
