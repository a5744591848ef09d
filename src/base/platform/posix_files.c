// files.h for POSIX systems. Where Linux allows, a temporary has no name until it is complete, so
// that even a killed process leaves nothing.
#include "base/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

// Emscripten refuses both flags: it has one user, and cannot append to a device.
#ifdef __EMSCRIPTEN__
enum { AS_EFFECTIVE_USER = 0, APPENDING = 0 };
#else
enum { AS_EFFECTIVE_USER = AT_EACCESS, APPENDING = O_APPEND };
#endif

FILE *lm_open_for_reading(const char *path) { return fopen(path, "rbe"); }

// The path of `name` as seen from the folder that holds `path`.
static bool beside(const char *path, const char *name, char result[LM_PATH_SIZE]) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    if (snprintf(result, LM_PATH_SIZE, "%.*s%s", folder_length, path, name) < LM_PATH_SIZE)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

static bool name_temporary(lm_replacement *file) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0) return false;
    char name[32];
    (void)snprintf(name, sizeof name, ".limn-%016" PRIx64, bits);
    if (!beside(file->target, name, file->temporary)) return false;
    file->has_temporary = true;
    return true;
}

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>

static bool is_in_proc(const char *path) {
    char folder[LM_PATH_SIZE];
    struct statfs system;
    return beside(path, ".", folder) && statfs(folder, &system) == 0 &&
           system.f_type == PROC_SUPER_MAGIC;
}

// Giving it a name later takes /proc. NFS and FAT have no unnamed files at all.
static int open_unnamed(const lm_replacement *file) {
    char folder[LM_PATH_SIZE];
    if (!beside(file->target, ".", folder) || access("/proc/self/fd", F_OK) != 0) return -1;
    return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
}

void lm_widen_pipe(int descriptor) { (void)fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }
#else
static bool is_in_proc(const char *path) { return (void)path, false; }
static int open_unnamed(const lm_replacement *file) { return (void)file, -1; }
void lm_widen_pipe(int descriptor) { (void)descriptor; }
#endif

// Unlike realpath, this follows a link to a file that does not exist yet, and stops at a link in
// /proc, which stands for an open descriptor rather than for a name.
static bool follow_links(const char *path, char target[LM_PATH_SIZE], bool *is_descriptor) {
    *is_descriptor = false;
    if (!beside("", path, target)) return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[LM_PATH_SIZE], next[LM_PATH_SIZE];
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

bool lm_is_stream(const char *path) {
    if (!strcmp(path, "/dev/stdout")) return true; // also where /proc is not mounted
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode)) return false;
    char target[LM_PATH_SIZE];
    bool is_descriptor;
    return !S_ISREG(status.st_mode) ||
           (follow_links(path, target, &is_descriptor) && is_descriptor);
}

static int open_temporary(lm_replacement *file) {
    int descriptor = open_unnamed(file);
    if (descriptor >= 0 || !name_temporary(file)) return descriptor;
    return open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

int lm_replacement_open(lm_replacement *file, const char *path) {
    bool is_descriptor;
    if (!follow_links(path, file->target, &is_descriptor)) return -1;
    struct stat old;
    if (stat(file->target, &old) != 0) return errno == ENOENT ? open_temporary(file) : -1;
    if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    // A rename would replace a file that its owner has protected.
    if (faccessat(AT_FDCWD, file->target, W_OK, AS_EFFECTIVE_USER) != 0) return -1;
    int descriptor = open_temporary(file);
    if (descriptor < 0) return -1;
    // Only root can keep another's ownership, and some file systems keep no mode: neither is fatal.
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
    (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

int lm_open_stream(const char *path) {
    // It may be a socket, as under Node.js, and no name opens one of those.
    if (!strcmp(path, "/dev/stdout")) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    // Appending keeps what a shell's ">>" meant to keep.
    return open(path, O_WRONLY | APPENDING | O_NOCTTY | O_CLOEXEC);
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

bool lm_close_descriptor(int descriptor) { return close(descriptor) == 0; }

static bool link_temporary(lm_replacement *file, int descriptor) {
    char unnamed[32];
    (void)snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", descriptor);
    return name_temporary(file) &&
           linkat(AT_FDCWD, unnamed, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool lm_replacement_commit(lm_replacement *file, int descriptor) {
    if (!file->has_temporary && !link_temporary(file, descriptor)) {
        int cause = errno;
        (void)close(descriptor);
        errno = cause;
        return false;
    }
    // A network file system may report a full disk only on closing.
    if (close(descriptor) != 0 || rename(file->temporary, file->target) != 0) return false;
    file->has_temporary = false;
    return true;
}

void lm_replacement_discard(lm_replacement *file) {
    if (file->has_temporary) (void)unlink(file->temporary);
    file->has_temporary = false;
}
