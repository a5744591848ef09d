// Sorting a bin's layers into its parts: a small layer by its box, and a large one by intervals.
#include "render/layers/bin.h"

#include <stdlib.h>
#include <string.h>

void lm_bin_clear(lm_bin *bin) {
    for (size_t i = 0; i < bin->held.count; i++) free(bin->held.items[i].own);
    bin->entries.count = bin->held.count = 0;
}

void lm_bin_free(lm_bin *bin) {
    lm_bin_clear(bin);
    free(bin->entries.items);
    free(bin->held.items);
}

typedef struct splitter {
    lm_layer_worker *worker;
    const lm_bin *bin;
    const lm_subtiles *split;
    lm_bin *parts;
    int shift, columns;
    int depth; // of the open groups
} splitter;

static lm_lanes parts_meeting(const splitter *s, lm_rect r) {
    int x = r.x - s->bin->tile.x, y = r.y - s->bin->tile.y;
    unsigned row = (2u << ((x + r.width - 1) >> s->shift)) - (1u << (x >> s->shift)), lanes = 0;
    for (int i = y >> s->shift; i <= (y + r.height - 1) >> s->shift; i++)
        lanes |= row << i * s->columns;
    return (lm_lanes)lanes;
}

// A tape gets a copy only if it has halved, which bounds the memory of all the bins.
static bool hold(lm_bin *part, lm_bound_layer whole, lm_tape pruned) {
    lm_held_tape held = {whole, NULL};
    if (!LM_RESERVE(part->held, part->held.count + 1)) return false;
    if (pruned.length <= whole.tape.length / 2) {
        if (!(held.own = malloc(pruned.length * sizeof(lm_instr)))) return false;
        held.bound.tape = (lm_tape){
            memcpy(held.own, pruned.instrs, pruned.length * sizeof(lm_instr)), pruned.length};
    }
    part->held.items[part->held.count++] = held;
    part->entries.items[part->entries.count - 1].held = (uint32_t)part->held.count;
    return true;
}

static bool add(const splitter *s, const lm_bin_entry *entry, lm_lanes lanes) {
    EACH_LANE (lane, lanes)
        if (!LM_PUSH(s->parts[lane].entries, *entry)) return false;
    return true;
}

static bool add_pruned(const splitter *s, const lm_bin_entry *entry, lm_lanes lanes) {
    lm_layer_worker *w = s->worker;
    lm_bound_layer bound = lm_bind_entry(w, s->bin, entry);
    lm_ink_verdict found;
    if (!bound.tape.instrs || !lm_classify_ink(w, bound, &s->split->boxes, lanes, &found))
        return false;
    lanes &= (lm_lanes)~found.clear;
    EACH_LANE (lane, entry->may_be_opaque && s->depth == 0 ? found.solid : 0)
        lm_bin_clear(&s->parts[lane]);
    if (!add(s, entry, lanes)) return false;
    if (!entry->held || !lanes) return true;
    if (!lm_prune(&w->pruner, bound.tape, lanes, LM_FOR_MORE, &w->pruned)) return false;
    EACH_LANE (lane, lanes)
        if (!hold(&s->parts[lane], bound, w->pruned.tapes[lane])) return false;
    return true;
}

bool lm_split_bin(lm_layer_worker *worker, const lm_bin *bin, const lm_subtiles *split,
                  lm_bin *parts) {
    splitter s = {worker,
                  bin,
                  split,
                  parts,
                  __builtin_ctz((unsigned)split->side),
                  (bin->tile.width - 1) / split->side + 1,
                  0};
    for (int i = 0; i < split->count; i++) {
        lm_bin_clear(&parts[i]);
        parts[i].tile = split->tiles[i];
    }
    int64_t large_area = (int64_t)bin->tile.width * bin->tile.height / split->count * 2;
    for (size_t i = 0; i < bin->entries.count; i++) {
        const lm_bin_entry *entry = &bin->entries.items[i];
        lm_rect r = lm_overlap(entry->rect, bin->tile);
        lm_lanes lanes = parts_meeting(&s, r);
        s.depth += (entry->kind == LM_LAYER_PUSH) - (entry->kind == LM_LAYER_POP);
        bool is_large = (int64_t)r.width * r.height >= large_area && entry->kind == LM_LAYER_PAINT;
        if (worker->job->prunes && (entry->held || is_large)) {
            if (!add_pruned(&s, entry, lanes)) return false;
            continue;
        }
        if (!add(&s, entry, lanes)) return false;
        EACH_LANE (lane, entry->held ? lanes : 0) {
            lm_bound_layer bound = bin->held.items[entry->held - 1].bound;
            if (!hold(&parts[lane], bound, bound.tape)) return false;
        }
    }
    return true;
}
