/* How much memory the process has, and how much it may have. Any thread; nothing here allocates. */
#ifndef CLI_LIMITS_MEMORY_H
#define CLI_LIMITS_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define MIB ((size_t)1 << 20)

/* What the process has touched; 0 if the system does not say. */
size_t memory_resident(void);
/* The most that it can have before the system ends it: the least of `ulimit -m`, the limits of its control
 * groups, and what is free on the machine. SIZE_MAX if none is known. */
size_t memory_available(void);
/* Whether a cap such as `ulimit -v` makes allocations fail, and whether they fail now. The second may be
 * called in a signal's handler. */
bool memory_is_capped(void);
bool memory_is_exhausted(void);

#endif
