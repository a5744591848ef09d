// Where groups of loops come nearest to each other.
#pragma once

#include "base/work.h"
#include "outline/loops.h"

typedef struct lm_grouped_loop {
    uint32_t set, group, loop;
} lm_grouped_loop;

typedef LM_ARRAY(lm_vector) lm_places;

// Within each set, joins the groups by the shortest links that connect them all, and adds the
// middle of each link, to within `spacing`. It reorders `members`. False when memory runs out, or
// after a cancel.
bool lm_connect_groups(lm_places *places, const lm_loops *loops, lm_grouped_loop *members,
                       size_t count, double spacing, lm_work *work);
