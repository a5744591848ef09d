// When tapes get machine code, and when it hands over to the kernels. render/random_graphs.c holds
// what it computes to the definitions.
#include "base/platform/denormals.h"
#include "jit/jit.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

#ifdef __linux__
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { SIDE = 16, MOST_INSTRS = 32, SKIPPED = 77 };

typedef struct short_tape {
    lm_instr instrs[MOST_INSTRS];
    uint32_t length;
} short_tape;

static void append(short_tape *t, lm_op op, lm_word immediate) {
    t->instrs[t->length] =
        (lm_instr){(uint8_t)op, LM_FLOAT, LM_ON_POINT, LM_ON_POINT, {t->length - 1, immediate.u}};
    t->length++;
}

// x + y, and then each operation in turn with the same immediate.
static short_tape chain(const lm_op *ops, size_t count, float immediate) {
    short_tape t = {{{LM_OP_X, LM_FLOAT, 0, LM_ON_X, {0}},
                     {LM_OP_Y, LM_FLOAT, 0, LM_ON_Y, {0}},
                     {LM_OP_ADD, LM_FLOAT, LM_ON_X | LM_ON_Y << 2, LM_ON_POINT, {0, 1}}},
                    3};
    for (size_t i = 0; i < count; i++) append(&t, ops[i], (lm_word){.f = immediate});
    append(&t, LM_OP_OUTPUT, (lm_word){0});
    return t;
}

static lm_routine *find(lm_jit *jit, const short_tape *t, uint32_t blocks) {
    lm_routine *routine;
    assert_true(lm_jit_find(jit, (lm_tape){t->instrs, t->length}, NULL, blocks, &routine));
    return routine;
}

// Returns whether the routine finished. If so, its values must be the definitions'.
static bool run(lm_jit *jit, lm_routine *routine, const short_tape *t) {
    assert_non_null(routine);
    lm_jit_frame *frame = lm_jit_frame_of(jit);
    for (int i = 0; i < SIDE; i++) frame->xs[i] = (float)i, frame->ys[i] = (float)(SIDE * i);
    float found[SIDE * SIDE];
    lm_target target = {found, SIDE * sizeof(float)};
    if (!lm_jit_run(jit,
                    &(lm_jit_call){routine, {t->instrs, t->length}, NULL, &target, SIDE, SIDE}))
        return false;
    for (int i = 0; i < SIDE * SIDE; i++) {
        lm_word value = {.f = (float)i};
        for (const lm_instr *instr = t->instrs + 3; instr->op != LM_OP_OUTPUT; instr++)
            value = lm_op_apply(instr->op, value, (lm_word){.u = instr->args[1]}, (lm_word){0});
        assert_true(found[i] == value.f);
    }
    return true;
}

// Each test runs on the instruction set in its state.
static lm_jit *create(void **state, lm_jit_mode mode) {
    const lm_kernels *kernels = lm_kernels_find(*state, NULL);
    if (!kernels) skip();
    return lm_jit_create(kernels, mode);
}

static void a_structure_is_compiled_once_it_has_run_for_long(void **state) {
    lm_jit *jit = create(state, LM_JIT_WHEN_HOT);
    int blocks = 0;
    for (short_tape t; t = chain((lm_op[]){LM_OP_MUL}, 1, (float)blocks), !find(jit, &t, 1);)
        assert_true(++blocks < 10000);
    assert_true(blocks > 100);
    short_tape same = chain((lm_op[]){LM_OP_MUL}, 1, -0.25f),
               other = chain((lm_op[]){LM_OP_DIV}, 1, 3);
    assert_true(run(jit, find(jit, &same, 1), &same));
    assert_null(find(jit, &other, 1));
    lm_jit_destroy(jit);
}

static void nothing_is_compiled_when_that_is_turned_off(void **state) {
    lm_jit *jit = create(state, LM_JIT_NEVER);
    short_tape t = chain((lm_op[]){LM_OP_MUL}, 1, 2);
    assert_null(find(jit, &t, 1000000));
    lm_jit_destroy(jit);
}

static void a_minimum_with_nan_has_a_routine_of_its_own(void **state) {
    lm_jit *jit = create(state, LM_JIT_ALWAYS);
    const float limits[] = {100, NAN, INFINITY, 7};
    for (size_t i = 0; i < LM_COUNT(limits); i++) {
        short_tape t = chain((lm_op[]){LM_OP_MIN}, 1, limits[i]);
        assert_true(run(jit, find(jit, &t, 1), &t));
    }
    lm_jit_destroy(jit);
}

static void the_first_huge_angle_brings_a_complete_routine(void **state) {
    lm_jit *jit = create(state, LM_JIT_ALWAYS);
    const lm_op ops[] = {LM_OP_MUL, LM_OP_SIN};
    short_tape small = chain(ops, 2, 3), huge = chain(ops, 2, 1e4f);
    assert_true(run(jit, find(jit, &small, 1), &small));
    assert_false(run(jit, find(jit, &huge, 1), &huge));
    assert_true(run(jit, find(jit, &huge, 1), &huge));
    assert_true(run(jit, find(jit, &small, 1), &small));
    lm_jit_destroy(jit);
}

static void more_structures_than_are_kept_all_run(void **state) {
    enum { BITS = 12, STRUCTURES = 3000 };
    lm_jit *jit = create(state, LM_JIT_ALWAYS);
    for (int n = 0; n < STRUCTURES + 100; n++) {
        lm_op ops[BITS];
        for (int bit = 0; bit < BITS; bit++)
            ops[bit] = n % STRUCTURES >> bit & 1 ? LM_OP_ADD : LM_OP_MUL;
        short_tape t = chain(ops, BITS, 1.25f);
        assert_true(run(jit, find(jit, &t, 1), &t));
    }
    lm_jit_destroy(jit);
}

#ifdef __linux__
// As SELinux and systemd's MemoryDenyWriteExecute do.
static bool forbid_executable_memory(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                 &(struct sock_fprog){LM_COUNT(rules), rules}) == 0;
}

// The refusal leaves the page of the first routine writable, so that one must go too.
static void a_system_that_refuses_leaves_all_to_the_kernels(void **state) {
    lm_jit *jit = create(state, LM_JIT_ALWAYS);
    short_tape first = chain((lm_op[]){LM_OP_MUL}, 1, 2),
               second = chain((lm_op[]){LM_OP_DIV}, 1, 3);
    assert_non_null(find(jit, &first, 1));
    pid_t child = fork();
    if (child == 0)
        _exit(!forbid_executable_memory() ? SKIPPED
                                          : find(jit, &second, 1) || find(jit, &first, 1));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    lm_jit_destroy(jit);
    if (WEXITSTATUS(status) == SKIPPED) skip();
    assert_int_equal(status, 0);
}
#else
static void a_system_that_refuses_leaves_all_to_the_kernels(void **state) { skip(); }
#endif

#define ON_EACH_SET(test) \
    cmocka_unit_test_prestate(test, "avx2"), cmocka_unit_test_prestate(test, "avx512")

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {
        ON_EACH_SET(a_structure_is_compiled_once_it_has_run_for_long),
        ON_EACH_SET(nothing_is_compiled_when_that_is_turned_off),
        ON_EACH_SET(a_minimum_with_nan_has_a_routine_of_its_own),
        ON_EACH_SET(the_first_huge_angle_brings_a_complete_routine),
        ON_EACH_SET(more_structures_than_are_kept_all_run),
        ON_EACH_SET(a_system_that_refuses_leaves_all_to_the_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
