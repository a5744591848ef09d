// The warning about a NaN in a field, with the command line of a probe at that place.
#include "cli/nan_warning.h"

#include "cli/float_text.h"
#include "cli/frame_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SAFE_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,=@+/-"

// Prints the prefix and the word, quoted for a shell. Prints nothing for NULL.
static void put_word(FILE *to, const char *prefix, const char *word) {
    if (!word) return;
    const char *quote = word[strspn(word, SAFE_IN_SHELL)] ? "'" : "";
    fprintf(to, "%s%s", prefix, quote);
    for (; *word; word++) {
        if (*word == '\'') fputs("'\\'", to);
        fputc(*word, to);
    }
    fputs(quote, to);
}

static void put_words(FILE *to, const char *prefix, const lm_strings *words) {
    for (size_t i = 0; i < words->count; i++) put_word(to, prefix, words->items[i]);
}

// A NaN in a buffer's channel comes from the pass itself, so the probe then gets no --field.
static void put_shared_options(FILE *to, const lm_shared_options *shared, bool is_channel) {
    const char *input = shared->input;
    put_word(to, input && input[0] == '-' && input[1] ? " ./" : " ", input);
    put_word(to, " -e ", shared->expression);
    put_word(to, " --pass ", shared->pass);
    if (!is_channel) put_word(to, " --field ", shared->field);
    put_word(to, " --host ", shared->host);
    put_words(to, " -D ", &shared->defines);
    put_words(to, " -I ", &shared->include_folders);
    put_words(to, " --common ", &shared->common_files);
    put_words(to, " --set ", &shared->assignments);
    if (shared->unit.unit && shared->assignments.count)
        fprintf(to, " --unit %.15g%s", shared->unit.value, shared->unit.unit->symbol);
    if (shared->size.width != LM_DEFAULT_SIZE || shared->size.height != LM_DEFAULT_SIZE)
        fprintf(to, " --size %dx%d", shared->size.width, shared->size.height);
    if (shared->time != 0) fprintf(to, " --time %.15g", shared->time);
    if (shared->frame > 0) fprintf(to, " --frame %d", shared->frame);
    if (shared->rate != LM_DEFAULT_RATE) fprintf(to, " --fps %.17g", shared->rate);
    if (shared->max_steps) fprintf(to, " --max-steps %" PRIu64, shared->max_steps);
}

// False if a max or a comparison has dropped the NaN.
static bool is_nan_at(const lm_input *input, const lm_shared_options *shared, limn_vec2 place) {
    limn_frame frame = lm_input_frame(input, shared);
    limn_query *query = limn_query_create(input->program, &frame, NULL);
    limn_query_set_max_steps(query, shared->max_steps);
    bool is_nan = isnan(limn_query_distance(query, place.x, place.y));
    limn_query_destroy(query);
    return is_nan;
}

// A trace that fails has no outline to ask, and gives the place only in its message.
static bool find_place_in(const limn_error *error, limn_vec2 *place) {
    static const char lead[] = "NaN in the field at ";
    const char *at = error->line ? NULL : strstr(error->message, lead);
    double x, y;
    if (!at || !lm_scan_number(lm_scan_word(lm_scan_number(at + strlen(lead), &x), ","), &y))
        return false;
    *place = (limn_vec2){(float)x, (float)y};
    return true;
}

void lm_report_nan(const limn_outline *outline, const lm_input *input,
                   const lm_shared_options *shared, const limn_error *error) {
    limn_vec2 place;
    if (shared->request ||
        !(outline ? limn_outline_nan_place(outline, &place) : find_place_in(error, &place)))
        return;
    double x = lm_shortest_decimal(place.x), y = lm_shortest_decimal(place.y);
    bool is_nan = is_nan_at(input, shared, place);
    if (!lm_warn("%s NaN at %.9g,%.9g, so the shape may be wrong there; to see why, run:",
                 is_nan ? "the field is" : "a min, a max or a comparison in the field drops a", x,
                 y))
        return;
    fputs("  limn probe", stderr);
    put_shared_options(stderr, shared, input->is_channel);
    // A variable has values only at pixels, and the one that holds the place may not be NaN.
    const char *how = !is_nan ? " --all" : limn_program_has_view(input->program) ? "" : " --nan";
    fprintf(stderr, " --point %.9g,%.9g%s\n", x, y, how);
}
