# A project of its own, which builds against an installed wsm5.
cmake_minimum_required(VERSION 3.20)
project(wsm5_example LANGUAGES C)

find_package(wsm5 1 REQUIRED)

add_executable(step step.c)
target_link_libraries(step PRIVATE wsm5::wsm5)

add_executable(step_static step.c)
target_link_libraries(step_static PRIVATE wsm5::static)
