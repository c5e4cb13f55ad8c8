option(WSM5_FUZZ "Build the libFuzzer targets; needs clang" OFF)
if(NOT WSM5_FUZZ)
  return()
endif()
if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "WSM5_FUZZ needs -DCMAKE_C_COMPILER=clang.")
endif()

add_custom_target(fuzzers)

# Compiles the parser's sources again, so that the fuzzer sees their branches. A test runs a fixed
# number of inputs from a fixed seed, in a corpus of its own.
function(wsm5_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" RUNS "SOURCES;LIBRARIES")
  if(NOT arg_RUNS)
    set(arg_RUNS 30000)
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  wsm5_test_program(fuzz_${name} SOURCES ${name}.c ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} wsm5_base)
  set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz_${name} PRIVATE ${flags} -g)
  target_link_options(fuzz_${name} PRIVATE ${flags})
  add_dependencies(fuzzers fuzz_${name})

  wsm5_test(fuzz.${name} LABELS fuzz COMMAND fuzz_${name} -seed=1 -runs=${arg_RUNS} -timeout=20
    -malloc_limit_mb=256 corpus ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/work/fuzz.${name}/corpus)
endfunction()

wsm5_fuzzer(snapshot SOURCES
  src/io/dataset.c src/io/large_memory.c src/io/output_file.c src/io/records.c
  src/io/snapshot.c src/io/snapshot_forms.c src/io/snapshot_layout.c)
wsm5_fuzzer(benchmark_line SOURCES run/driver/benchmark_line.c src/base/text_lines.c)
wsm5_fuzzer(tuning_file SOURCES src/device/tuning_file.c src/base/text_lines.c LIBRARIES wsm5_cpu_only)
# Each run reads a file, into a buffer that the sanitizer takes milliseconds to prepare.
wsm5_fuzzer(suite_list RUNS 3000 SOURCES run/suite/suite_list.c src/base/text_lines.c LIBRARIES wsm5_compare wsm5_cpu_only)
