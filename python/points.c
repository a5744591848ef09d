// Feeds NumPy's arrays to a query in batches, so that converted points are still in the cache and
// the call can be cancelled. The same loop in Python costs a quarter as much as simple distances.
#include "watch.h"

#include <limn/program.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Batches grow for as long as they are quick, up to the size that a query itself works in.
enum { FIRST_BATCH = 1 << 10, LARGEST_BATCH = 1 << 16, QUICK_CLOCKS = CLOCKS_PER_SEC / 50 };

// These two are as in limn/_query.py.
typedef enum question { DISTANCE, INSIDE, GRADIENT } question;
typedef struct points {
    const void *x, *y;
    ptrdiff_t x_step, y_step; // in numbers
    size_t count;
    bool is_double;
} points;

// The steps that arrays usually have get loops of their own, which the compiler vectorises.
#define DEFINE_GATHER(type)                                                                      \
    static void gather_##type(const points *p, ptrdiff_t start, ptrdiff_t count,                 \
                              limn_vec2 *restrict to) {                                          \
        const type *x = (const type *)p->x + start * p->x_step;                                  \
        const type *y = (const type *)p->y + start * p->y_step;                                  \
        if (are_pairs(p, sizeof(type)))                                                          \
            for (ptrdiff_t i = 0; i < count; i++)                                                \
                to[i] = (limn_vec2){(float)x[2 * i], (float)x[2 * i + 1]};                       \
        else if (p->x_step == 1 && p->y_step == 1)                                               \
            for (ptrdiff_t i = 0; i < count; i++) to[i] = (limn_vec2){(float)x[i], (float)y[i]}; \
        else                                                                                     \
            for (ptrdiff_t i = 0; i < count; i++)                                                \
                to[i] = (limn_vec2){(float)x[i * p->x_step], (float)y[i * p->y_step]};           \
    }

static bool are_pairs(const points *p, size_t size) {
    return p->x_step == 2 && p->y_step == 2 && p->y == (const char *)p->x + size;
}

DEFINE_GATHER(float)
DEFINE_GATHER(double)

static bool ask(limn_query *query, question asked, const limn_vec2 *batch, size_t start,
                size_t count, void *answers, limn_error *error) {
    if (asked == DISTANCE)
        return limn_query_distances(query, batch, count, (float *)answers + start, error);
    if (asked == INSIDE)
        return limn_query_insides(query, batch, count, (bool *)answers + start, error);
    return limn_query_gradients(query, batch, count, NULL, (limn_vec2 *)answers + start, error);
}

static bool fail(limn_error *error, limn_status status, const char *message) {
    error->status = status;
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

EXPORTED bool limn_python_answer(limn_query *query, question asked, const points *p, void *answers,
                                 const watch *watched, limn_error *error) {
    limn_vec2 *copy = NULL;
    if (p->count > 0 && (p->is_double || !are_pairs(p, sizeof(float)))) {
        copy = malloc((p->count < LARGEST_BATCH ? p->count : LARGEST_BATCH) * sizeof *copy);
        if (!copy) return fail(error, LIMN_ERROR_MEMORY, "out of memory");
    }
    bool ok = true;
    for (size_t start = 0, size = FIRST_BATCH; ok && start < p->count;) {
        size_t count = p->count - start < size ? p->count - start : size;
        bool may_grow = size < LARGEST_BATCH && count == size;
        clock_t began = may_grow ? clock() : 0;
        if (copy)
            (p->is_double ? gather_double : gather_float)(p, (ptrdiff_t)start, (ptrdiff_t)count,
                                                          copy);
        const limn_vec2 *batch = copy ? copy : (const limn_vec2 *)p->x + start;
        ok = watched->is_cancelled ? fail(error, LIMN_ERROR_CANCELLED, "cancelled")
                                   : ask(query, asked, batch, start, count, answers, error);
        if (may_grow && clock() - began < QUICK_CLOCKS) size *= 8;
        start += count;
    }
    free(copy);
    return ok;
}
