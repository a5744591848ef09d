// A document's memory, look-ups and messages.
#include "import/svg/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16, MAX_WARNINGS = 20, MAX_QUOTED = 60, MESSAGE_SIZE = 1536 };
enum { MAX_ALLOCATED = 1 << 30 };

void lm_svg_free(lm_svg *svg) {
    for (size_t i = 0; i < svg->blocks.count; i++) free(svg->blocks.items[i]);
    free(svg->blocks.items);
    free(svg->elements.items);
    free(svg->ids.items);
}

static char *add_block(lm_svg *svg, size_t size) {
    if ((svg->allocated += size) > MAX_ALLOCATED) {
        lm_svg_fail(svg, LIMN_ERROR_LIMIT, NULL,
                    "is past the limit of %d MiB of memory for its elements and styles",
                    MAX_ALLOCATED >> 20);
        return NULL;
    }
    char *block = calloc(1, size);
    if (block && LM_PUSH(svg->blocks, block)) return block;
    free(block);
    lm_svg_fail_memory(svg);
    return NULL;
}

void *lm_svg_allocate(lm_svg *svg, size_t size) {
    size += sizeof(double) - size % sizeof(double);
    if (size > BLOCK_SIZE / 8) return add_block(svg, size);
    if (size > svg->spare_size) {
        char *block = add_block(svg, BLOCK_SIZE);
        if (!block) return NULL;
        svg->spare = block;
        svg->spare_size = BLOCK_SIZE;
    }
    svg->spare_size -= size;
    return svg->spare + svg->spare_size;
}

char *lm_svg_copy(lm_svg *svg, const char *text, size_t length) {
    char *copy = lm_svg_allocate(svg, length + 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

// ---- Look-ups -----------------------------------------------------------------------------------

const char *lm_svg_attribute(const lm_element *element, const char *name) {
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0) return element->attributes[i].value;
    return NULL;
}

const char *lm_svg_href(const lm_element *element) {
    const char *href = lm_svg_attribute(element, "href");
    return href ? href : lm_svg_attribute(element, "xlink:href");
}

lm_element *lm_svg_follow(lm_svg *svg, const lm_element *from, const char *reference) {
    reference += strspn(reference, " ");
    if (*reference != '#') {
        lm_svg_warn(svg, from, "refers to \"%.*s\", which is outside the file and is not loaded",
                    lm_svg_quoted_length(reference), reference);
        return NULL;
    }
    size_t low = 0, high = svg->ids.count; // of elements that share an id, the first counts
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(svg->ids.items[middle].id, reference + 1) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < svg->ids.count && strcmp(svg->ids.items[low].id, reference + 1) == 0)
        return svg->ids.items[low].element;
    lm_svg_warn(svg, from, "refers to \"%.*s\", which is not in the file",
                lm_svg_quoted_length(reference), reference);
    return NULL;
}

// ---- Messages -----------------------------------------------------------------------------------

int lm_svg_quoted_length(const char *text) {
    size_t length = strnlen(text, MAX_QUOTED);
    while (length && (text[length] & 0xc0) == 0x80) length--;
    return (int)length;
}

static void describe(char message[MESSAGE_SIZE], const lm_svg *svg, const lm_element *element,
                     const char *format, va_list arguments) {
    const char *id = element ? lm_svg_attribute(element, "id") : NULL;
    if (id)
        snprintf(message, MESSAGE_SIZE, "%s:%u: <%.40s id=\"%.*s\"> ", svg->file, element->line,
                 element->name, lm_svg_quoted_length(id), id);
    else if (element)
        snprintf(message, MESSAGE_SIZE, "%s:%u: <%.40s> ", svg->file, element->line, element->name);
    else
        snprintf(message, MESSAGE_SIZE, "%s ", svg->file);
    size_t length = strlen(message);
    vsnprintf(message + length, MESSAGE_SIZE - length, format, arguments);
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
}

void lm_svg_warn(lm_svg *svg, const lm_element *element, const char *format, ...) {
    size_t count = svg->artwork->warnings.count;
    if (svg->is_muted || count > MAX_WARNINGS) return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(message, svg, element, format, arguments);
    va_end(arguments);
    if (!(count < MAX_WARNINGS
              ? lm_artwork_warn(svg->artwork, "%s", message)
              : lm_artwork_warn(svg->artwork, "%s may have more warnings than these %d", svg->file,
                                MAX_WARNINGS)))
        lm_svg_fail_memory(svg);
}

bool lm_svg_fail(lm_svg *svg, limn_status status, const lm_element *element, const char *format,
                 ...) {
    if (svg->has_failed) return false;
    svg->has_failed = true;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(message, svg, element, format, arguments);
    va_end(arguments);
    return lm_fail(svg->error, status, "%s", message);
}

bool lm_svg_fail_memory(lm_svg *svg) {
    if (svg->has_failed) return false;
    svg->has_failed = true;
    return lm_fail_memory(svg->error);
}
