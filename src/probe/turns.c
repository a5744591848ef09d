// Counting assignments by variable and line, as src/spirv/watch.c does for a field.
#include "probe/turns.h"

#include "base/listing.h"
#include "probe/names.h"

#include <stdlib.h>
#include <string.h>

static bool is_same(const lm_turn_counter *a, const lm_turn_counter *b) {
    return a->place.file == b->place.file && a->place.line == b->place.line &&
           strcmp(a->variable, b->variable) == 0;
}

bool lm_count_turn(lm_turns *turns, const lm_module_names *names, const lm_event *assignment,
                   lm_turn *turn) {
    const lm_module *module = names->module;
    if (!turns->counter_of && !(turns->counter_of = calloc(module->word_count, sizeof(uint32_t))))
        return false;
    uint32_t *known = &turns->counter_of[assignment->instruction];
    if (!*known) {
        lm_turn_counter own = {lm_name_of(module, assignment->pointer),
                               lm_instruction_place(names, assignment->instruction), 0};
        uint32_t index = 0;
        while (index < turns->counters.count && !is_same(&turns->counters.items[index], &own))
            index++;
        if (index == turns->counters.count && !LM_PUSH(turns->counters, own)) return false;
        *known = index + 1;
    }
    *turn = (lm_turn){*known - 1, ++turns->counters.items[*known - 1].count};
    return true;
}

char *lm_field_of_turn(const lm_turns *turns, const lm_module_names *names, lm_turn turn) {
    const lm_turn_counter *counter = &turns->counters.items[turn.counter];
    lm_listing field = {0};
    lm_listing_print(&field, "%s@", counter->variable);
    if (!lm_is_in_main_file(names, counter->place))
        lm_listing_print(&field, "%s:", counter->place.file->name);
    lm_listing_print(&field, "%u", counter->place.line);
    if (turn.number < counter->count) lm_listing_print(&field, "#%u", turn.number);
    return lm_listing_take(&field);
}

void lm_turns_free(lm_turns *turns) {
    free(turns->counters.items);
    free(turns->counter_of);
}
