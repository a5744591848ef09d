// Every interval rule, on every instruction set, encloses the scalar definition at points inside
// its operands, and each thing that it decides is true there.
#include "base/platform/denormals.h"
#include "eval/prune.h"
#include "support/words.h"

typedef struct operand {
    lm_word low, high;
    bool nan;
} operand;

static bool is_below(lm_word a, lm_word b, lm_type type) {
    return type == LM_FLOAT ? a.f < b.f : a.i < b.i;
}

static lm_word random_end(rng *r, lm_type type) {
    lm_word word = random_word(r, type);
    return type == LM_FLOAT && isnan(word.f) ? (lm_word){0} : word;
}

static operand random_operand(rng *r, lm_type type) {
    lm_word a = random_end(r, type), b = rng_below(r, 4) ? random_end(r, type) : a;
    if (type == LM_FLOAT && isnormal(a.f) && rng_below(r, 3) == 0)
        b = lm_float_word(a.f * (1.0f + ldexpf(1.0f, -(int)rng_below(r, 24))));
    bool nan = type == LM_FLOAT && rng_below(r, 10) == 0;
    return is_below(b, a, type) ? (operand){b, a, nan} : (operand){a, b, nan};
}

static bool is_tame(operand o) {
    return !o.nan && fabsf(o.low.f) <= LM_TAME_SIZE && fabsf(o.high.f) <= LM_TAME_SIZE;
}

static operand random_tame_operand(rng *r) {
    operand o = random_operand(r, LM_FLOAT);
    return (operand){{.f = fminf(fmaxf(o.low.f, -LM_TAME_SIZE), LM_TAME_SIZE)},
                     {.f = fminf(fmaxf(o.high.f, -LM_TAME_SIZE), LM_TAME_SIZE)},
                     false};
}

static lm_word random_inside(rng *r, operand o, lm_type type) {
    if (o.nan && rng_below(r, 4) == 0) return (lm_word){.f = NAN};
    lm_word word = random_end(r, type);
    double share = rng_between(r, 0, 1);
    switch (rng_below(r, 5)) {
    case 0: return o.low;
    case 1: return o.high;
    case 2: break;
    case 3: word.u = (rng_below(r, 2) ? o.low.u : o.high.u) + rng_below(r, 7) - 3; break;
    default:
        if (type == LM_FLOAT)
            word.f = (float)(o.low.f * (1 - share) + o.high.f * share);
        else
            word.i = (int32_t)(o.low.i * (1 - share) + o.high.i * share);
    }
    if (type == LM_FLOAT) word = lm_float_word(word.f);
    bool is_outside = is_below(word, o.low, type) || is_below(o.high, word, type);
    return is_outside || (type == LM_FLOAT && isnan(word.f)) ? o.low : word;
}

// Why a result at one point contradicts what was found for its lane, or NULL.
static const char *contradiction(const lm_interval *interval, const lm_verdict *verdict, int lane,
                                 const lm_word in[3], lm_word value, lm_type type) {
    if (type == LM_FLOAT && (isnan(interval->low[lane].f) || isnan(interval->high[lane].f)))
        return "has a NaN end";
    if (type == LM_FLOAT && isnan(value.f) && !(verdict->nan >> lane & 1)) return "denies NaN";
    if (is_below(value, interval->low[lane], type) || is_below(interval->high[lane], value, type))
        return "does not enclose it";
    if (verdict->is_tame &&
        !is_tame((operand){interval->low[lane], interval->high[lane], verdict->nan != 0}))
        return "is not tame";
    if (verdict->constant >> lane & 1 && !same_value(value, interval->low[lane], type))
        return "is not constant";
    for (int arg = 0; arg < 3; arg++)
        if (verdict->takes[arg] >> lane & 1 && !same_value(value, in[arg], type))
            return "takes the wrong operand";
    return NULL;
}

// The tape's one instruction reads the three entries after its own, which the test fills in.
static void check_rule(const lm_kernels *kernels, lm_op op, rng *r) {
    lm_type any = (lm_type)rng_below(r, 3), type = result_type(op, any);
    lm_instr instr = {(uint8_t)op, type, 0x3f, LM_ON_POINT, {1, 2, 3}};
    lm_interval intervals[4];
    lm_verdict verdicts[4] = {0};
    operand operands[3][LM_LANES];
    bool has_tame = rng_below(r, 2), is_positive = rng_below(r, 4) == 0;
    for (int arg = 0; arg < 3; arg++) {
        verdicts[arg + 1].is_tame = has_tame && operand_type(op, arg, any) == LM_FLOAT;
        for (int lane = 0; lane < LM_LANES; lane++) {
            operand o;
            do
                o = verdicts[arg + 1].is_tame ? random_tame_operand(r)
                                              : random_operand(r, operand_type(op, arg, any));
            while (is_positive && arg == 1 && verdicts[arg + 1].is_tame && o.low.f <= 0);
            operands[arg][lane] = o;
            intervals[arg + 1].low[lane] = o.low;
            intervals[arg + 1].high[lane] = o.high;
            verdicts[arg + 1].nan |= (lm_lanes)(o.nan << lane);
        }
    }
    kernels->evaluate_intervals((lm_tape){&instr, 1}, NULL, NULL, UINT16_MAX, intervals, verdicts);

    for (int sample = 0; sample < 24 * LM_LANES; sample++) {
        int lane = sample % LM_LANES;
        lm_word in[3] = {0};
        for (int arg = 0; arg < lm_ops[op].arity; arg++)
            in[arg] = random_inside(r, operands[arg][lane], operand_type(op, arg, any));
        lm_word value = lm_op_apply(op, in[0], in[1], in[2]);
        const char *fault = contradiction(intervals, verdicts, lane, in, value, type);
        if (!fault) continue;
        for (int arg = 0; arg < lm_ops[op].arity; arg++) {
            operand o = operands[arg][lane];
            print_error("%.9g (%d) in %.9g .. %.9g (%d .. %d)%s\n", in[arg].f, in[arg].i, o.low.f,
                        o.high.f, o.low.i, o.high.i, o.nan ? " or NaN" : "");
        }
        fail_msg("%s: %s gives %.9g (%d), and %.9g .. %.9g %s", kernels->name, lm_ops[op].name,
                 value.f, value.i, intervals->low[lane].f, intervals->high[lane].f, fault);
    }
}

static void intervals_enclose_the_definitions(void **state) {
    rng r = {2};
    const lm_kernels *kernels;
    for (size_t set = 0; (kernels = lm_kernels_at(set)); set++)
        for (lm_op op = 0; lm_is_point_op(op); op++)
            for (int round = 0; round < scaled(200); round++) check_rule(kernels, op, &r);
}

int main(void) {
    lm_flush_denormals();
    const struct CMUnitTest tests[] = {cmocka_unit_test(intervals_enclose_the_definitions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
