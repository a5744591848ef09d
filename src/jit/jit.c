// Finding the hot structures, and keeping their routines.
#include "jit/jit.h"

#include "base/executable.h"
#include "base/platform/memory.h"
#include "jit/compile.h"
#include "jit/structure.h"

#include <stdlib.h>
#include <string.h>

enum {
    COUNTERS = 4096,
    BUCKETS = 4096,
    MAX_ROUTINES = BUCKETS / 2,
    MAX_KEPT_INSTRS = 1 << 19,
    MAX_LENGTH = 1 << 15, // of a tape
};

// Heat counts the instructions that the kernels run on blocks. After this much, a routine would
// have saved about the time that compiling it takes.
enum { HEAT_FOR_A_ROUTINE = 2000, HEAT_FOR_AN_INSTRUCTION = 50 };

enum { USUAL_STEPS = 16 }; // of a loop

// A counter belongs to one structure. Another with the same slot subtracts its own heat, and takes
// the counter over once that reaches 0.
typedef struct counter {
    uint32_t tag, heat;
} counter;

typedef struct entry {
    lm_routine routine; // without a function if the tape cannot be compiled
    uint64_t hash;
    uint32_t first, length; // in `structures`; 0 long once a complete routine replaces it
    bool is_complete;
} entry;

struct lm_jit {
    int width; // 0 if there can be no machine code
    lm_jit_mode mode;
    counter counters[COUNTERS];
    uint16_t buckets[BUCKETS]; // one more than an entry's index, or 0
    LM_ARRAY(entry) entries;
    LM_ARRAY(lm_structure) structures;
    uint64_t version; // of the entries
    lm_executable code;
    lm_compiler compiler;
    lm_jit_frame *frame;
    size_t frame_bytes;
};

lm_jit *lm_jit_create(const lm_kernels *kernels, lm_jit_mode mode) {
    lm_jit *jit = calloc(1, sizeof *jit);
    if (!jit) return NULL;
    jit->mode = mode;
    if (mode != LM_JIT_NEVER && strcmp(kernels->name, "avx2") == 0) jit->width = 8;
    if (mode != LM_JIT_NEVER && strcmp(kernels->name, "avx512") == 0) jit->width = 16;
    return jit;
}

void lm_jit_destroy(lm_jit *jit) {
    if (!jit) return;
    free(jit->entries.items);
    free(jit->structures.items);
    lm_executable_free(&jit->code);
    lm_compiler_free(&jit->compiler);
    lm_free_aligned(jit->frame);
    free(jit);
}

// Puts a tape's structure after those that are kept, where there must be room, and returns its
// hash.
static uint64_t write_structure(lm_jit *jit, lm_tape tape, const lm_table_data *tables) {
    typedef uint64_t halves __attribute__((vector_size(sizeof(lm_structure))));
    lm_structure *to = jit->structures.items + jit->structures.count;
    halves sum = {0};
    int width = jit->width;
    for (uint32_t at = 0; at < tape.length; at++) {
        lm_structure structure = to[at] = lm_structure_of(&tape.instrs[at], tables, width);
        sum = (sum << 7 | sum >> 57) + sum + (halves)structure;
    }
    uint64_t hash = (sum[0] ^ sum[0] >> 32) * 0x9e3779b97f4a7c15u + sum[1];
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93u;
    return hash ^ hash >> 32;
}

// For the structure that was last written.
static entry *find_entry(const lm_jit *jit, uint64_t hash, uint32_t length) {
    const lm_structure *kept = jit->structures.items, *wanted = kept + jit->structures.count;
    for (size_t at = hash % BUCKETS; jit->buckets[at]; at = (at + 1) % BUCKETS) {
        entry *e = &jit->entries.items[jit->buckets[at] - 1];
        if (e->hash == hash && e->length == length &&
            memcmp(kept + e->first, wanted, length * sizeof *kept) == 0)
            return e;
    }
    return NULL;
}

static uint64_t work_of(lm_tape tape) {
    uint64_t work = 0;
    for (uint32_t at = 0, depth = 0; at < tape.length; at++) {
        depth += tape.instrs[at].op == LM_OP_LOOP;
        depth -= tape.instrs[at].op == LM_OP_REPEAT;
        work += depth ? USUAL_STEPS : 1;
    }
    return work;
}

static bool heat_up(lm_jit *jit, uint64_t hash, lm_tape tape, uint32_t blocks) {
    counter *c = &jit->counters[hash % COUNTERS];
    uint64_t heat = blocks * work_of(tape);
    if (c->tag == hash >> 32) {
        heat += c->heat;
    } else if (c->heat > heat && jit->mode != LM_JIT_ALWAYS) {
        c->heat -= (uint32_t)heat;
        return false;
    }
    c->tag = (uint32_t)(hash >> 32);
    bool is_hot = heat >= HEAT_FOR_A_ROUTINE + HEAT_FOR_AN_INSTRUCTION * tape.length;
    c->heat = is_hot ? 0 : (uint32_t)heat;
    return is_hot || jit->mode == LM_JIT_ALWAYS;
}

static void forget_routines(lm_jit *jit) {
    memset(jit->buckets, 0, sizeof jit->buckets);
    jit->entries.count = jit->structures.count = 0;
    lm_executable_free(&jit->code);
}

static bool reserve_frame(lm_jit *jit, size_t bytes) {
    if (bytes <= jit->frame_bytes) return true;
    lm_jit_frame *frame = lm_allocate_aligned(2 * bytes);
    if (!frame) return false;
    lm_free_aligned(jit->frame);
    jit->frame = frame;
    jit->frame_bytes = 2 * bytes;
    return true;
}

// A path's search does nearly all the work of its tape, and gains from the kernels' eight vectors.
static bool has_call(lm_tape tape) {
    for (uint32_t at = 0; at < tape.length; at++)
        if (tape.instrs[at].op == LM_OP_CALL) return true;
    return false;
}

// Makes what the compiler holds executable. If the system refuses, there is no more machine code.
static lm_routine install(lm_jit *jit, lm_tape tape) {
    const lm_compiler *c = &jit->compiler;
    size_t size = c->assembler.bytes.count;
    if (!lm_executable_has_room(&jit->code, size)) forget_routines(jit);
    if (!lm_executable_has_room(&jit->code, size)) return (lm_routine){0};
    const char *code = lm_executable_add(&jit->code, c->assembler.bytes.items, size);
    if (!code) {
        jit->width = 0;
        return (lm_routine){0};
    }
    code += c->entry;
    lm_routine routine = {NULL, jit->width, (uint32_t)c->layout.wide_stages.count, 0, false};
    memcpy(&routine.function, &code, sizeof code);
    for (const lm_instr *instr = tape.instrs; instr->op != LM_OP_OUTPUT; instr++)
        routine.wide_count += instr->axes == LM_ON_POINT;
    return routine;
}

// NULL when memory runs out.
static entry *add_entry(lm_jit *jit, uint64_t hash, bool is_complete, lm_tape tape,
                        const lm_table_data *tables) {
    jit->version++;
    if (jit->entries.count == MAX_ROUTINES || jit->structures.count > MAX_KEPT_INSTRS)
        forget_routines(jit);
    lm_routine routine = {0};
    if (!has_call(tape)) {
        if (!lm_compile_tape(&jit->compiler, jit->width, is_complete, tape, tables) ||
            !reserve_frame(jit, jit->compiler.frame_bytes))
            return NULL;
        routine = install(jit, tape);
    }
    entry added = {routine, hash, (uint32_t)jit->structures.count, tape.length, is_complete};
    if (!LM_PUSH(jit->entries, added)) return NULL;
    if (jit->width) write_structure(jit, tape, tables);
    jit->structures.count += tape.length;

    size_t at = hash % BUCKETS;
    while (jit->buckets[at]) at = (at + 1) % BUCKETS;
    jit->buckets[at] = (uint16_t)jit->entries.count;
    return &jit->entries.items[jit->entries.count - 1];
}

bool lm_jit_find(lm_jit *jit, lm_tape tape, const lm_table_data *tables, uint32_t blocks,
                 lm_routine **routine) {
    *routine = NULL;
    if (!jit->width || tape.length > MAX_LENGTH) return true;
    if (!LM_RESERVE(jit->structures, jit->structures.count + tape.length)) return false;
    uint64_t hash = write_structure(jit, tape, tables);
    entry *found = find_entry(jit, hash, tape.length);
    if (!found && !heat_up(jit, hash, tape, blocks)) return true;
    bool needs_more = found && found->routine.has_failed && !found->is_complete;
    if (needs_more) found->length = 0;
    if (!found || needs_more) found = add_entry(jit, hash, needs_more, tape, tables);
    if (found && found->routine.function) *routine = &found->routine;
    return found != NULL;
}

bool lm_jit_find_again(lm_jit *jit, lm_tape tape, const lm_table_data *tables, uint32_t blocks,
                       lm_jit_memo *memo) {
    if (memo->routine && memo->version == jit->version && !memo->routine->has_failed) return true;
    bool ok = lm_jit_find(jit, tape, tables, blocks, &memo->routine);
    memo->version = jit->version;
    return ok;
}

lm_jit_frame *lm_jit_frame_of(lm_jit *jit) { return jit->frame; }

bool lm_jit_run(lm_jit *jit, const lm_jit_call *call) {
    lm_jit_frame *frame = jit->frame;
    ptrdiff_t word = sizeof(float);
    frame->instrs = call->tape.instrs;
    frame->tables = call->tables;
    frame->targets = call->targets;
    frame->columns_end = (const char *)frame + word * call->columns;
    frame->rows_end = (const char *)frame + word * call->rows;
    frame->stride = call->targets->stride;
    frame->group_stride = LM_GROUP_ROWS * frame->stride - word * call->columns;
    frame->max_steps = call->max_steps / call->routine->stage_count;
    bool is_done = call->routine->function(frame);
    call->routine->has_failed |= !is_done;
    return is_done;
}
