add_library(wsm5_cli STATIC cli.c description.c help.c json.c options.c progress.c water_budget.c)
target_link_libraries(wsm5_cli PUBLIC wsm5_io PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>)
wsm5_vectorise(water_budget.c)
