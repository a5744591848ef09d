// A file to seek in, on the way to an output that may be a stream.
#include "import/picture/spool.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { COPY_BYTES = 32 * 1024 };

static bool fail_with_errno(const lm_spool *spool, limn_error *error) {
    return lm_fail(error, LIMN_ERROR_FILE, "cannot write %s'%s': %s",
                   spool->file->is_direct ? "a temporary file for " : "", spool->file->path,
                   strerror(errno));
}

bool lm_spool_open(lm_spool *spool, lm_output_file *file, limn_error *error) {
    *spool = (lm_spool){file, file->descriptor, NULL};
    if (!file->is_direct) return true;
    if (!(spool->temporary = tmpfile())) return fail_with_errno(spool, error);
    spool->descriptor = fileno(spool->temporary);
    return true;
}

bool lm_spool_write(lm_spool *spool, uint64_t offset, const void *bytes, size_t count,
                    limn_error *error) {
    return (lseek(spool->descriptor, (off_t)offset, SEEK_SET) >= 0 &&
            lm_write_all(spool->descriptor, bytes, count)) ||
           fail_with_errno(spool, error);
}

bool lm_spool_empty(lm_spool *spool, limn_error *error) {
    return (ftruncate(spool->descriptor, 0) == 0 && lseek(spool->descriptor, 0, SEEK_SET) == 0) ||
           fail_with_errno(spool, error);
}

bool lm_spool_deliver(lm_spool *spool, limn_error *error) {
    if (!spool->temporary) return true;
    char bytes[COPY_BYTES];
    ssize_t count;
    for (off_t at = 0; (count = pread(spool->descriptor, bytes, sizeof bytes, at)) > 0; at += count)
        if (!lm_output_write(spool->file, bytes, (size_t)count, error)) return false;
    return count == 0 || fail_with_errno(spool, error);
}

void lm_spool_close(lm_spool *spool) {
    if (spool->temporary) (void)fclose(spool->temporary);
    spool->temporary = NULL;
}
