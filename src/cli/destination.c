// Naming, opening and keeping a command's output files.
#include "cli/destination.h"

#include "cli/messages.h"
#include "cli/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char standard_output[] = "/dev/stdout";

bool lm_destination_plan(lm_destination *to, const lm_formats *formats, lm_output_options options,
                         const char *input, limn_error *error) {
    *to = (lm_destination){.is_binary = formats->is_binary, .is_chosen = !options.name};
    if (!lm_choose_format(formats, options.format, options.name, &to->format, error)) return false;
    if (!options.name) return lm_output_name_after(&to->name, input, to->format.name, error);
    to->name.path = strdup(strcmp(options.name, "-") ? options.name : standard_output);
    return to->name.path || lm_fail_memory(error);
}

bool lm_destination_is_standard_output(const lm_destination *to) {
    return to->name.path && strcmp(to->name.path, standard_output) == 0;
}

bool lm_destination_open(lm_destination *to, const lm_input *input, int frame, limn_error *error) {
    if (to->first_path)
        free(to->path);
    else
        to->first_path = to->path;
    if (!(to->path = lm_output_name_of_frame(&to->name, frame))) return lm_fail_memory(error);
    to->file_count++;
    to->replaced_count += access(to->path, F_OK) == 0;
    lm_discard_on_signal(&to->file, 1);
    if (!lm_input_protect(input, to->path, error) || !lm_output_open(&to->file, to->path, error))
        return false;
    return !to->is_binary || !isatty(to->file.descriptor) ||
           lm_fail_usage(error, "a terminal cannot show a picture's bytes; pipe them to a program, "
                                "or name a file with -o");
}

static void report(const lm_destination *to) {
    bool replaced_all = to->replaced_count == to->file_count;
    fprintf(stderr, "limn: %s ", replaced_all ? "replaced" : "wrote");
    if (to->first_path) fprintf(stderr, "%s to ", to->first_path);
    fputs(to->path, stderr);
    if (to->replaced_count && !replaced_all)
        fprintf(stderr, ", and replaced %d of those %d", to->replaced_count, to->file_count);
    if (to->name.is_renamed) fputs(", so as not to replace the input", stderr);
    fputc('\n', stderr);
}

bool lm_destination_close(lm_destination *to, bool is_complete, limn_error *error) {
    bool is_kept = is_complete && (!to->file.is_open || lm_output_commit(&to->file, error));
    lm_output_close(&to->file);
    lm_discard_on_signal(NULL, 0);
    if (is_kept && to->is_chosen) report(to);
    free(to->name.path);
    free(to->path);
    free(to->first_path);
    return is_kept;
}
