// Counting assignments by variable and line, as src/spirv/watch.c does for a field.
#include "probe/turns.h"

#include "base/listing.h"
#include "probe/names.h"

#include <stdlib.h>
#include <string.h>

static bool is_same(const lm_tally *a, const lm_tally *b) {
    return a->place.file == b->place.file && a->place.line == b->place.line &&
           strcmp(a->variable, b->variable) == 0;
}

bool lm_take_turn(lm_turns *turns, const lm_names *names, const lm_event *assignment,
                  lm_turn *turn) {
    const lm_module *module = names->module;
    if (!turns->tally_of && !(turns->tally_of = calloc(module->word_count, sizeof(uint32_t))))
        return false;
    uint32_t *known = &turns->tally_of[assignment->instruction];
    if (!*known) {
        lm_tally own = {lm_name_of(module, assignment->pointer),
                        lm_source_map_find(module->map, names->lines[assignment->instruction]), 0};
        uint32_t index = 0;
        while (index < turns->tallies.count && !is_same(&turns->tallies.items[index], &own))
            index++;
        if (index == turns->tallies.count && !LM_PUSH(turns->tallies, own)) return false;
        *known = index + 1;
    }
    *turn = (lm_turn){*known - 1, ++turns->tallies.items[*known - 1].count};
    return true;
}

char *lm_field_of_turn(const lm_turns *turns, const lm_names *names, lm_turn turn) {
    const lm_tally *tally = &turns->tallies.items[turn.tally];
    bool is_own = tally->place.file == names->module->map->files.items;
    lm_listing field = {0};
    lm_listing_print(&field, "%s@", tally->variable);
    if (!is_own) lm_listing_print(&field, "%s:", tally->place.file->name);
    lm_listing_print(&field, "%u", tally->place.line);
    if (turn.number < tally->count) lm_listing_print(&field, "#%u", turn.number);
    return lm_listing_take(&field);
}

void lm_turns_free(lm_turns *turns) {
    free(turns->tallies.items);
    free(turns->tally_of);
}
