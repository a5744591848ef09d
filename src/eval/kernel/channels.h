// The nearest edge of each channel, for multi-channel distances.
#pragma once

#include "eval/kernel/path_search.h"

// Two edges are equally near a point beyond their corner. The one that the point lies more squarely
// beside must win, so an edge seems nearer by this share of the square of its side.
#define SQUARENESS 0x1p-8f

INLINE void mark_edges(lm_channel_search *s, int lane, const vf squares[LM_CHANNELS + 1]) {
    vf x = load(s->x + lane), y = load(s->y + lane), side, limits[1 << LM_CHANNELS];
    UNROLLED for (int i = 0; i <= LM_CHANNELS; i++) {
        vf limit = lower(root(higher(squares[i], splat(0.0f))) + 2 * s->radius,
                         splat(s->reach + s->radius)) *
                   (1 + 2 * SQUARENESS);
        limits[i < LM_CHANNELS ? 1 << i : 0] = limit * limit;
    }
    UNROLLED for (int colors = 3; colors < 1 << LM_CHANNELS; colors++) limits[colors] =
        higher(limits[colors & (colors - 1)], limits[colors & -colors]);
    for (size_t i = 0; i < s->count; i++) {
        vf square = square_to_edge(&s->edges[s->list[i] >> LM_CHANNELS], x, y, &side);
        unsigned lanes = mask_bits(less_equal(square, limits[s->list[i] % (1 << LM_CHANNELS)]));
        s->matters[i] = (lm_lanes)((lane ? s->matters[i] : 0) | lanes << lane);
    }
}

static void search_channels(lm_channel_search *s) {
    for (int lane = 0; lane < LM_LANES; lane += WIDTH) {
        vf x = load(s->x + lane), y = load(s->y + lane), squares[LM_CHANNELS + 1],
           sides[LM_CHANNELS] = {0};
        UNROLLED for (int c = 0; c <= LM_CHANNELS; c++) squares[c] = splat(INFINITY);
        for (const lm_colored_edge *at = s->list; at < s->list + s->count; at++) {
            vf side, square = square_to_edge(&s->edges[*at >> LM_CHANNELS], x, y, &side);
            squares[LM_CHANNELS] = lower(square, squares[LM_CHANNELS]);
            square -= side * side * SQUARENESS;
            UNROLLED for (int c = 0; c < LM_CHANNELS; c++) {
                mask wins = less(square, squares[c]) & bits_mask(0u - (*at >> c & 1));
                squares[c] = pick(wins, square, squares[c]);
                sides[c] = pick(wins, side, sides[c]);
            }
        }
        UNROLLED for (int c = 0; c < LM_CHANNELS; c++) store(s->squares[c] + lane, squares[c]),
            store(s->sides[c] + lane, sides[c]);
        store(s->least_square + lane, squares[LM_CHANNELS]);
        if (s->matters) mark_edges(s, lane, squares);
    }
}
