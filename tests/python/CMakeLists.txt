set(python env PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1
    PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 WSM5_WRF=$<TARGET_FILE:wsm5_wrf> WSM5_HOST_CLOCK=$<TARGET_FILE:host_clock>)
add_library(host_clock MODULE host_clock.c)
target_link_libraries(host_clock PRIVATE wsm5_headers)
if(WSM5_SANITIZE) # Python itself is not built with the sanitizer, and never frees everything
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND python LD_PRELOAD=${asan}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0)
endif()
list(APPEND python ${WSM5_PYTHON_EXECUTABLE})

function(wsm5_python_test name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;LABELS")
  set(command ${python} -m pytest -q -rs -p no:cacheprovider --basetemp=scratch
      ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${arg_OPTIONS})
  if(NOT WSM5_HAVE_PYTHON)
    set(command sh -c "echo 'skipped: no Python with NumPy and pytest' && exit 77")
  endif()
  wsm5_test(python_${name} COMMAND ${command} LABELS python ${arg_LABELS})
endfunction()

foreach(topic step refusals files frameworks released compare graupel rates explain wrfout xarray
    verdicts allowance yardsticks overwriting explain_files as_typed written_netcdf describe mirrors
    study mpas model_rates tutorial)
  wsm5_python_test(${topic} test_${topic}.py)
endforeach()
wsm5_python_test(released_manual test_released_manual.py)
wsm5_python_test(opencl test_opencl.py LABELS opencl)
wsm5_python_test(model_rates_opencl test_model_rates.py OPTIONS -k back_ends LABELS opencl)
wsm5_python_test(model_rates_cuda test_model_rates.py OPTIONS -k back_ends LABELS gpu)
foreach(backend opencl cuda)
  set_property(TEST python_model_rates_${backend} APPEND PROPERTY ENVIRONMENT WSM5_OTHER_BACKEND=${backend})
endforeach()
if(WSM5_HAVE_OPENCL)
  set_property(TEST python_opencl python_model_rates_opencl PROPERTY FIXTURES_REQUIRED opencl_kernels)
endif()
wsm5_python_test(pinning test_pinning.py LABELS gpu)
foreach(framework cupy torch)
  wsm5_python_test(${framework} test_gpu.py OPTIONS -k ${framework} LABELS gpu)
endforeach()
