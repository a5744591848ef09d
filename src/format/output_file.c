// Writing to a temporary beside the target, then renaming it. Where the file system allows, the
// temporary has no name until it is complete, so that even a killed process leaves nothing.
#include "format/output_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool fail_with_errno(const lm_output_file *file, limn_error *error) {
    return lm_fail(error, LIMN_ERROR_FILE, "cannot write '%s': %s", file->path, strerror(errno));
}

// The path of `name` as seen from the folder that holds `path`.
static bool beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    if (snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name) < PATH_MAX) return true;
    errno = ENAMETOOLONG;
    return false;
}

static bool is_in_proc(const char *path) {
    char folder[PATH_MAX];
    struct statfs system;
    return beside(path, ".", folder) && statfs(folder, &system) == 0 &&
           system.f_type == PROC_SUPER_MAGIC;
}

// Unlike realpath, this follows a link to a file that does not exist yet, and stops at a link in
// /proc, which stands for an open descriptor rather than for a name.
static bool follow_links(const char *path, char target[PATH_MAX], bool *is_descriptor) {
    *is_descriptor = false;
    if (!beside("", path, target)) return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX], next[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) return errno == EINVAL || errno == ENOENT;
        if ((*is_descriptor = is_in_proc(target))) return true;
        link[length] = '\0';
        if (!beside(target, link, next)) return false;
        memcpy(target, next, strlen(next) + 1);
    }
    errno = ELOOP;
    return false;
}

bool lm_output_is_stream(const char *path) {
    if (!strcmp(path, "/dev/stdout")) return true; // also where /proc is not mounted
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode)) return false;
    char target[PATH_MAX];
    bool is_descriptor;
    return !S_ISREG(status.st_mode) ||
           (follow_links(path, target, &is_descriptor) && is_descriptor);
}

static bool name_temporary(lm_output_file *file) {
    uint64_t bits;
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits) return false;
    char name[32];
    (void)snprintf(name, sizeof name, ".limn-%016" PRIx64, bits);
    if (!beside(file->target, name, file->temporary)) return false;
    file->has_temporary = true;
    return true;
}

static int open_temporary(lm_output_file *file) {
    char folder[PATH_MAX];
    if (!beside(file->target, ".", folder)) return -1;
    // Giving it a name later takes /proc. NFS and FAT have no unnamed files at all.
    if (access("/proc/self/fd", F_OK) == 0) {
        int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        if (descriptor >= 0) return descriptor;
    }
    if (!name_temporary(file)) return -1;
    return open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

static int open_replacement(lm_output_file *file) {
    bool is_descriptor;
    if (!follow_links(file->path, file->target, &is_descriptor)) return -1;
    struct stat old;
    if (stat(file->target, &old) != 0) return errno == ENOENT ? open_temporary(file) : -1;
    if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    // A rename would replace a file that its owner has protected.
    if (faccessat(AT_FDCWD, file->target, W_OK, AT_EACCESS) != 0) return -1;
    int descriptor = open_temporary(file);
    if (descriptor < 0) return -1;
    // Only root can keep another's ownership, and some file systems keep no mode: neither is fatal.
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
    (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

static int open_stream(const char *path) {
    // It may be a socket, as under Node.js, and no name opens one of those.
    if (!strcmp(path, "/dev/stdout")) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    // Appending keeps what a shell's ">>" meant to keep.
    return open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
}

bool lm_output_open(lm_output_file *file, const char *path, limn_error *error) {
    file->path = path;
    file->is_open = false;
    file->has_temporary = false;
    if (!path || !*path) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the output has no name");
    file->is_direct = lm_output_is_stream(path);
    file->descriptor = file->is_direct ? open_stream(path) : open_replacement(file);
    file->is_open = file->descriptor >= 0;
    return file->is_open || fail_with_errno(file, error);
}

bool lm_write_all(int descriptor, const void *bytes, size_t count) {
    const char *next = bytes;
    while (count > 0) {
        ssize_t written = write(descriptor, next, count);
        if (written >= 0) {
            next += written;
            count -= (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool lm_output_write(lm_output_file *file, const void *bytes, size_t count, limn_error *error) {
    return lm_write_all(file->descriptor, bytes, count) || fail_with_errno(file, error);
}

static bool link_temporary(lm_output_file *file) {
    char unnamed[32];
    (void)snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", file->descriptor);
    return name_temporary(file) &&
           linkat(AT_FDCWD, unnamed, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool lm_output_commit(lm_output_file *file, limn_error *error) {
    if (!file->is_direct && !file->has_temporary && !link_temporary(file))
        return fail_with_errno(file, error);
    file->is_open = false;
    // A network file system may report a full disk only on closing.
    if (close(file->descriptor) != 0) return fail_with_errno(file, error);
    if (!file->is_direct && rename(file->temporary, file->target) != 0)
        return fail_with_errno(file, error);
    file->has_temporary = false;
    return true;
}

void lm_output_close(lm_output_file *file) {
    if (file->is_open) (void)close(file->descriptor);
    if (file->has_temporary) (void)unlink(file->temporary);
    file->is_open = false;
    file->has_temporary = false;
}

bool lm_output_finish(lm_output_file *file, bool is_complete, limn_error *error) {
    bool is_committed = is_complete && lm_output_commit(file, error);
    lm_output_close(file);
    return is_committed;
}

void lm_widen_pipe(int descriptor) { (void)fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }
