add_library(wsm5_cli STATIC cli.c description.c help.c json.c options.c progress.c)
target_link_libraries(wsm5_cli PUBLIC wsm5_io)
