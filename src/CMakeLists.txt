add_library(wsm5_headers INTERFACE)
target_include_directories(wsm5_headers INTERFACE
  include . ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/lists)

include(schemes/schemes.cmake)
add_library(wsm5_base_objects OBJECT ${descriptors} schemes/levers.c schemes/schemes.c
  base/constants.c base/error.c base/fields.c base/files_read.c base/names.c base/text_lines.c)
target_link_libraries(wsm5_base_objects PUBLIC wsm5_headers)

# For the code that reads and compares files, which needs no kernels.
add_library(wsm5_base STATIC $<TARGET_OBJECTS:wsm5_base_objects>)
target_link_libraries(wsm5_base PUBLIC wsm5_headers m)

# Compiles a kernel's entry for each scheme, plain and instrumented. Adds to a list of objects, and sets `kernels`.
macro(wsm5_add_kernels machine source bits object_list)
  set(kernels "")
  foreach(steps scheme IN ZIP_LISTS kernel_steps kernel_schemes)
    set(kernel wsm5_${machine}_${steps}_${bits})
    add_library(${kernel} OBJECT ${source})
    target_link_libraries(${kernel} PRIVATE wsm5_headers)
    target_compile_definitions(${kernel} PRIVATE
      WSM5_REAL_BITS=${bits} WSM5_KERNEL=${kernel} WSM5_SCHEME_HEADER="schemes/${scheme}.h"
      $<$<NOT:$<STREQUAL:${steps},${scheme}>>:WSM5_INSTRUMENTED>)
    list(APPEND kernels ${kernel})
    list(APPEND ${object_list} $<TARGET_OBJECTS:${kernel}>)
  endforeach()
endmacro()

include(device/tuning.cmake)

set_property(SOURCE physics/coefficients.c PROPERTY COMPILE_DEFINITIONS WSM5_REAL_BITS=64)
add_library(wsm5_objects OBJECT physics/coefficients.c
  api/arguments.c api/check.c api/context.c api/device.c api/step.c base/float_mode.c base/guest.c
  cpu/clear_rates.c cpu/cpu.c cpu/instruction_sets.c cpu/leftovers.c
  device/block_limits.c device/gpu.c device/launch.c device/launch_plan.c device/slabs.c device/states.c
  device/tuning_file.c device/tuning_sources.c ${CMAKE_CURRENT_BINARY_DIR}/shipped_tuning.c)
set(needs m Threads::Threads)
if(WSM5_HAVE_OPENMP)
  list(APPEND needs OpenMP::OpenMP_C)
endif()
target_link_libraries(wsm5_objects PUBLIC wsm5_headers ${needs})
set(objects $<TARGET_OBJECTS:wsm5_base_objects> $<TARGET_OBJECTS:wsm5_objects>)

option(WSM5_VECTORS "Build the CPU's vector kernels, which take most of the time" ON)
set(instruction_sets scalar)
if(WSM5_VECTORS AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(PREPEND instruction_sets avx512 avx2)
elseif(WSM5_VECTORS AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(PREPEND instruction_sets neon)
endif()
if(WSM5_SUITE_ONLY OR WSM5_VECTORS MATCHES "^(native|widest)$") # only what this processor has
  file(STRINGS /proc/cpuinfo flags REGEX "^flags" LIMIT_COUNT 1)
  foreach(needed avx512dq avx2)
    if(NOT flags MATCHES " ${needed}")
      string(REPLACE dq "" isa ${needed})
      list(REMOVE_ITEM instruction_sets ${isa})
    endif()
  endforeach()
endif()
if(WSM5_SUITE_ONLY)
  list(GET instruction_sets 0 instruction_sets)
elseif(WSM5_VECTORS STREQUAL widest AND avx512 IN_LIST instruction_sets)
  list(REMOVE_ITEM instruction_sets avx2)
endif()
set(WSM5_INSTRUCTION_SETS ${instruction_sets} PARENT_SCOPE)
set(WSM5_avx2_FLAGS -mavx2 -mfma CACHE INTERNAL "")
set(WSM5_avx512_FLAGS -mavx512f -mavx512dq -mfma CACHE INTERNAL "")
foreach(isa ${instruction_sets})
  string(TOUPPER ${isa} ISA)
  set_property(SOURCE cpu/instruction_sets.c APPEND PROPERTY COMPILE_DEFINITIONS WSM5_HAVE_${ISA})
  foreach(bits 32 64)
    wsm5_add_kernels(${isa} cpu/kernel.c ${bits} objects)
    foreach(kernel ${kernels})
      # A stray double in single precision would round differently from the vector lanes.
      target_compile_options(${kernel} PRIVATE -DWSM5_LANES_${ISA} ${WSM5_${isa}_FLAGS} -Wdouble-promotion)
      if(WSM5_SANITIZE AND NOT isa STREQUAL scalar)
        # These triple the time to compile, and the scalar kernel has them on the same source.
        target_compile_options(${kernel} PRIVATE -fno-sanitize=null,alignment,pointer-overflow,object-size)
      endif()
    endforeach()
  endforeach()
endforeach()

# All but the list of back ends and the look-up of block sizes, for which tests have their own.
set(WSM5_COMMON_OBJECTS ${objects} PARENT_SCOPE)
list(APPEND objects $<TARGET_OBJECTS:wsm5_block_choice> api/backends.c)

# The whole interface without a GPU, so that the CPU's programs need not wait for its compiler.
add_library(wsm5_cpu_only STATIC ${objects})
target_link_libraries(wsm5_cpu_only PUBLIC wsm5_headers PRIVATE ${needs})

if(WSM5_HAVE_CUDA)
  add_subdirectory(${PROJECT_SOURCE_DIR}/cuda ${PROJECT_BINARY_DIR}/cuda)
endif()
if(WSM5_HAVE_OPENCL)
  add_subdirectory(${PROJECT_SOURCE_DIR}/opencl ${PROJECT_BINARY_DIR}/opencl)
endif()
add_library(wsm5_static STATIC ${objects} ${gpu_objects})
add_library(wsm5_shared SHARED ${objects} ${gpu_objects})
foreach(library wsm5_static wsm5_shared)
  # The runtime is linked by name, so CMake need add neither it nor the C++ library.
  set_target_properties(${library} PROPERTIES OUTPUT_NAME wsm5 LINKER_LANGUAGE C CUDA_RUNTIME_LIBRARY None)
  target_compile_definitions(${library} PRIVATE ${gpu_definitions})
  target_link_libraries(${library} PUBLIC wsm5_headers PRIVATE ${needs} ${gpu_needs})
endforeach()
