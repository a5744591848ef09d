// Printing an <iframe> for an exported page.
#include "cli/embed_snippet.h"

#include "cli/output_name.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void print_address(const char *name) {
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        printf(isalnum(*c) || strchr("-._~", *c) ? "%c" : "%%%02X", *c);
}

static void print_title(const char *name, const char *end) {
    for (const unsigned char *c = (const unsigned char *)name; (const char *)c < end; c++)
        printf(iscntrl(*c) || strchr("<>&\"'", *c) ? "&#%u;" : "%c", *c);
}

void lm_print_embed_snippet(const char *path, lm_size size) {
    const char *name = basename(path), *extension = lm_extension(name);
    if (strcasecmp(extension, ".html") != 0) return;
    fputs("<iframe src=\"", stdout);
    print_address(name);
    fputs("\" title=\"", stdout);
    print_title(name, extension);
    printf("\" loading=\"lazy\" sandbox=\"allow-scripts\" "
           "style=\"width: 100%%; max-width: %dpx; aspect-ratio: %d / %d; border: 0\"></iframe>\n",
           size.width, size.width, size.height);
}
