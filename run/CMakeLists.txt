add_library(wsm5_cli STATIC cli.c cli_help.c input.c progress.c)
target_link_libraries(wsm5_cli PUBLIC wsm5_io)

add_executable(wsm5_convert convert.c)
target_link_libraries(wsm5_convert PRIVATE wsm5_cli)

add_subdirectory(driver)
