#define _DEFAULT_SOURCE
#include "io/large_memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ALIGNMENT = 256, HUGE_PAGE = 2 << 20 };

void *allocate_large(size_t bytes)
{
    char *memory = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
#ifdef MADV_HUGEPAGE
    if (memory && bytes >= 2 * HUGE_PAGE) {
        const size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
        madvise(memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return memory;
}
