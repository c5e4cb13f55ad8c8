add_library(wsm5_derivative_checks OBJECT checks.c main.c sample.c verdicts.c ../suite/suite_list.c)
target_link_libraries(wsm5_derivative_checks PUBLIC wsm5_run wsm5_compare wsm5_deriving)

add_executable(wsm5_runit_derivatives)
target_link_libraries(wsm5_runit_derivatives PRIVATE wsm5_derivative_checks wsm5_deriving wsm5_static)
