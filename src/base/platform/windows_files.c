// files.h for Windows, whose own calls take UTF-16.
#include "base/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

enum { MAX_NAMES = 1000, MAX_WRITE = 1 << 30 };

typedef wchar_t wide_path[LM_PATH_SIZE];

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

static bool fail_with_last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return fail_with(ENOENT);
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return fail_with(EACCES);
    case ERROR_DISK_FULL: return fail_with(ENOSPC);
    case ERROR_INVALID_NAME: return fail_with(EINVAL);
    case ERROR_NO_UNICODE_TRANSLATION: return fail_with(EILSEQ);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return fail_with(ENAMETOOLONG);
    default: return fail_with(EIO);
    }
}

static bool widen(const char *path, wide_path wide) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LM_PATH_SIZE) ||
           fail_with_last_error();
}

static bool narrow(const wchar_t *wide, char path[LM_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, LM_PATH_SIZE, NULL, NULL) ||
           fail_with_last_error();
}

static bool full_path(const char *path, wide_path full) {
    wide_path wide;
    if (!widen(path, wide)) return false;
    DWORD length = GetFullPathNameW(wide, LM_PATH_SIZE, full, NULL);
    return length == 0 ? fail_with_last_error() : length < LM_PATH_SIZE || fail_with(ENAMETOOLONG);
}

static int open_path(const char *path, int flags) {
    wide_path wide;
    return widen(path, wide) ? _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, 0600) : -1;
}

FILE *lm_open_for_reading(const char *path) {
    int descriptor = open_path(path, _O_RDONLY);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (!file && descriptor >= 0) (void)_close(descriptor);
    return file;
}

// The full path of a pipe, or of a device such as NUL, starts with two backslashes and a dot. So
// may that of a file on a drive.
bool lm_is_stream(const char *path) {
    wide_path full;
    return strcmp(path, "/dev/stdout") == 0 ||
           (full_path(path, full) && wcsncmp(full, L"\\\\.\\", 4) == 0 && !wcschr(full, L':'));
}

int lm_open_stream(const char *path) {
    if (strcmp(path, "/dev/stdout") != 0) return open_path(path, _O_WRONLY);
    int descriptor = _dup(1);
    if (descriptor >= 0) (void)_setmode(descriptor, _O_BINARY);
    return descriptor;
}

void lm_widen_pipe(int descriptor) { (void)descriptor; }

bool lm_write_all(int descriptor, const void *bytes, size_t count) {
    for (const char *next = bytes; count > 0;) {
        int written = _write(descriptor, next, count < MAX_WRITE ? (unsigned)count : MAX_WRITE);
        if (written < 0) return false;
        next += written;
        count -= (size_t)written;
    }
    return true;
}

bool lm_close_descriptor(int descriptor) { return _close(descriptor) == 0; }

// A file that exists may be reached through a link, which a rename would replace.
static bool find_target(const char *path, char target[LM_PATH_SIZE]) {
    wide_path full, final;
    if (!full_path(path, full)) return false;
    DWORD attributes = GetFileAttributesW(full), length = 0;
    if (attributes == INVALID_FILE_ATTRIBUTES) return narrow(full, target);
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) return fail_with(EISDIR);
    if (attributes & FILE_ATTRIBUTE_READONLY) return fail_with(EACCES);
    HANDLE file = CreateFileW(full, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(file, final, LM_PATH_SIZE, 0);
        CloseHandle(file);
    }
    return narrow(length > 0 && length < LM_PATH_SIZE ? final : full, target);
}

int lm_replacement_open(lm_replacement *file, const char *path) {
    if (!find_target(path, file->target)) return -1;
    const char *target = file->target, *slash = strrchr(target, '\\');
    for (int attempt = 0; attempt < MAX_NAMES; attempt++) {
        if (snprintf(file->temporary, LM_PATH_SIZE, "%.*s.limn-%lx-%x",
                     slash ? (int)(slash - target) + 1 : 0, target, GetCurrentThreadId(),
                     attempt) >= LM_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int descriptor = open_path(file->temporary, _O_CREAT | _O_EXCL | _O_RDWR);
        file->has_temporary = descriptor >= 0;
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

bool lm_replacement_commit(lm_replacement *file, int descriptor) {
    wide_path from, to;
    if (!lm_close_descriptor(descriptor) || !widen(file->temporary, from) ||
        !widen(file->target, to))
        return false;
    if (!MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) return fail_with_last_error();
    file->has_temporary = false;
    return true;
}

void lm_replacement_discard(lm_replacement *file) {
    wide_path wide;
    if (file->has_temporary && widen(file->temporary, wide)) DeleteFileW(wide);
    file->has_temporary = false;
}
