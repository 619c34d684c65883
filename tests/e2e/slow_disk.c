// Preloaded into a server, this stands in for a stalled disk: opening a file named slow.tmx takes 31 s.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

int open(const char* path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    for (unsigned left = strstr(path, "/slow.tmx") ? 31 : 0; left > 0;) left = sleep(left);
    return openat(AT_FDCWD, path, flags, mode);
}
