// Adding crossings to a ring where the lattice's are too few.
// The lattice decides which parts exist, but has too few crossings to give the form of one that is
// barely wider than the tolerance. So wherever a ring turns sharply, the field is asked for more.
#include "outline/fit.h"

#include "path/vector.h"

// In units of `thin`.
#define FAR_GUESS 0.375   // from the way past it; the mouth of a sliver that vanished is nearer
#define GUESS_REACH 0.75  // from a guess to the edge
#define SHARP_TURN 0.08   // from a crossing to the chord over two crossings on each side
#define FINE_SPACING 0.14 // which puts a run on a side as long as `thin`

enum { FEW_CROSSINGS = 8, HALVINGS = 6 };

// The ring is not empty, and the index wraps around it.
static lm_vector place_at(const lm_ring *ring, size_t index) {
    while (index >= ring->count) index -= ring->count;
    return lm_position(ring->items[index]);
}

// Across the way from `from` to `to`, which has the inside on its left.
static lm_bracket bracket_across(lm_vector middle, lm_vector from, lm_vector to, double reach) {
    double length = lm_distance(from, to), scale = length > 0 ? reach / length : 0;
    double x = (to.y - from.y) * scale, y = (from.x - to.x) * scale;
    return (lm_bracket){{middle.x - x, middle.y - y}, {middle.x + x, middle.y + y}, false};
}

static limn_status shrink_all(lm_fitter *fitter) {
    limn_status status = LIMN_OK;
    for (size_t done = 0; done < fitter->brackets.count && !status; done += LM_MAX_BRACKETS) {
        size_t left = fitter->brackets.count - done;
        status = lm_shrink_brackets(&fitter->field, fitter->brackets.items + done,
                                    left < LM_MAX_BRACKETS ? left : LM_MAX_BRACKETS);
    }
    return status;
}

static lm_crossing crossing_in(lm_bracket bracket) {
    limn_vec2 at = lm_to_floats(lm_bracket_middle(bracket));
    return (lm_crossing){at.x, at.y, .is_cramped = true, .is_at_turn = true};
}

// ---- Guesses ----

// In a tangle a guess stays as it is, since the lattice's own rings do not cross.
static bool is_loose_guess(lm_crossing c) { return c.is_guessed && !c.is_tangled; }

// Of the guesses between two indices, marks those around samples that truly lie on the side that
// they bulge with. The others are around a sample that changed sides, and outline nothing.
static void mark_bulge(lm_ring *ring, size_t first, size_t last) {
    lm_vector o = lm_position(ring->items[first]);
    double twice_area = 0;
    for (size_t i = first + 1; i < last; i++) {
        lm_vector a = place_at(ring, i), b = place_at(ring, i + 1);
        twice_area += lm_cross(minus(a, o), minus(b, o));
    }
    for (size_t i = first; i < last; i++) {
        lm_crossing *c = &ring->items[i % ring->count];
        c->is_marked = is_loose_guess(*c) && c->true_sign * twice_area < 0;
    }
}

// Marks the guesses that outline something. The others would only blunt a corner, or leave a nick
// where a sliver has vanished. False if there are no guesses.
static bool mark_guesses(lm_ring *ring, double thin) {
    size_t n = ring->count, known = 0;
    for (size_t i = 0; i < n; i++) known += !is_loose_guess(ring->items[i]);
    if (known == n) return false;
    if (known < FEW_CROSSINGS) mark_bulge(ring, 0, n);
    for (size_t i = 0; i < n && known >= FEW_CROSSINGS; i++) {
        if (is_loose_guess(ring->items[i]) || !is_loose_guess(ring->items[i + 1 < n ? i + 1 : 0]))
            continue;
        size_t end = i + 1;
        while (is_loose_guess(ring->items[end % n])) end++;
        bool is_far = false;
        for (size_t k = i + 1; k < end; k++)
            is_far |= lm_segment_distance(place_at(ring, k), place_at(ring, i),
                                          place_at(ring, end)) > FAR_GUESS * thin;
        if (is_far) mark_bulge(ring, i, end);
    }
    return true;
}

// Moves the marked guesses to the edge, and drops the rest. One whose search runs along a sliver
// finds no edge, but still shows where to look on each side of that sliver.
static limn_status settle_guesses(lm_fitter *fitter, double thin) {
    lm_ring *ring = &fitter->ring;
    if (!mark_guesses(ring, thin)) return LIMN_OK;
    fitter->brackets.count = 0;
    for (size_t i = 0; i < ring->count; i++)
        if (ring->items[i].is_marked &&
            !LM_PUSH(fitter->brackets,
                     bracket_across(place_at(ring, i), place_at(ring, i + ring->count - 1),
                                    place_at(ring, i + 1), GUESS_REACH * thin)))
            return LIMN_ERROR_MEMORY;
    limn_status status = shrink_all(fitter);
    bool follows_guess = ring->count > 0 && is_loose_guess(ring->items[ring->count - 1]);
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < ring->count && !status; i++) {
        lm_crossing c = ring->items[i];
        bool is_guess = is_loose_guess(c);
        if (c.is_marked) {
            lm_bracket bracket = fitter->brackets.items[next++];
            c = bracket.is_found ? crossing_in(bracket)
                                 : (lm_crossing){c.x, c.y, .is_scaffold = true};
        }
        if (!is_loose_guess(c)) {
            c.is_guessed |= is_guess || follows_guess;
            ring->items[kept++] = c;
        }
        follows_guess = is_guess;
    }
    ring->count = kept;
    return status;
}

// ---- Sharp turns. A mark is for the step from its crossing to the next. ----

static void mark_sharp_turns(lm_ring *ring, double thin) {
    size_t n = ring->count;
    for (size_t i = 0; i < n; i++) {
        lm_vector at = place_at(ring, i + 2), from = place_at(ring, i), to = place_at(ring, i + 4);
        lm_vector in = minus(at, from), out = minus(to, at);
        lm_vector chord = minus(to, from);
        double twice_area = lm_cross(in, out), most = SHARP_TURN * thin;
        if (n > FEW_CROSSINGS && lm_dot(in, out) > 0 &&
            twice_area * twice_area < most * most * lm_dot(chord, chord))
            continue;
        ring->items[(i + 1) % n].is_marked = ring->items[(i + 2) % n].is_marked = true;
    }
}

static bool bracket_marked_steps(lm_fitter *fitter, double thin) {
    lm_ring *ring = &fitter->ring;
    fitter->brackets.count = 0;
    for (size_t i = 0; i < ring->count; i++) {
        lm_crossing *c = &ring->items[i];
        if (!c->is_marked) continue;
        lm_vector from = place_at(ring, i), to = place_at(ring, i + 1);
        double length = lm_distance(from, to);
        c->is_at_turn = true;
        c->is_marked = length > FINE_SPACING * thin && !c->is_tangled &&
                       !ring->items[(i + 1) % ring->count].is_tangled;
        if (c->is_marked &&
            !LM_PUSH(fitter->brackets, bracket_across(lm_between(from, to, 0.5), from, to,
                                                      fmin(1.5 * length, 1.5 * thin))))
            return false;
    }
    return true;
}

// Works from the end, so that the ring grows in place.
static bool insert_found(lm_fitter *fitter) {
    lm_ring *ring = &fitter->ring;
    size_t left = fitter->brackets.count, count = ring->count;
    for (size_t i = 0; i < left; i++) count += fitter->brackets.items[i].is_found;
    if (!LM_RESERVE(*ring, count)) return false;
    for (size_t from = ring->count, to = count; left > 0;) {
        lm_crossing c = ring->items[--from];
        if (c.is_marked) c.is_marked = fitter->brackets.items[--left].is_found;
        if (c.is_marked) {
            ring->items[--to] = crossing_in(fitter->brackets.items[left]);
            ring->items[to].is_marked = true;
        }
        ring->items[--to] = c;
    }
    ring->count = count;
    return true;
}

static void drop_scaffolds(lm_ring *ring) {
    size_t kept = 0;
    for (size_t i = 0; i < ring->count; i++) {
        if (!ring->items[i].is_scaffold)
            ring->items[kept++] = ring->items[i];
        else if (kept > 0)
            ring->items[kept - 1].is_guessed = ring->items[kept - 1].is_marked = true;
    }
    ring->count = kept;
}

limn_status lm_refine_ring(lm_fitter *fitter, double thin) {
    limn_status status = settle_guesses(fitter, thin);
    if (status) return status;
    mark_sharp_turns(&fitter->ring, thin);
    for (int round = 0; round < HALVINGS; round++) {
        if (!bracket_marked_steps(fitter, thin)) return LIMN_ERROR_MEMORY;
        if (round > 0 && fitter->brackets.count == 0) break;
        if ((status = shrink_all(fitter))) return status;
        if (!insert_found(fitter)) return LIMN_ERROR_MEMORY;
        if (round == 0) drop_scaffolds(&fitter->ring);
    }
    for (size_t i = 0; i < fitter->ring.count; i++) fitter->ring.items[i].is_marked = false;
    return LIMN_OK;
}
