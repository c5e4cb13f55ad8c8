# Names no library of the physics: each user links its own.
add_library(wsm5_explaining STATIC
  batch.c causes.c explain.c fit.c from_files.c layout.c lists.c regression.c resemblance.c rounding.c
  sentences.c subject.c survey.c)
target_link_libraries(wsm5_explaining PUBLIC wsm5_compare)

add_executable(wsm5_explain main.c report.c)
target_link_libraries(wsm5_explain PRIVATE wsm5_explaining wsm5_report wsm5_cpu_only)
