wsm5_test_program(pretend_bench LIBRARIES wsm5_bench_objects wsm5_timing wsm5_deriving pretend_gpu)
wsm5_test_program(pretend_tune LIBRARIES wsm5_tune_objects wsm5_timing pretend_gpu)
wsm5_test_program(test_workload SOURCES test_workload.c ${PROJECT_SOURCE_DIR}/run/bench/report.c
  LIBRARIES wsm5_timing pretend_gpu)
# There they find the bundled sets.
set_target_properties(pretend_bench pretend_tune test_workload PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/pretend)

wsm5_test(bench_workload COMMAND test_workload)

add_library(example_peer MODULE example_peer.c)
target_link_libraries(example_peer PRIVATE wsm5_headers wsm5_cpu_only)
set_target_properties(example_peer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

wsm5_test(bench_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh
  $<TARGET_FILE:pretend_bench> $<TARGET_FILE:example_peer>)
wsm5_test(bench_json COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/json.sh $<TARGET_FILE:pretend_bench>)
wsm5_test(bench_on_gpu COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/on_gpu.sh LABELS gpu)
