// Choosing a format from --format, the output's extension, or the command's defaults.
#include "cli/format_option.h"

#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/output_name.h"
#include "format/output_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool lm_format_is(lm_format format, const char *name) { return strcmp(format.name, name) == 0; }

// `word` is a name or an extension, in any case.
static bool find(const lm_formats *formats, const char *word, lm_format *format) {
    word += *word == '.';
    if (strcasecmp(word, "raw") == 0) word = "rgba";
    if (strcasecmp(word, "jpeg") == 0) word = "jpg";
    for (const char *name = formats->names; *name; name += *name == '|') {
        size_t length = strcspn(name, "|");
        (void)snprintf(format->name, sizeof format->name, "%.*s", (int)length, name);
        if (strcasecmp(word, format->name) == 0) return true;
        name += length;
    }
    return false;
}

bool lm_choose_format(const lm_formats *formats, const char *given, const char *output,
                      lm_format *format, limn_error *error) {
    char names[LM_WORD_LIST_BYTES];
    if (given && !find(formats, given, format))
        return lm_fail_usage(error, "--format %s: expected %s", given,
                             lm_list_words(formats->names, "", names));
    if (!output || strcmp(output, "-") == 0)
        return given || find(formats, output ? formats->for_dash : formats->for_file, format);
    lm_format named;
    if (find(formats, lm_extension(output), &named)) {
        if (given && !lm_format_is(*format, named.name))
            return lm_fail_usage(error, "--format %s does not suit the name '%s'", given, output);
        *format = named;
        return true;
    }
    struct stat status;
    if (stat(output, &status) == 0 && S_ISDIR(status.st_mode))
        return lm_fail_usage(error, "'%s' is a folder; -o takes the name of a file", output);
    if (given) return true;
    if (lm_is_stream(output)) return find(formats, formats->for_stream, format);
    return lm_fail_usage(
        error, "cannot tell a format from the name '%s'; end it with %s, or give --format", output,
        lm_list_words(formats->names, ".", names));
}

bool lm_parse_depth(const char *text, int most, int *depth, limn_error *error) {
    double bits;
    if (!lm_read_number(text, "bit|bits|-bit", &bits) || (bits != 8 && bits != 16 && bits != most))
        return lm_fail_usage(error, "expected %s bits in a channel",
                             most == 32 ? "8, 16 or 32" : "8 or 16");
    *depth = (int)bits;
    return true;
}
