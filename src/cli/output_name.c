// Names of output files: extensions, frame numbers, and the name taken from the input.
#include "cli/output_name.h"

#include "cli/messages.h"
#include "import/artwork.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *lm_extension(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

// The length of the frame number that starts at this "%", or 0. "50%done" has none.
static int match_number(const char *text, int *digits) {
    bool is_padded = text[1] == '0' && isdigit((unsigned char)text[2]);
    if (is_padded && text[3] == 'd') {
        *digits = text[2] - '0';
        return 4;
    }
    *digits = 1;
    return text[1] == 'd' && !isalpha((unsigned char)text[2]) ? 2 : 0;
}

bool lm_output_name_find_number(lm_output_name *name, limn_error *error) {
    const char *path = name->path;
    for (const char *at = path; (at = strchr(at, '%')); at++) {
        int digits, length = match_number(at, &digits);
        if (length == 0) continue;
        if (name->number_length > 0)
            return lm_fail_usage(error, "'%s' has more than one place for the frame's number",
                                 path);
        *name = (lm_output_name){name->path, (int)(at - path), length, digits, false};
    }
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

// NULL when memory runs out.
static char *named_after(const char *file, const char *suffix, const char *format) {
    const char *stem = basename(file);
    int length = (int)(lm_extension(stem) - stem);
    char *path;
    return asprintf(&path, "%.*s%s.%s", length, stem, suffix, format) < 0 ? NULL : path;
}

bool lm_output_name_after(lm_output_name *name, const char *input, const char *format,
                          limn_error *error) {
    *name = (lm_output_name){0};
    if (!input) input = "expression";
    if (strcmp(input, "-") == 0)
        return lm_fail_usage(error,
                             "standard input has no name to pass on; name an output with -o");
    char *file = strndup(input, lm_artwork_file_length(input));
    name->path = file ? named_after(file, "", format) : NULL;
    name->is_renamed = name->path && lm_is_artwork(file) && is_same_file(file, name->path);
    if (name->is_renamed) {
        free(name->path);
        name->path = named_after(file, "-out", format);
    }
    free(file);
    return name->path || lm_fail_memory(error);
}

bool lm_output_name_add_number(lm_output_name *name, limn_error *error) {
    const char *extension = lm_extension(name->path);
    int length = (int)(extension - name->path);
    char *path;
    if (asprintf(&path, "%.*s-%%04d%s", length, name->path, extension) < 0)
        return lm_fail_memory(error);
    free(name->path);
    *name = (lm_output_name){path, length + 1, 4, 4, false};
    return true;
}

char *lm_output_name_of_frame(const lm_output_name *name, int index) {
    if (!name->number_length) return strdup(name->path);
    char *path;
    int length = asprintf(&path, "%.*s%0*d%s", name->number_at, name->path, name->digits, index,
                          name->path + name->number_at + name->number_length);
    return length < 0 ? NULL : path;
}
