# Its own block_choice.c takes the place of the one in this archive.
add_library(tuning_archive STATIC $<TARGET_OBJECTS:wsm5_tuning_objects>)
target_link_libraries(tuning_archive PUBLIC wsm5_base)
wsm5_test_program(test_look_up
  SOURCES test_look_up.c ${PROJECT_SOURCE_DIR}/cuda/block_choice.c
  LIBRARIES tuning_archive)
target_compile_definitions(test_look_up PRIVATE WSM5_XXX=24)
wsm5_test(tuning_look_up COMMAND test_look_up ${CMAKE_CURRENT_SOURCE_DIR}/stored_1.0.txt)

wsm5_test(tuning_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh
  $<TARGET_FILE:pretend_tune> $<TARGET_FILE:pretend_bench>)
wsm5_test(tuning_on_gpu COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/on_gpu.sh LABELS gpu)
