add_library(wsm5_compare STATIC compare.c rule.c wording.c)
target_link_libraries(wsm5_compare PUBLIC wsm5_base)
