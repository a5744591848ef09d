#include "svg_cases.h"

#include "import/svg/svg.h"
#include "path/path.h"

#include <math.h>
#include <stdlib.h>

limn_artwork *try_svg(const char *text, const char *id, limn_error *error) {
    limn_importing importing = limn_default_importing();
    importing.id = id;
    limn_artwork *artwork = calloc(1, sizeof *artwork);
    assert_non_null(artwork);
    if (lm_read_svg_data(artwork, "a.svg", text, strlen(text), &importing, error)) return artwork;
    limn_artwork_destroy(artwork);
    return NULL;
}

limn_artwork *read_svg(const char *text, const char *id) {
    limn_error error;
    limn_artwork *artwork = try_svg(text, id, &error);
    if (!artwork) fail_msg("%s\n%s", text, error.message);
    return artwork;
}

// The polygon of the edges' ends, and the circular segment on each arc.
double area_of(const limn_artwork *artwork) {
    const lm_edges *edges = &limn_artwork_path(artwork)->edges;
    double area = 0;
    for (size_t i = 0; i < edges->count; i++) {
        lm_edge e = edges->items[i];
        area += (e.x0 * e.y1 - e.x1 * e.y0) / 2;
        if (fabs(e.bulge) < 1e-7) continue;
        double turn = 4 * atan(e.bulge);
        double radius = hypot(e.x1 - e.x0, e.y1 - e.y0) / (2 * sin(turn / 2));
        area += radius * radius * (turn - sin(turn)) / 2;
    }
    return area;
}

static bool is_as_stated(const svg_case *c, const limn_artwork *artwork) {
    limn_bounds found = limn_path_bounds(limn_artwork_path(artwork));
    double height = limn_artwork_page(artwork).y1;
    const double box[4] = {found.x0, height - found.y1, found.x1, height - found.y0};
    const char *warning = limn_artwork_warning(artwork, 0),
               *second = limn_artwork_warning(artwork, 1);
    bool ok = fabs(area_of(artwork) - c->area) <= 5e-4 * c->area && !second &&
              (c->warning ? warning && strstr(warning, c->warning) : !warning);
    for (int i = 0; i < 4 && (c->box[2] || c->box[3]); i++) ok &= fabs(box[i] - c->box[i]) < 2e-3;
    if (!ok)
        print_error("%s\nhas the area %g, not %g, in %g %g %g %g\nwarnings: %s\n%s\n", c->text,
                    area_of(artwork), c->area, box[0], box[1], box[2], box[3],
                    warning ? warning : "none", second ? second : "");
    return ok;
}

void check_cases(const svg_case *cases, size_t count) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        limn_artwork *artwork = read_svg(cases[i].text, cases[i].id);
        wrong += !is_as_stated(&cases[i], artwork);
        limn_artwork_destroy(artwork);
    }
    assert_int_equal(wrong, 0);
}

void expect_refusal(const char *text, const char *id, limn_status status, const char *cause) {
    limn_error error;
    if (try_svg(text, id, &error)) fail_msg("accepted: %.500s", text);
    assert_contains(error.message, cause);
    assert_int_equal(error.status, status);
}
