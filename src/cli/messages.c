// Errors and warnings, on standard error.
#include "cli/messages.h"

#include "base/array.h"

#include <ctype.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool lm_blame(limn_error *error, const char *format, ...) {
    char culprit[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(culprit, sizeof culprit, format, arguments);
    va_end(arguments);
    limn_error cause = *error;
    return lm_fail(error, cause.status, "%s: %s", culprit, cause.message);
}

void lm_explain_comma(const char *value, limn_error *error) {
    const char *comma = strchr(value, ',');
    if (!comma || comma == value || !isdigit((unsigned char)comma[-1]) ||
        !isdigit((unsigned char)comma[1]))
        return;
    limn_error cause = *error;
    lm_error_set(error, cause.status,
                 "%s; a comma could mark decimals or thousands, so write 1.5 or 1500",
                 cause.message);
}

// A message quotes files, whose control characters a terminal would act on.
static char *hide_controls(char *text) {
    for (char *at = text; *at; at++)
        if (((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f) *at = '?';
    return text;
}

void lm_print_error(const limn_error *error) {
    limn_error shown = *error;
    fprintf(stderr, "%s%s\n", shown.line ? "" : "limn: error: ", hide_controls(shown.message));
}

static bool withholds_warnings;
static LM_ARRAY(const char *) withheld;

void lm_withhold_warnings(void) { withholds_warnings = true; }

const char *lm_withheld_warning(size_t index) {
    return index < withheld.count ? withheld.items[index] : NULL;
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

// An input is loaded once for each layer of a sheet, and warns each time.
static bool is_new(const char *text) {
    static void *seen;
    if (tfind(text, &seen, compare_texts)) return false;
    char *copy = strdup(text);
    if (copy && !tsearch(copy, &seen, compare_texts))
        free(copy);
    else if (copy && withholds_warnings)
        (void)LM_PUSH(withheld, copy);
    return true;
}

bool lm_warn(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return is_new(text) && !withholds_warnings &&
           fprintf(stderr, "limn: warning: %s\n", hide_controls(text)) > 0;
}
