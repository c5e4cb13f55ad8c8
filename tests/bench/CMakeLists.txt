# The programs over a pretend GPU. Its own block_choice.c does not see the make variables.
add_library(pretend_gpu OBJECT pretend_gpu.c ${PROJECT_SOURCE_DIR}/cuda/block_choice.c)
target_link_libraries(pretend_gpu PUBLIC wsm5_timing wsm5_cpu_only)
foreach(function create destroy describe step)
  target_link_options(pretend_gpu INTERFACE LINKER:--wrap=wsm5_${function})
endforeach()
set(over_pretend_gpu pretend_gpu tuning_archive)

wsm5_test_program(pretend_bench LIBRARIES wsm5_bench_objects ${over_pretend_gpu})
wsm5_test_program(pretend_tune LIBRARIES wsm5_tune_objects ${over_pretend_gpu})
# There they find the bundled sets.
set_target_properties(pretend_bench pretend_tune PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/pretend)

wsm5_test_program(test_workload SOURCES test_workload.c ${PROJECT_SOURCE_DIR}/run/bench/report.c
  LIBRARIES ${over_pretend_gpu})
wsm5_test(bench_workload COMMAND test_workload)

add_library(example_peer MODULE example_peer.c)
target_link_libraries(example_peer PRIVATE wsm5_headers wsm5_cpu_only)
set_target_properties(example_peer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

wsm5_test(bench_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh
  $<TARGET_FILE:pretend_bench> $<TARGET_FILE:example_peer>)
wsm5_test(bench_json COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/json.sh $<TARGET_FILE:pretend_bench>)
wsm5_test(bench_on_gpu COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/on_gpu.sh LABELS gpu)
