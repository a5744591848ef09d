// Plain arithmetic on the point, for shapes of the user's own.
#include "shape/scene.h"

#include <float.h>

#define OPERATION(op) LM_TERM(OPERATION, 1, NULL, LM_OP_##op)
#define UNARY(op) LM_ADD(NULL, OPERATION(op), LM_SHAPE(a))
#define BINARY(op) LM_ADD(NULL, OPERATION(op), LM_SHAPE(a), LM_SHAPE(b))

limn_number limn_x(limn_scene *scene) { return lm_scene_add(scene, OPERATION(X), NULL, 0); }
limn_number limn_y(limn_scene *scene) { return lm_scene_add(scene, OPERATION(Y), NULL, 0); }

limn_number limn_constant(limn_scene *scene, float value) {
    limn_number constant = LM_ADD(scene, LM_TERM(VALUES, 1, NULL, 0), LM_REAL(value));
    return value == FLT_MAX ? lm_with_extent(constant, lm_shape_box(0, 0, 0, 0))
                            : constant; // an empty shape
}

limn_number limn_plus(limn_number a, limn_number b) { return BINARY(ADD); }
limn_number limn_minus(limn_number a, limn_number b) { return BINARY(SUB); }
limn_number limn_times(limn_number a, limn_number b) {
    return lm_with_extent(BINARY(MUL), lm_extent_product(lm_extent_of(a), lm_extent_of(b)));
}
limn_number limn_divide(limn_number a, limn_number b) { return BINARY(DIV); }
limn_number limn_mod(limn_number a, limn_number b) { return BINARY(MOD); }
limn_number limn_min(limn_number a, limn_number b) {
    return lm_with_extent(BINARY(MIN), lm_extent_joined(lm_extent_of(a), lm_extent_of(b)));
}
limn_number limn_max(limn_number a, limn_number b) {
    return lm_with_extent(BINARY(MAX), lm_extent_smaller(lm_extent_of(a), lm_extent_of(b)));
}
limn_number limn_hypot(limn_number a, limn_number b) { return BINARY(LENGTH); }

limn_number limn_atan2(limn_number y, limn_number x) {
    return LM_ADD(NULL, OPERATION(ATAN2), LM_SHAPE(y), LM_SHAPE(x));
}

limn_number limn_negate(limn_number a) { return UNARY(NEG); }
limn_number limn_abs(limn_number a) { return UNARY(ABS); }
limn_number limn_floor(limn_number a) { return UNARY(FLOOR); }
limn_number limn_sqrt(limn_number a) { return UNARY(SQRT); }
limn_number limn_sin(limn_number a) { return UNARY(SIN); }
limn_number limn_cos(limn_number a) { return UNARY(COS); }
limn_number limn_exp2(limn_number a) { return UNARY(EXP2); }
limn_number limn_log2(limn_number a) { return UNARY(LOG2); }

limn_shape limn_warp(limn_shape shape, limn_number x, limn_number y) {
    return LM_ADD(NULL, LM_TERM(WARP, 1, NULL, 1), LM_SHAPE(shape), LM_SHAPE(x), LM_SHAPE(y));
}
