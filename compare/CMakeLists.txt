# The rule, over states, files and folders.
add_library(wsm5_compare STATIC
  allowance.c bounds.c compare.c drift.c file_comparison.c file_json.c file_text.c folders.c measure.c
  omissions.c pairing.c places.c rule.c scan.c scope.c side.c table.c times.c wording.c)
target_link_libraries(wsm5_compare PUBLIC wsm5_io wsm5_cli)
wsm5_vectorise(scan.c)

add_library(wsm5_report STATIC
  report/chart.c report/colours.c report/field_pair.c report/graphs.c report/growth.c report/html.c
  report/maps.c report/raster.c report/report.c)
target_link_libraries(wsm5_report PUBLIC wsm5_compare)
if(WSM5_HAVE_PNG)
  target_sources(wsm5_report PRIVATE report/picture.c)
  target_link_libraries(wsm5_report PRIVATE PNG::PNG)
else()
  target_sources(wsm5_report PRIVATE report/picture_unavailable.c)
endif()

# The style sheet, as the bytes of a C array.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/style.css)
file(READ report/style.css style HEX)
string(REGEX REPLACE "(..)" "0x\\1," style ${style})
file(CONFIGURE OUTPUT style.inc CONTENT "${style}\n")
target_include_directories(wsm5_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(compare_snaps compare_snaps.c)
target_link_libraries(compare_snaps PRIVATE wsm5_report)

add_executable(match match.c)
target_link_libraries(match PRIVATE wsm5_cli m)
