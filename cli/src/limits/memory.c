#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS and RLIMIT_RSS */

#include "limits/memory.h"

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { TEXT_BYTES = 4096 };

/* The start of a file; empty if it cannot be read. */
static char *read_start(const char *path, char text[TEXT_BYTES]) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, TEXT_BYTES - 1);
    text[MAX(size, 0)] = '\0';
    if (file >= 0)
        close(file);
    return text;
}

/* The number that follows the first `label`, times `unit`. */
static size_t figure_in(const char *path, const char *label, size_t unit, size_t otherwise) {
    char text[TEXT_BYTES], *end = NULL;
    const char *found = strstr(read_start(path, text), label);
    guint64 number = found ? g_ascii_strtoull(found += strlen(label), &end, 10) : 0;
    return end == found || number > SIZE_MAX / 2 / unit ? otherwise : (size_t)number * unit;
}

size_t memory_resident(void) {
    return figure_in("/proc/self/statm", " ", (size_t)sysconf(_SC_PAGESIZE), 0);
}

/* The least limit of our group and of those above it. `label` stands before the group's path. */
static size_t group_limit(const char *label, const char *mount, const char *file) {
    char text[TEXT_BYTES], path[2 * TEXT_BYTES];
    char *group = strstr(read_start("/proc/self/cgroup", text), label);
    size_t least = SIZE_MAX;
    if (group)
        group += strlen(label);
    for (char *end = group ? group + strcspn(group, "\n") : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file);
        size_t limit = figure_in(path, "", 1, SIZE_MAX);
        least = MIN(least, limit);
    }
    return least;
}

static size_t resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < SIZE_MAX ? (size_t)limit.rlim_cur : SIZE_MAX;
}

size_t memory_available(void) {
    size_t unused = figure_in("/proc/meminfo", "MemAvailable:", 1024, SIZE_MAX);
    size_t swap = figure_in("/proc/meminfo", "SwapFree:", 1024, 0);
    const size_t bounds[] = {
        unused == SIZE_MAX ? unused : unused + swap + memory_resident(),
        resource_limit(RLIMIT_RSS), /* which Linux itself does not enforce */
        group_limit("0::", "/sys/fs/cgroup", "memory.max"),
        group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
    };
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++)
        least = MIN(least, bounds[i]);
    return least;
}

bool memory_is_capped(void) {
    return resource_limit(RLIMIT_AS) != SIZE_MAX || resource_limit(RLIMIT_DATA) != SIZE_MAX;
}

bool memory_is_exhausted(void) {
    size_t size = 16 * MIB;
    void *trial = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial != MAP_FAILED)
        munmap(trial, size);
    return trial == MAP_FAILED;
}
