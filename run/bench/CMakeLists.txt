add_library(wsm5_bench_objects OBJECT lineup.c main.c method_derivatives.c report.c report_json.c targets.c)
target_link_libraries(wsm5_bench_objects PUBLIC wsm5_timing wsm5_deriving)

add_executable(wsm5_bench)
target_link_libraries(wsm5_bench PRIVATE wsm5_bench_objects wsm5_timing wsm5_deriving wsm5_static)

add_custom_target(bench
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make_bench $<TARGET_FILE:wsm5_bench>
          ${PROJECT_BINARY_DIR}/bench.json
  DEPENDS wsm5_bench
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)
