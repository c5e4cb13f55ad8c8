wsm5_test(suite_bundled
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/bundled.sh $<BOOL:${WSM5_HAVE_PNG}>)
wsm5_test(suite_bundled_on_gpu COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/on_gpu.sh LABELS gpu)
foreach(name lists failures)
  wsm5_test(suite_${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:alter_snapshot>)
endforeach()
