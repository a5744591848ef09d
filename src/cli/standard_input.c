// Copying standard input to a temporary file.
#include "cli/standard_input.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PIPED_MIB = 256 };

bool lm_keep_standard_input(const char *bytes, size_t count, limn_error *error) {
    const size_t most = (size_t)MAX_PIPED_MIB << 20;
    FILE *copy = tmpfile();
    size_t total = copy ? fwrite(bytes, 1, count, copy) : 0;
    char buffer[1 << 16];
    while (copy && total <= most && (count = fread(buffer, 1, sizeof buffer, stdin)))
        total += fwrite(buffer, 1, count, copy);
    bool ok = (copy && !ferror(stdin) && fflush(copy) == 0 && !ferror(copy) &&
               dup2(fileno(copy), STDIN_FILENO) >= 0 && fseek(stdin, 0, SEEK_SET) == 0) ||
              lm_fail(error, LIMN_ERROR_FILE, "cannot keep a copy of standard input: %s",
                      strerror(errno));
    if (copy) (void)fclose(copy);
    return total > most ? lm_fail(error, LIMN_ERROR_LIMIT, "standard input has more than %d MiB",
                                  MAX_PIPED_MIB)
                        : ok;
}

bool lm_rewind_standard_input(limn_error *error) {
    return fseek(stdin, 0, SEEK_SET) == 0 || lm_keep_standard_input("", 0, error);
}
