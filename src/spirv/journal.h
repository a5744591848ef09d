// What a shader does, written down while it is lowered. An event names nodes in place of numbers,
// so walking the graph at a pixel tells which events happen there, and with what values.
//
// A *birth* is where a NaN first appears. Keeping a journal adds no node unless it `marks_births`,
// so otherwise the graph is the one that is drawn.
#pragma once

#include "spirv/spirv.h"

enum { LM_MAX_EVENTS = 1 << 23, LM_MAX_EVENT_NODES = 1 << 25 };

// Each kind says what its nodes are.
typedef enum lm_event_kind {
    LM_EVENT_PATH,       // a condition; the events on this path happen only where it holds
    LM_EVENT_BIRTH,      // a node of its own for each float that the instruction may have made NaN
    LM_EVENT_ASSIGNMENT, // the indices of `pointer`'s access chain, then the value
    LM_EVENT_CALL,       // the arguments
    LM_EVENT_RETURN,     // the value
    LM_EVENT_CALL_END,
    LM_EVENT_DISCARD,
    LM_EVENT_LOOP,
    LM_EVENT_STEP,     // starts each pass over the loop's header
    LM_EVENT_LOOP_END, // the REPEAT, if the loop is a region
} lm_event_kind;

typedef struct lm_event {
    uint8_t kind;
    uint8_t swizzle_length, swizzle[4]; // the components assigned, if those are several
    uint32_t instruction;               // its place in the module's words
    uint32_t function, pointer;         // ids
    uint32_t path;                      // 1 + the number of a PATH event, or 0 for every point
    lm_id time;                         // how many nodes the graph had by then
    uint32_t first, count;              // a run of the journal's `nodes`
} lm_event;

// A zeroed one is empty. Free the `items` of both arrays.
struct lm_journal {
    bool marks_births;
    LM_ARRAY(lm_event) events;
    LM_ARRAY(lm_id) nodes;
};
