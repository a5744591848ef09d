// Products of vectors and matrices, and GLSL's geometric functions. Matrices go by column.
#include "spirv/formula.h"
#include "spirv/machine.h"

enum { MAX_SIDE = 4 };

// The elements of `a` are `stride` apart.
static lm_id strided_dot(lm_graph *g, const lm_id *a, size_t stride, const lm_id *b,
                         uint32_t count) {
    lm_id sum = lm_mul(g, a[0], b[0]);
    for (uint32_t i = 1; i < count; i++) sum = lm_add(g, sum, lm_mul(g, a[i * stride], b[i]));
    return sum;
}

static lm_id dot(lm_graph *g, const lm_id *a, const lm_id *b, uint32_t count) {
    return strided_dot(g, a, 1, b, count);
}

// Every product is one of matrices, given how many columns its left operand has.
static void multiply(lm_machine *machine, const uint32_t *instruction, uint32_t inner) {
    const lm_id *a = lm_value(machine, instruction[3]), *b = lm_value(machine, instruction[4]);
    size_t rows = lm_scalar_count(machine, instruction[3]) / inner;
    size_t columns = lm_scalar_count(machine, instruction[4]) / inner;
    lm_id *result = lm_value(machine, instruction[2]);
    machine->work += 2 * rows * columns * inner;
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < rows; row++)
            *result++ = strided_dot(machine->graph, a + row, rows, b + column * inner, inner);
}

static uint32_t column_count(const lm_machine *machine, uint32_t matrix) {
    return lm_part_count(machine->module, machine->module->ids[matrix].type);
}

static void transpose(lm_machine *machine, const uint32_t *instruction) {
    const lm_id *matrix = lm_value(machine, instruction[3]);
    uint32_t rows = column_count(machine, instruction[2]);
    uint32_t columns = column_count(machine, instruction[3]);
    lm_id *result = lm_value(machine, instruction[2]);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            *result++ = matrix[column * rows + row];
}

bool lm_run_geometry(lm_machine *machine, const uint32_t *instruction) {
    switch (lm_opcode(instruction)) {
    case SpvOpDot:
    case SpvOpVectorTimesMatrix:
        multiply(machine, instruction, lm_scalar_count(machine, instruction[3]));
        return true;
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
        multiply(machine, instruction, column_count(machine, instruction[3]));
        return true;
    case SpvOpOuterProduct: multiply(machine, instruction, 1); return true;
    case SpvOpTranspose: transpose(machine, instruction); return true;
    default: return false;
    }
}

static lm_id cofactor(lm_graph *g, const lm_id *matrix, uint32_t side, uint32_t column,
                      uint32_t row);

// Laplace's expansion. The graph shares the minors that repeat.
static lm_id determinant(lm_graph *g, const lm_id *matrix, uint32_t side) {
    if (side == 0) return lm_float(g, 1.0f);
    lm_id cofactors[MAX_SIDE];
    for (uint32_t row = 0; row < side; row++) cofactors[row] = cofactor(g, matrix, side, 0, row);
    return dot(g, matrix, cofactors, side);
}

static lm_id cofactor(lm_graph *g, const lm_id *matrix, uint32_t side, uint32_t column,
                      uint32_t row) {
    lm_id rest[(MAX_SIDE - 1) * (MAX_SIDE - 1)] = {0}, *next = rest;
    for (uint32_t i = 0; i < side * side; i++)
        if (i / side != column && i % side != row) *next++ = matrix[i];
    lm_id minor = determinant(g, rest, side - 1);
    return (column + row) % 2 ? lm_op1(g, LM_OP_NEG, minor) : minor;
}

static void invert(lm_graph *g, const lm_id *matrix, uint32_t side, lm_id *result) {
    lm_id whole = determinant(g, matrix, side);
    for (uint32_t i = 0; i < side * side; i++)
        result[i] = lm_div(g, cofactor(g, matrix, side, i % side, i / side), whole);
}

static lm_id length(lm_graph *g, const lm_id *v, uint32_t size) {
    if (size == 1) return lm_op1(g, LM_OP_ABS, v[0]);
    if (size == 2) return lm_op2(g, LM_OP_LENGTH, v[0], v[1]);
    return lm_op1(g, LM_OP_SQRT, dot(g, v, v, size));
}

static lm_id distance(lm_graph *g, const lm_id *a, const lm_id *b, uint32_t size) {
    lm_id between[MAX_SIDE] = {0};
    for (uint32_t i = 0; i < size; i++) between[i] = lm_sub(g, a[i], b[i]);
    return length(g, between, size);
}

static void normalize(lm_graph *g, const lm_id *v, uint32_t size, lm_id *result) {
    lm_id whole = length(g, v, size);
    for (uint32_t i = 0; i < size; i++) result[i] = lm_div(g, v[i], whole);
}

static void cross(lm_graph *g, const lm_id *a, const lm_id *b, lm_id *result) {
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        result[i] = lm_sub(g, lm_mul(g, a[j], b[k]), lm_mul(g, a[k], b[j]));
    }
}

static void face_forward(lm_graph *g, const lm_id *normal, lm_id facing, uint32_t size,
                         lm_id *result) {
    for (uint32_t i = 0; i < size; i++)
        result[i] =
            lm_select(g, lm_is_negative(g, facing), normal[i], lm_op1(g, LM_OP_NEG, normal[i]));
}

static void reflect(lm_graph *g, const lm_id *ray, const lm_id *normal, uint32_t size,
                    lm_id *result) {
    lm_id twice = lm_times(g, dot(g, normal, ray, size), 2.0f);
    for (uint32_t i = 0; i < size; i++) result[i] = lm_sub(g, ray[i], lm_mul(g, twice, normal[i]));
}

// Snell's law. `squared` is the squared cosine of the refracted ray, and is negative if there is
// none.
static void refract(lm_graph *g, const lm_id *ray, const lm_id *normal, lm_id ratio, uint32_t size,
                    lm_id *result) {
    lm_id one = lm_float(g, 1.0f), cosine = dot(g, normal, ray, size);
    lm_id squared = lm_sub(
        g, one, lm_mul(g, lm_mul(g, ratio, ratio), lm_sub(g, one, lm_mul(g, cosine, cosine))));
    lm_id along = lm_add(g, lm_mul(g, ratio, cosine), lm_op1(g, LM_OP_SQRT, squared));
    for (uint32_t i = 0; i < size; i++)
        result[i] = lm_select(g, lm_is_negative(g, squared), lm_float(g, 0.0f),
                              lm_sub(g, lm_mul(g, ratio, ray[i]), lm_mul(g, along, normal[i])));
}

bool lm_run_glsl_geometry(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *g = machine->graph;
    uint32_t last = lm_word_count(instruction) - 1, size = lm_scalar_count(machine, instruction[5]);
    const lm_id *a = lm_value(machine, instruction[5]);
    const lm_id *b = lm_value(machine, instruction[last < 6 ? last : 6]);
    const lm_id *c = lm_value(machine, instruction[last]);
    lm_id *result = lm_value(machine, instruction[2]);
    switch (instruction[4]) {
    case GLSLstd450Length: *result = length(g, a, size); break;
    case GLSLstd450Distance: *result = distance(g, a, b, size); break;
    case GLSLstd450Normalize: normalize(g, a, size, result); break;
    case GLSLstd450Cross: cross(g, a, b, result); break;
    case GLSLstd450FaceForward: face_forward(g, a, dot(g, b, c, size), size, result); break;
    case GLSLstd450Reflect: reflect(g, a, b, size, result); break;
    case GLSLstd450Refract: refract(g, a, b, *c, size, result); break;
    case GLSLstd450Determinant:
        *result = determinant(g, a, column_count(machine, instruction[5]));
        break;
    case GLSLstd450MatrixInverse:
        invert(g, a, column_count(machine, instruction[5]), result);
        break;
    default: return false;
    }
    machine->work += (uint64_t)size * size;
    return true;
}
