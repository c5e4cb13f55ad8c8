wsm5_test(broken_gpu_fails COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/broken_gpu_fails.sh)

wsm5_test_program(test_slabs SOURCES test_slabs.c LIBRARIES core_test_settings wsm5_static)
wsm5_test_program(pretend_slabs SOURCES test_slabs.c LIBRARIES core_test_settings pretend_gpu)
wsm5_test(slabs_pretend COMMAND pretend_slabs cuda short LABELS core)
wsm5_test_program(pretend_pinned SOURCES test_pinned.c LIBRARIES core_test_settings pretend_gpu)
wsm5_test(pinned_pretend COMMAND pretend_pinned cuda LABELS core)
wsm5_test_program(test_launch_plan SOURCES test_launch_plan.c LIBRARIES core_test_settings pretend_gpu)
wsm5_test(launch_plan COMMAND test_launch_plan LABELS core)

if(NOT WSM5_HAVE_CUDA)
  return()
endif()

foreach(subject device_arrays graphs host_arrays pinned)
  wsm5_test_program(test_${subject} SOURCES test_${subject}.c LIBRARIES core_test_settings wsm5_static)
  target_include_directories(test_${subject} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  wsm5_test(${subject} COMMAND test_${subject} cuda LABELS core gpu)
endforeach()
wsm5_test(device_arrays_far COMMAND test_device_arrays cuda far LABELS core gpu)
wsm5_test(short_of_gpu_memory COMMAND test_host_arrays cuda short LABELS core gpu)
set_tests_properties(short_of_gpu_memory PROPERTIES RUN_SERIAL ON)

if(NOT WSM5_SIMULATOR)
  add_library(mock_cuda SHARED mock_cuda.c)
  target_include_directories(mock_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(mock_cuda PRIVATE wsm5_headers)
  set_target_properties(mock_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 C_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mock)
  foreach(subject device_choice host_on_gpu)
    wsm5_test_program(test_${subject} SOURCES test_${subject}.c $<TARGET_OBJECTS:wsm5_wrf>
      LIBRARIES $<TARGET_FILE:wsm5_static> core_test_settings mock_cuda ${CMAKE_DL_LIBS})
    # The mock must come before a real driver in LD_LIBRARY_PATH.
    target_link_options(test_${subject} PRIVATE LINKER:--disable-new-dtags)
    add_dependencies(test_${subject} wsm5_static)
    wsm5_test(${subject} COMMAND test_${subject} LABELS core)
  endforeach()
  wsm5_test(host_on_gpu_checked COMMAND test_host_on_gpu checked LABELS core)
endif()

list(GET WSM5_GPU_ARCHITECTURES 0 oldest)
foreach(bits 32 64)
  set(program test_gpu_arithmetic_${bits})
  wsm5_test_program(${program} SOURCES test_arithmetic.cu LIBRARIES wsm5_cuda_settings wsm5_shared)
  set_target_properties(${program} PROPERTIES CUDA_ARCHITECTURES ${oldest})
  target_compile_definitions(${program} PRIVATE WSM5_REAL_BITS=${bits})
  wsm5_test(gpu_arithmetic_${bits} COMMAND ${program} LABELS core gpu)
endforeach()

wsm5_test_program(example_boxes SOURCES ${PROJECT_SOURCE_DIR}/examples/boxes.cu LIBRARIES wsm5_shared)
set_target_properties(example_boxes PROPERTIES CUDA_ARCHITECTURES ${oldest})
wsm5_test_program(example_step SOURCES ${PROJECT_SOURCE_DIR}/examples/step.c LIBRARIES wsm5_shared)
wsm5_test(example_boxes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/boxes.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  LABELS core gpu)

wsm5_test(simulator_build
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_simulator_build.sh ${CMAKE_CUDA_COMPILER} symbols LABELS core)
wsm5_test(simulator_build_runs
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_simulator_build.sh ${CMAKE_CUDA_COMPILER} run LABELS core gpu)
set_tests_properties(simulator_build PROPERTIES FIXTURES_SETUP simulator)
set_tests_properties(simulator_build_runs PROPERTIES FIXTURES_REQUIRED simulator)
