/* What the parts of the OpenCL back end share. */
#pragma once

#include <pthread.h>

#include "device/driver.h"
#include "opencl/library.h"

enum { BUILD_OPTIONS_SIZE = 384 };

typedef struct built_program {
    const char *source;
    wsm5_precision precision;
    char options[BUILD_OPTIONS_SIZE];
    cl_program program;
    struct built_program *next;
} built_program;

/* One for each device, kept until the process ends, so that all contexts can share states. */
typedef struct opencl_device {
    cl_device_id id;
    int number;
    gpu_facts facts;
    bool takes_ptx;

    pthread_mutex_t lock; /* for what follows, until it is set */
    cl_context context;
    cl_command_queue default_queue;
    built_program *programs;
    _Atomic bool gives_our_bits[2];
} opencl_device;

/* Which of a scheme's kernels. */
typedef struct kernel_choice {
    wsm5_scheme scheme;
    wsm5_precision precision;
    kernel_kind kind;
    bool instrumented, diagnoses, spills;
} kernel_choice;

/* A kernel holds its arguments, so no two threads can share one. */
typedef struct own_kernel {
    kernel_choice choice;
    cl_kernel kernel;
    size_t most_threads;
    struct own_kernel *next;
} own_kernel;

struct gpu_handle {
    opencl_device *device;
    cl_command_queue queues[GPU_QUEUES];
    own_kernel *kernels;
    cl_mem coefficients;
    double sent[COEFFICIENT_ROOM]; /* what those hold */
    size_t coefficient_bytes;
    size_t local_bytes; /* that a block may have */
};

static inline cl_command_queue queue_of(const gpu_handle *handle, void *queue)
{
    return queue ? queue : handle->device->default_queue;
}

/* devices.c. An answer that the device does not have is 0, or empty. */
wsm5_status wsm5_cl_count(device_tally *count, wsm5_error *error);
opencl_device *wsm5_cl_device(int number);
void wsm5_cl_ask(const opencl_device *device, cl_device_info what, size_t size, void *answer);
#define CL_ASK(device, what, variable) wsm5_cl_ask(device, what, sizeof(variable), &(variable))
bool wsm5_cl_has_extension(const opencl_device *device, const char *name);

/* programs.c. Each source is built once for its options, to which the precision's are added. */
wsm5_status wsm5_cl_make_kernel(opencl_device *device, const char *source, wsm5_precision precision,
                                const char *options, cl_kernel *kernel, wsm5_error *error);

/* bits_check.c. Refuses a device that would not give the CPU's bits. */
wsm5_status wsm5_cl_check_bits(opencl_device *device, wsm5_precision precision, wsm5_error *error);

/* launch.c */
wsm5_status wsm5_cl_load_kernels(gpu_handle *handle, wsm5_scheme scheme, wsm5_precision precision,
                                 block_limits *limits, wsm5_error *error);
wsm5_status wsm5_cl_launch(gpu_handle *handle, const gpu_launch *launch, wsm5_error *error);
void wsm5_cl_release_kernels(gpu_handle *handle);

/* memory.c */
wsm5_status wsm5_cl_allocate(gpu_handle *handle, bool on_device, size_t bytes, memory_place *place,
                             wsm5_error *error);
void wsm5_cl_release(gpu_handle *handle, memory_place place);
wsm5_status wsm5_cl_locate(gpu_handle *handle, memory_place array, memory_kind *kind, int *number,
                           wsm5_error *error);
wsm5_status wsm5_cl_copy(gpu_handle *handle, void *queue, const gpu_copy *copy, wsm5_error *error);

/* clock.c. The first gives a command on this queue the place for its event, or NULL. */
cl_event *wsm5_cl_timed_event(cl_command_queue queue);
wsm5_status wsm5_cl_clock(gpu_handle *handle, void *queue, bool pause, double *seconds,
                          wsm5_error *error);
