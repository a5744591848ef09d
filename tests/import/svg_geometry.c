// SVG's shapes, strokes, coordinates, clips and markers, beside closed forms.
#include "svg_cases.h"

#include "path/path.h"

#include <math.h>

#define SQUARE(attributes) "<rect width='10' height='10' " attributes "/>"
#define LINE(attributes) "<path d='M10 10H30' stroke='red' stroke-width='2' " attributes "/>"

static void basic_shapes(void **state) {
    CHECK_CASES(
        {PAGE("<rect x='1' y='2' width='3' height='4'/>"), 12, {1, 2, 4, 6}},
        {PAGE(SQUARE("rx='2'")), 100 - 4 * (4 - M_PI)},
        {PAGE(SQUARE("ry='2' rx='-1'")), 100 - 4 * (4 - M_PI)},
        {PAGE(SQUARE("rx='2' ry='0'")), 100},
        {PAGE("<rect width='10' height='4' rx='50'/>"), M_PI * 5 * 2},
        {PAGE("<circle cx='20' cy='30' r='5'/>"), 25 * M_PI, {15, 25, 25, 35}},
        {PAGE("<ellipse rx='5' ry='2'/>"), 10 * M_PI, {-5, -2, 5, 2}},
        {PAGE("<ellipse ry='2'/>"), 4 * M_PI}, {PAGE("<polygon points='0,0 8 0\n0,6'/>"), 24},
        {PAGE("<polyline points='0-0 8-0 0-6 7'/>"), 24, {0, -6, 8, 0}, "mistake in its points"},
        {PAGE("<path d='M0 0H4V3z X 9'/>"), 6, .warning = "a.svg:1: <path> is drawn only up to"},
        {PAGE("<path d='M0 0H9V9H0zM3 3H6V6H3z' fill-rule='evenodd'/>"), 72},
        {PAGE(SQUARE("") SQUARE("x='5' y='5'") "<circle r='0'/><rect width='-1' height='1'/>"),
         175});
}

static void circles_and_corners_stay_arcs(void **state) {
    limn_artwork *artwork =
        read_svg(PAGE("<g transform='rotate(17) scale(3 -3)'><circle cx='30' r='2'/>" SQUARE(
                     "rx='1'") "</g>"),
                 NULL);
    const lm_edges *edges = &limn_artwork_path(artwork)->edges;
    size_t quarters = 0;
    for (size_t i = 0; i < edges->count; i++)
        quarters += fabs(edges->items[i].bulge - tan(M_PI / 8)) < 1e-9;
    assert_int_equal(edges->count, 12);
    assert_int_equal(quarters, 8);
    limn_artwork_destroy(artwork);
}

static void strokes(void **state) {
    CHECK_CASES(
        {PAGE(LINE("")), 40, {10, 9, 30, 11}}, {PAGE(LINE("stroke-linecap='square'")), 44},
        {PAGE(LINE("stroke-linecap='round'")), 40 + M_PI},
        {PAGE("<line x2='10' stroke='red'/>"), 10},
        {PAGE(SQUARE("stroke='red' stroke-width='2'")), 144},
        {PAGE(SQUARE("stroke='red' stroke-width='2' stroke-linejoin='bevel'")), 142},
        {PAGE(SQUARE("stroke='red' stroke-width='2' stroke-miterlimit='1.4'")), 142},
        {PAGE(SQUARE("stroke='red' stroke-width='2%' stroke-linejoin='round'")), 140 + M_PI},
        {PAGE(LINE("stroke-dasharray='3, 2'")), 24, {10, 9, 28, 11}},
        {PAGE(LINE("stroke-dasharray='5' stroke-dashoffset='5'")), 20, {15, 9, 30, 11}},
        {PAGE(LINE("stroke-dasharray='0 0'")), 40},
        {PAGE(LINE("stroke-dasharray='1 -1'")), 40, .warning = "stroke-dasharray"},
        {PAGE(LINE("stroke-dasharray='1 9' pathLength='4'")), 10, {10, 9, 15, 11}},
        {PAGE(LINE("transform='scale(2 3)'")), 240},
        // Rounding has left these control points just beside their ends.
        {PAGE("<path d='M10 10C10 10.001 30 9.999 30 10' stroke='red' stroke-width='2'/>"),
         40,
         {10, 9, 30, 11}},
        // Two pixels wide, whatever the transforms and the viewBox say.
        {PAGE(LINE("transform='scale(2 3)' vector-effect='non-scaling-stroke'")), 80 * 25.4 / 96},
        // A circle starts on its right, and goes down first.
        {PAGE("<circle r='9' fill='none' stroke='red' stroke-width='2' pathLength='4' "
              "stroke-dasharray='1 3'/>"),
         9 * M_PI,
         {0, 0, 10, 10}});
}

static void transforms(void **state) {
    CHECK_CASES(
        {PAGE("<g transform='translate(5)'>" SQUARE("transform='scale(2,3)'") "</g>"),
         600,
         {5, 0, 25, 30}},
        {PAGE(SQUARE("transform='rotate(90 10 10)'")), 100, {10, 0, 20, 10}},
        {PAGE(SQUARE("transform='matrix(1 0 0-1 2 3),skewX(45)'")), 100, {2, -7, 22, 3}},
        {PAGE(SQUARE("transform='skewY(45)scale(.5.5)'")), 25, {0, 0, 5, 10}},
        {PAGE(SQUARE("style='transform: translateY(10%) rotate(.25turn)'")), 100, {-10, 10, 0, 20}},
        {PAGE(SQUARE("transform='scale(-1)' transform-origin='center'")), 100, {90, 90, 100, 100}},
        {PAGE(SQUARE("transform='scale(-1)' transform-origin='top right'")),
         100,
         {190, -10, 200, 0}},
        {PAGE(SQUARE(
             "x='20' style='transform:scale(2);transform-box:fill-box;transform-origin:50% 0'")),
         400,
         {15, 0, 35, 20}},
        {PAGE(SQUARE("transform='rotate(1 2)'")), 100, {0, 0, 10, 10}, "transform \"rotate(1 2)\""},
        {PAGE(SQUARE("") SQUARE("x='20' transform='scale(0)'")), 100});
}

static void units(void **state) {
    CHECK_CASES(
        {PAGE("<rect width='1in' height='2.54cm' x='72pt' y='6pc'/>"), 96 * 96, {96, 96, 192, 192}},
        {PAGE("<rect width='25.4mm' height='1px'/>"), 96},
        {PAGE("<g font-size='5'><rect font-size='200%' width='1em' height='1ex'/></g>"), 50},
        {PAGE("<svg width='20' height='40'><rect width='50%' height='1e1%'/></svg>"), 40},
        {PAGE(SQUARE("x='3 apples'")), 100, {0, 0, 10, 10}, "x \"3 apples\""});
}

#define FITTED(ratio)                                                                         \
    PAGE("<svg x='10' width='40' height='20' viewBox='5 5 10 10' preserveAspectRatio='" ratio \
         "'>" SQUARE("x='5' y='5'") "</svg>")
#define SYMBOL(attributes) "<symbol id='s' viewBox='0 0 5 5' " attributes ">" SQUARE("") "</symbol>"

static void viewports(void **state) {
    CHECK_CASES(
        {FITTED(""), 400, {20, 0, 40, 20}}, {FITTED("xMinYMax"), 400, {10, 0, 30, 20}},
        {FITTED("xMaxYMin meet"), 400, {30, 0, 50, 20}},
        {FITTED("xMidYMid slice"), 800, {10, 0, 50, 20}}, {FITTED("none"), 800, {10, 0, 50, 20}},
        {PAGE(SYMBOL("") "<use href='#s' x='3' width='10' height='10'/>"), 100, {3, 0, 13, 10}},
        {PAGE(SYMBOL("overflow='visible'") "<use href='#s' width='10' height='10'/>"), 400},
        {PAGE(SQUARE("x='-50' y='200'")), 100, {-50, 200, -40, 210}});
}

#define CLIP(attributes, content) "<clipPath id='c' " attributes ">" content "</clipPath>"
#define CLIPPED "clip-path='url(#c)'"

static void clip_paths(void **state) {
    CHECK_CASES(
        {PAGE(CLIP("", "<circle r='4' fill='none' stroke='red'/>") SQUARE(CLIPPED)), 4 * M_PI},
        {PAGE(CLIP("transform='translate(6)'", SQUARE("")) SQUARE(CLIPPED " transform='scale(2)'")),
         160,
         {12, 0, 20, 20}},
        {PAGE(CLIP("clip-rule='evenodd'", "<path d='M0 0H9V9H0zM3 3H6V6H3z'/>") SQUARE(CLIPPED)),
         72},
        {PAGE(CLIP("clipPathUnits='objectBoundingBox'",
                   "<rect x='.5' width='1' height='.5'/>") "<g " CLIPPED ">" SQUARE("fill='none'")
                  SQUARE("x='30'") "</g>"),
         50,
         {30, 0, 40, 5}},
        {PAGE("<clipPath id='d'>" SQUARE("y='5'") "</clipPath>" CLIP(
             "clip-path='url(#d)'", SQUARE("x='5'")) SQUARE(CLIPPED)),
         25},
        {PAGE(CLIP("", SQUARE("x='8'") SQUARE("x='-8'") SQUARE("display='none'")) SQUARE(CLIPPED)),
         40},
        // As Inkscape and Illustrator do, to keep a stroke inside its shape.
        {PAGE(CLIP("", "<use href='#r'/>") "<defs>" SQUARE(
             "id='r'") "</defs><use href='#r' fill='none' stroke='red' stroke-width='2' " CLIPPED
                       "/>"),
         36},
        {PAGE(CLIP("", SQUARE("x='5' " CLIPPED)) SQUARE(CLIPPED)), 50, .warning = "within itself"},
        {PAGE(SQUARE(CLIPPED)), 100, .warning = "\"#c\", which is not in the file"});
}

#define MARKER(attributes) \
    "<marker id='m' " attributes "><rect width='2' height='1' fill='context-stroke'/></marker>"
#define CORNER(attributes) \
    "<path d='M10 10H30V30' fill='none' stroke='red' stroke-opacity='0' " attributes "/>"

static void markers(void **state) {
    CHECK_CASES({PAGE(MARKER("") CORNER("style='marker:url(#m)'")), 6, {10, 10, 32, 31}},
                {PAGE(MARKER("orient='auto'") CORNER("marker-end='url(#m)' stroke-width='3'")),
                 18,
                 {27, 30, 30, 36}},
                {PAGE(MARKER("orient='auto'") CORNER("marker-mid='url(#m)'")),
                 2,
                 {30 - M_SQRT1_2, 10, 30 + M_SQRT2, 10 + 3 * M_SQRT1_2}},
                {PAGE(MARKER("orient='auto-start-reverse'") CORNER("marker-start='url(#m)'")),
                 2,
                 {8, 9, 10, 10}},
                {PAGE(MARKER("markerUnits='userSpaceOnUse' viewBox='0 0 1 1' refX='1'")
                          CORNER("marker-start='url(#m)' stroke-width='5'")),
                 9,
                 {7, 10, 10, 13}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(basic_shapes), cmocka_unit_test(circles_and_corners_stay_arcs),
        cmocka_unit_test(strokes),      cmocka_unit_test(transforms),
        cmocka_unit_test(units),        cmocka_unit_test(viewports),
        cmocka_unit_test(clip_paths),   cmocka_unit_test(markers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
