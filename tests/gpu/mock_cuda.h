/* What a test sees of the mock of CUDA's runtime and driver, and how it makes them fail. */
#ifndef WSM5_TESTS_MOCK_CUDA_H
#define WSM5_TESTS_MOCK_CUDA_H

#include <stdbool.h>

enum { MOCK_DEVICES = 3, NO_DEVICE = -1 };

typedef struct mock_device {
    bool busy;    /* in another process's sole use */
    bool lost;    /* its context can no longer be made current */
    bool opened;  /* this process has a context on it */
    int launches; /* which do nothing else */
    int blocks;   /* of memory that it holds */
    int allocations, copies, waits;
    void *stream; /* of the latest launch */
} mock_device;

mock_device *mock_cuda_device(int number);
/* The device of this thread's context. Asking opens none. */
int mock_cuda_current(void);
/* Calls that needed a context and found none, which compute-sanitizer reports as errors. */
int mock_cuda_calls_without_context(void);

#endif
