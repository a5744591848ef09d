// An output is a stream, or else a replacement for the file of that name.
#include "format/output_file.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>

static bool fail_with_errno(const lm_output_file *file, limn_error *error) {
    return lm_fail(error, LIMN_ERROR_FILE, "cannot write '%s': %s", file->path, strerror(errno));
}

bool lm_output_open(lm_output_file *file, const char *path, limn_error *error) {
    file->path = path;
    file->is_open = false;
    file->replacement.has_temporary = false;
    if (!path || !*path) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the output has no name");
    file->is_direct = lm_is_stream(path);
    file->descriptor =
        file->is_direct ? lm_open_stream(path) : lm_replacement_open(&file->replacement, path);
    file->is_open = file->descriptor >= 0;
    return file->is_open || fail_with_errno(file, error);
}

bool lm_output_write(lm_output_file *file, const void *bytes, size_t count, limn_error *error) {
    return lm_write_all(file->descriptor, bytes, count) || fail_with_errno(file, error);
}

bool lm_output_commit(lm_output_file *file, limn_error *error) {
    file->is_open = false;
    return (file->is_direct ? lm_close_descriptor(file->descriptor)
                            : lm_replacement_commit(&file->replacement, file->descriptor)) ||
           fail_with_errno(file, error);
}

void lm_output_close(lm_output_file *file) {
    if (file->is_open) (void)lm_close_descriptor(file->descriptor);
    file->is_open = false;
    lm_replacement_discard(&file->replacement);
}

bool lm_output_finish(lm_output_file *file, bool is_complete, limn_error *error) {
    bool is_committed = is_complete && lm_output_commit(file, error);
    lm_output_close(file);
    return is_committed;
}
