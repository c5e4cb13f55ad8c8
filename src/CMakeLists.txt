add_library(wsm5_headers INTERFACE)
target_include_directories(wsm5_headers INTERFACE include . ${PROJECT_SOURCE_DIR})

add_library(wsm5_base_objects OBJECT base/error.c base/fields.c base/names.c)
target_link_libraries(wsm5_base_objects PUBLIC wsm5_headers)

# For the code that reads and compares files, which needs no physics.
add_library(wsm5_base STATIC $<TARGET_OBJECTS:wsm5_base_objects>)
target_link_libraries(wsm5_base PUBLIC wsm5_headers m)
