// Transform lists in the syntax of SVG and of CSS, origins, and view boxes.
#include "import/svg/transform.h"

#include "path/angle.h"

#include <math.h>

limn_matrix lm_svg_rotation(double degrees) {
    lm_vector direction = lm_direction(fmod(degrees, 360) * M_PI / 180);
    double c = direction.x, s = direction.y;
    if (fmod(degrees, 90) == 0) c = round(c), s = round(s); // so that abutting edges still meet
    return (limn_matrix){c, s, -s, c, 0, 0};
}

limn_matrix lm_svg_product(limn_matrix outer, limn_matrix inner) {
    return (limn_matrix){
        outer.a * inner.a + outer.c * inner.b,
        outer.b * inner.a + outer.d * inner.b,
        outer.a * inner.c + outer.c * inner.d,
        outer.b * inner.c + outer.d * inner.d,
        outer.a * inner.e + outer.c * inner.f + outer.e,
        outer.b * inner.e + outer.d * inner.f + outer.f,
    };
}

lm_svg_box lm_svg_box_around(lm_svg_box box, limn_matrix m) {
    limn_matrix sides = lm_svg_product(m, (limn_matrix){box.width, 0, 0, box.height, box.x, box.y});
    return (lm_svg_box){
        sides.e + fmin(sides.a, 0) + fmin(sides.c, 0),
        sides.f + fmin(sides.b, 0) + fmin(sides.d, 0),
        fabs(sides.a) + fabs(sides.c),
        fabs(sides.b) + fabs(sides.d),
    };
}

// ---- Transform lists ----------------------------------------------------------------------------

typedef enum function {
    MATRIX,
    TRANSLATE,
    TRANSLATE_X,
    TRANSLATE_Y,
    SCALE,
    SCALE_X,
    SCALE_Y,
    ROTATE,
    SKEW,
    SKEW_X,
    SKEW_Y,
} function;

static const struct {
    const char *name;
    const char *arguments; // a number, an angle, or a length along x or y
    size_t fewest;         // it takes either these or all
} functions[] = {
    [MATRIX] = {"matrix", "nnnnnn", 6},
    [TRANSLATE] = {"translate", "xy", 1},
    [TRANSLATE_X] = {"translateX", "x", 1},
    [TRANSLATE_Y] = {"translateY", "y", 1},
    [SCALE] = {"scale", "nn", 1},
    [SCALE_X] = {"scaleX", "n", 1},
    [SCALE_Y] = {"scaleY", "n", 1},
    [ROTATE] = {"rotate", "axy", 1},
    [SKEW] = {"skew", "aa", 1},
    [SKEW_X] = {"skewX", "a", 1},
    [SKEW_Y] = {"skewY", "a", 1},
};

static const char *scan_argument(const char *text, char kind, const lm_svg_units *units,
                                 double *value) {
    if (kind == 'n') return lm_svg_scan_fraction(text, 1, value);
    if (kind == 'a') return lm_svg_scan_angle(text, value);
    lm_svg_length length;
    if (!(text = lm_svg_scan_length(text, &length))) return NULL;
    *value = lm_svg_pixels(length, units, kind == 'x' ? LM_SVG_ACROSS : LM_SVG_DOWN);
    return text;
}

static limn_matrix skew(double x, double y) {
    return (limn_matrix){1, lm_tan(y * M_PI / 180), lm_tan(x * M_PI / 180), 1, 0, 0};
}

static limn_matrix matrix_of(function which, const double v[6], size_t count) {
    switch (which) {
    case MATRIX: break;
    case TRANSLATE:
    case TRANSLATE_X: return lm_svg_translation(v[0], v[1]);
    case TRANSLATE_Y: return lm_svg_translation(0, v[0]);
    case SCALE: return lm_svg_scaling(v[0], v[count - 1]);
    case SCALE_X: return lm_svg_scaling(v[0], 1);
    case SCALE_Y: return lm_svg_scaling(1, v[0]);
    case ROTATE:
        return lm_svg_product(lm_svg_product(lm_svg_translation(v[1], v[2]), lm_svg_rotation(v[0])),
                              lm_svg_translation(-v[1], -v[2]));
    case SKEW:
    case SKEW_X: return skew(v[0], v[1]);
    case SKEW_Y: return skew(0, v[0]);
    }
    return (limn_matrix){v[0], v[1], v[2], v[3], v[4], v[5]};
}

static const char *scan_function(const char *text, const lm_svg_units *units, limn_matrix *matrix) {
    for (size_t i = 0; i < LM_COUNT(functions); i++) {
        const char *at = lm_svg_scan_call(text, functions[i].name), *kinds = functions[i].arguments;
        if (!at) continue;
        double values[6] = {0};
        size_t count = 0;
        for (; kinds[count] && *at != ')'; count++) {
            if (!(at = scan_argument(at, kinds[count], units, &values[count]))) return NULL;
            at = lm_svg_skip_comma(at);
        }
        if (*at != ')' || (kinds[count] && count != functions[i].fewest)) return NULL;
        *matrix = matrix_of((function)i, values, count);
        return at + 1;
    }
    return NULL;
}

bool lm_svg_read_transform(const char *text, const lm_svg_units *units, limn_matrix *matrix) {
    *matrix = LM_SVG_IDENTITY;
    if (lm_svg_is_word(text, "none")) return true;
    while (!lm_svg_is_end(text)) {
        limn_matrix next;
        if (!(text = scan_function(text, units, &next))) return false;
        *matrix = lm_svg_product(*matrix, next);
        text = lm_svg_skip_comma(text);
    }
    return true;
}

bool lm_svg_read_origin(const char *text, const lm_svg_units *units, double *x, double *y) {
    enum { LEFT, RIGHT, TOP, BOTTOM, CENTER };
    lm_svg_length lengths[3] = {{50, LM_SVG_PERCENT}, {50, LM_SVG_PERCENT}}; // the third is z
    bool is_swapped = false;
    for (int i = 0; i < 3 && (i == 0 || !lm_svg_is_end(text)); i++) {
        int side = CENTER;
        const char *end = lm_svg_scan_choice(text, "left right top bottom center", &side);
        if (end)
            lengths[i] = (lm_svg_length){side == CENTER ? 50 : side % 2 * 100, LM_SVG_PERCENT};
        else if (!(end = lm_svg_scan_length(text, &lengths[i])))
            return false;
        is_swapped |= i == 0 ? side == TOP || side == BOTTOM : side == LEFT || side == RIGHT;
        text = end;
    }
    *x = lm_svg_pixels(lengths[is_swapped], units, LM_SVG_ACROSS);
    *y = lm_svg_pixels(lengths[!is_swapped], units, LM_SVG_DOWN);
    return lm_svg_is_end(text);
}

// ---- View boxes ---------------------------------------------------------------------------------

bool lm_svg_view_box(lm_svg *svg, const lm_element *element, lm_svg_box *box) {
    const char *text = lm_svg_attribute(element, "viewBox"), *at = text;
    if (!text) return false;
    double v[4] = {0};
    for (int i = 0; i < 4 && at; i++) at = lm_svg_scan_number(lm_svg_skip_comma(at), &v[i]);
    if (!lm_svg_is_end(at) || v[2] <= 0 || v[3] <= 0) {
        lm_svg_warn_of_value(svg, element, "viewBox", text);
        return false;
    }
    *box = (lm_svg_box){v[0], v[1], v[2], v[3]};
    return true;
}

limn_matrix lm_svg_fit(const lm_element *element, lm_svg_box view, lm_svg_box port) {
    enum { MIDDLE = 4, NONE = 9 };
    int alignment = MIDDLE;
    const char *text = lm_svg_attribute(element, "preserveAspectRatio");
    if (text) {
        const char *deferred = lm_svg_scan_word(text, "defer");
        text = lm_svg_scan_choice(deferred ? deferred : text,
                                  "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid "
                                  "xMinYMax xMidYMax xMaxYMax none",
                                  &alignment);
    }
    double x = port.width / view.width, y = port.height / view.height;
    if (alignment != NONE) x = y = lm_svg_is_word(text, "slice") ? fmax(x, y) : fmin(x, y);
    int column = alignment % 3, row = alignment / 3 % 3;
    double left = port.x + (port.width - view.width * x) * column / 2;
    double top = port.y + (port.height - view.height * y) * row / 2;
    return (limn_matrix){x, 0, 0, y, left - view.x * x, top - view.y * y};
}
