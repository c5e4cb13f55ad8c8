add_library(wsm5_cli STATIC cli.c cli_help.c progress.c)
target_link_libraries(wsm5_cli PUBLIC wsm5_io)
