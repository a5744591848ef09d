// Counting how often each line assigns each variable. Each such assignment is a turn, which a field
// can name as NAME@LINE#TURN.
#pragma once

#include "spirv/journal.h"

struct lm_module_names;

typedef struct lm_turn {
    uint32_t counter; // an index into lm_turns.counters
    uint32_t number;  // from 1
} lm_turn;

typedef struct lm_turn_counter {
    const char *variable;
    lm_place place;
    uint32_t count;
} lm_turn_counter;

// A zeroed one is empty.
typedef struct lm_turns {
    LM_ARRAY(lm_turn_counter) counters;
    uint32_t *counter_of; // for each of the module's words: 1 + its counter's index, or 0
} lm_turns;

// Counts an assignment to a whole variable. False when memory runs out.
bool lm_count_turn(lm_turns *turns, const struct lm_module_names *names, const lm_event *assignment,
                   lm_turn *turn);
// NAME@[FILE:]LINE[#TURN], from malloc. The last turn so far needs no number.
char *lm_field_of_turn(const lm_turns *turns, const struct lm_module_names *names, lm_turn turn);
void lm_turns_free(lm_turns *turns);
