// The grammar of SVG path data.
#include "path/data.h"

#include "base/error.h"
#include "path/segments.h"

#include <string.h>

// ---- Numbers ------------------------------------------------------------------------------------

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Up to 15 digits and a power of 22, both parts are exact, and so the result is rounded correctly.
static double times_power_of_ten(double digits, long exponent) {
    double power = 1, square = 10;
    for (long rest = exponent < 0 ? -exponent : exponent; rest; rest /= 2) {
        if (rest % 2) power *= square;
        square *= square;
    }
    return digits == 0 ? 0 : exponent < 0 ? digits / power : digits * power;
}

static const char *scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') return text;
    const char *at = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!is_digit(*at)) return text;
    long size = 0;
    for (; is_digit(*at); at++)
        if (size < 100000000) size = 10 * size + (*at - '0');
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

const char *lm_scan_decimal(const char *text, double *value) {
    const char *at = text + (*text == '+' || *text == '-');
    if (!is_digit(at[*at == '.'])) return NULL;
    uint64_t digits = 0;
    long exponent = 0;
    for (bool is_fraction = false; is_digit(*at) || (*at == '.' && !is_fraction); at++) {
        if (*at == '.') {
            is_fraction = true;
        } else if (digits < UINT64_MAX / 10) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent -= is_fraction;
        } else {
            exponent += !is_fraction;
        }
    }
    at = scan_exponent(at, &exponent);
    for (; digits && digits % 10 == 0 && exponent < 0; digits /= 10) exponent++;
    double size = times_power_of_ten((double)digits, exponent);
    if (isinf(size)) return NULL;
    *value = *text == '-' ? -size : size;
    return at;
}

// ---- Commands -----------------------------------------------------------------------------------

static const char letters[] = "MLHVCSQTAZmlhvcsqtaz";
// A number is an x, a y or neither (n). A flag (f) is a single digit.
static const char *const arguments[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                        "xyxy", "xyxy", "xy", "nnnffxy", ""};
enum { COMMAND_COUNT = LM_COUNT(arguments), MAX_ARGUMENTS = 7 };

typedef struct reader {
    limn_pen *pen;
    const char *data, *next;
    limn_error *error;
    lm_vector at, control; // the last control point, which S and T mirror
    char previous;         // the last command, as a capital
} reader;

static void skip_space(reader *r) { r->next += strspn(r->next, " \t\n\r\f"); }

static bool skip_comma(reader *r) {
    if (*r->next != ',') return false;
    r->next++;
    skip_space(r);
    return true;
}

static bool starts_number(const char *text) {
    text += *text == '+' || *text == '-';
    return is_digit(text[*text == '.']);
}

static bool fail_expecting(const reader *r, const char *wanted) {
    char c = *r->next, quoted[] = {'\'', c, '\'', 0};
    const char *found = !c                    ? "the end"
                        : c > ' ' && c <= '~' ? quoted
                                              : "an invisible or non-ASCII character";
    return lm_fail(r->error, LIMN_ERROR_ARGUMENT, "path data, character %td: expected %s, found %s",
                   r->next - r->data + 1, wanted, found);
}

static bool read_argument(reader *r, char kind, bool is_relative, double *value) {
    if (kind == 'f') {
        if (*r->next != '0' && *r->next != '1') return fail_expecting(r, "an arc's flag, 0 or 1");
        *value = *r->next++ - '0';
        return true;
    }
    if (!starts_number(r->next)) return fail_expecting(r, "a number");
    const char *end = lm_scan_decimal(r->next, value);
    if (!end)
        return lm_fail(r->error, LIMN_ERROR_ARGUMENT,
                       "path data, character %td: the number is too large", r->next - r->data + 1);
    r->next = end;
    if (is_relative && kind != 'n') *value += kind == 'x' ? r->at.x : r->at.y;
    return true;
}

static lm_vector mirrored_control(const reader *r, char plain, char smooth) {
    return r->previous == plain || r->previous == smooth ? minus(times(r->at, 2), r->control)
                                                         : r->at;
}

static void draw(reader *r, char command, const double *v) {
    limn_pen *pen = r->pen;
    switch (command) {
    case 'M': limn_move_to(pen, v[0], v[1]); break;
    case 'L': limn_line_to(pen, v[0], v[1]); break;
    case 'H': limn_line_to(pen, v[0], r->at.y); break;
    case 'V': limn_line_to(pen, r->at.x, v[0]); break;
    case 'C':
        limn_cubic_to(pen, v[0], v[1], v[2], v[3], v[4], v[5]);
        r->control = (lm_vector){v[2], v[3]};
        break;
    case 'S':
        r->control = mirrored_control(r, 'C', 'S');
        limn_cubic_to(pen, r->control.x, r->control.y, v[0], v[1], v[2], v[3]);
        r->control = (lm_vector){v[0], v[1]};
        break;
    case 'Q':
        limn_quadratic_to(pen, v[0], v[1], v[2], v[3]);
        r->control = (lm_vector){v[0], v[1]};
        break;
    case 'T':
        r->control = mirrored_control(r, 'Q', 'T');
        limn_quadratic_to(pen, r->control.x, r->control.y, v[0], v[1]);
        break;
    case 'A':
        limn_arc_to(pen, v[0], v[1], v[2] * (M_PI / 180), v[3] != 0, v[4] != 0, v[5], v[6]);
        break;
    default: limn_close(pen);
    }
    r->previous = command;
    r->at = pen->at;
}

// Reads a letter and each set of arguments that follows it.
static bool read_command(reader *r) {
    const char *letter = strchr(letters, *r->next);
    if (!r->previous && *r->next != 'M' && *r->next != 'm') return fail_expecting(r, "M or m");
    if (!letter) return fail_expecting(r, "a command");
    size_t index = (size_t)(letter - letters) % COMMAND_COUNT;
    const char *kinds = arguments[index];
    r->next++;
    skip_space(r);
    char command = letters[index];
    do {
        double values[MAX_ARGUMENTS] = {0};
        for (int i = 0; kinds[i]; i++) {
            if (i > 0) skip_comma(r);
            if (!read_argument(r, kinds[i], *letter >= 'a', &values[i])) return false;
            skip_space(r);
        }
        draw(r, command, values);
        if (!lm_pen_check(r->pen, r->error)) return false;
        if (command == 'M') command = 'L';
        // Browsers also allow a comma before the next letter.
    } while (*kinds && (skip_comma(r), starts_number(r->next)));
    return true;
}

bool lm_pen_read_data(limn_pen *pen, const char *data, limn_error *error) {
    if (!lm_pen_check(pen, error)) return false;
    if (!data) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the path data is NULL");
    reader r = {.pen = pen, .data = data, .next = data, .error = error};
    for (skip_space(&r); *r.next;)
        if (!read_command(&r)) return false;
    return true;
}

void limn_path_data(limn_pen *pen, const char *data) {
    limn_error error;
    if (pen && !lm_pen_read_data(pen, data, &error)) pen->mistake = error;
}
