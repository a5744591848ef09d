// Which parts of an SVG are painted: selectors, the cascade, colours, and what gets a warning.
#include "svg_cases.h"

// Their areas are 1, 2, 4 and 8, so the sum tells which are painted.
#define BARS                                                                         \
    "<g id='top' class='outer'><rect id='one' class='a b' width='1' height='1'/>"    \
    "<g><rect class='b x:y' data-kind='en-GB wide' y='2' width='2' height='1'/></g>" \
    "<rect class='ab' y='4' width='4' height='1'/></g><path d='M0 6h8v1H0z'/>"
#define SELECTED(selector) PAGE("<style>svg{fill:none}" selector "{fill:red}</style>" BARS)

static void selectors(void **state) {
    CHECK_CASES({SELECTED("rect"), 7}, {SELECTED("*"), 15}, {SELECTED(".b"), 3},
                {SELECTED(".a.b"), 1}, {SELECTED("#one, path"), 9}, {SELECTED("rect.ab"), 4},
                {SELECTED(".x\\:y"), 2}, {SELECTED(".outer .b"), 3}, {SELECTED("#top>rect"), 5},
                {SELECTED("g + rect"), 4}, {SELECTED("#one ~ * rect"), 2},
                {SELECTED("[data-kind]"), 2}, {SELECTED("[class=ab]"), 4},
                {SELECTED("[class^='a']"), 5}, {SELECTED("rect[class$=\"b\"]"), 5},
                {SELECTED("[data-kind|=en]"), 2}, {SELECTED("[data-kind~=wide]"), 2},
                {SELECTED("[class*=':']"), 2}, {SELECTED("rect:first-child"), 3},
                {SELECTED("rect:last-child"), 6}, {SELECTED("#top > :nth-child(odd)"), 5},
                {SELECTED("#top > :nth-child(-n + 2)"), 3}, {SELECTED("#top > :nth-child(3)"), 4},
                {SELECTED("rect:not(.b)"), 4}, {SELECTED(":root > path, rect:hover"), 8},
                {SELECTED("g:has(rect){fill:red} path"), 8, .warning = "selector \"g:has(rect)\""});
}

#define STYLED(sheet) PAGE("<style>" sheet "</style>" BARS)

static void style_sheets(void **state) {
    CHECK_CASES(
        {STYLED("#one{fill:red} .b{fill:none} rect{fill:red}"), 13},
        {STYLED(".b{fill:red} .a{fill:none}"), 14}, {STYLED(".a{fill:none} .b{fill:red}"), 15},
        {STYLED("rect{fill:none ! important} #one{fill:red}"), 8},
        {STYLED("<![CDATA[ /* path{fill:none} */ g > .a { FILL : None ;; } ]]>"), 14},
        {STYLED(".a{content:'};';fill:none}"), 14},
        {STYLED("@font-face{src:url(data:a;b)} @media print{path{fill:none}} .a{fill:none}"), 14},
        {STYLED("@media screen{.a{fill:none}} path{fill:none"), 6},
        {STYLED("@import 'more.css'; .a{fill:none}"), 14, .warning = "more.css"},
        {STYLED(".a{fill:none;fill:nonsense}"), 14, .warning = "fill \"nonsense\""},
        {PAGE(BARS "<style>path{fill:none}</style><style type='text/x'>g{fill:none}</style>"), 7});
}

// The second square has an area of 1, and is always there.
#define PROBE(sheet, outer, inner)                                              \
    PAGE(sheet "<g " outer "><rect id='r' width='2' height='1' " inner "/></g>" \
               "<path d='M5 5h1v1H5z'/>")
#define PAINTED(...) \
    { PROBE(__VA_ARGS__), 3 }
#define UNPAINTED(...) \
    { PROBE(__VA_ARGS__), 1 }

static void the_cascade(void **state) {
    CHECK_CASES(UNPAINTED("<style>rect{fill:none}</style>", "", "fill='red'"),
                PAINTED("<style>#r{fill:none}</style>", "", "style='fill:red'"),
                UNPAINTED("<style>rect{fill:none!important}</style>", "", "style='fill:red'"),
                PAINTED("<style>#r{fill:none!important}</style>", "", "style='fill:red!important'"),
                UNPAINTED("", "fill='none'", ""),
                UNPAINTED("", "fill='none'", "fill='red' style='fill:inherit'"),
                PAINTED("", "fill='none'", "style='fill:initial'"),
                UNPAINTED("", "fill='currentColor'", "color='transparent'"),
                UNPAINTED("", "", "fill='var(--a, var(--b, none))'"),
                PAINTED("", "fill='none'", "fill='var(--a)'"),
                // What is used inherits from the <use>, and not from where it stands.
                {PROBE("<use href='#r' y='2' fill='red'/>", "fill='none'", ""), 3, {0, 2, 6, 6}});
}

static void hidden_parts(void **state) {
    CHECK_CASES(UNPAINTED("", "display='none'", "display='inline'"),
                UNPAINTED("", "visibility='hidden'", ""),
                PAINTED("", "visibility='hidden'", "visibility='visible'"),
                UNPAINTED("", "opacity='0'", "opacity='1'"), PAINTED("", "opacity='.01'", ""),
                UNPAINTED("", "fill-opacity='0%'", ""), UNPAINTED("", "systemLanguage='fr'", ""),
                PAINTED("", "systemLanguage='fr, en-GB'", ""),
                UNPAINTED("", "fill='none' stroke='red'", "stroke-width='0'"),
                UNPAINTED("<mask><circle r='9'/></mask><pattern><circle r='9'/></pattern>"
                          "<x:g xmlns:x='urn:x'><circle r='9'/></x:g>",
                          "fill='none'", ""));
}

#define GRADIENT(stops) \
    "<linearGradient id='a'>" stops "</linearGradient><radialGradient id='g' xlink:href='#a'/>"

static void paints(void **state) {
    CHECK_CASES(UNPAINTED("", "", "fill='#1230'"), UNPAINTED("", "", "fill='#12345600'"),
                UNPAINTED("", "", "fill='rgba(1,2,3,0)'"),
                UNPAINTED("", "", "fill='hsl(1 2% 3% / 0)'"),
                PAINTED("", "fill='none'", "fill='RGB(10%, 0, 0)'"),
                PAINTED("", "fill='none'", "fill='color(display-p3 1 0 0)'"),
                PAINTED("", "fill='none'", "fill='#000 icc-color(Fogra, 0, 0, 0, 1)'"),
                PAINTED("", "fill='none'", "fill='DarkSlateGrey'"),
                {PROBE("", "fill='none'", "stroke='null'"), 1, .warning = "stroke \"null\""},
                PAINTED(GRADIENT("<stop stop-opacity='0'/><stop/>"), "", "fill='url(#g)'"),
                UNPAINTED(GRADIENT("<stop stop-opacity='0'/>"), "", "fill='url(#g)'"),
                UNPAINTED(GRADIENT(""), "", "fill='url(#g)'"),
                PAINTED("<pattern id='p'/>", "", "fill=\"url( '#p' ) none\""),
                {PROBE("", "", "fill='url(#lost)'"), 1, .warning = "#lost"},
                {PROBE("", "", "fill='url(#lost) red'"), 3, .warning = "#lost"});
}

static void what_cannot_be_a_shape_is_named(void **state) {
    CHECK_CASES(
        {PROBE("\n\n", "", "filter='url(#blur)'"), 3,
         .warning = "a.svg:3: <rect id=\"r\"> is drawn without its filter url(#blur)"},
        {PROBE("", "mask='url(#m)'", ""), 3, .warning = "mask url(#m)"},
        {PROBE("<image href='photo.png'/>", "", ""), 3, .warning = "<image> is left out"},
        {PROBE("<flowRoot/>", "", ""), 3, .warning = "<flowRoot> is left out"},
        {PROBE("<foreignObject/>", "", ""), 3, .warning = "<foreignObject> is left out"},
        {PROBE("<text><textPath>a</textPath></text>", "", ""), 3,
         .warning = "<textPath> is left out"},
        {PROBE("<use href='b.svg#r'/>", "", ""), 3, .warning = "\"b.svg#r\", which is outside"},
        PAINTED("<g display='none' filter='url(#f)'><image/></g><defs><image/></defs>", "", ""));
}

#define SHEET(fill) "<rect id='back' width='100%' height='100%' fill='" fill "'/>"
#define SPOT(x, fill) "<rect id='" fill "' x='" x "' width='2' height='2' fill='" fill "'/>"

static void lost_colors_are_named(void **state) {
    CHECK_CASES(
        {PAGE(SHEET("#fff") SPOT("1", "red")), 1e4, .warning = "<rect id=\"back\"> spans the page"},
        {PAGE(SHEET("navy") SPOT("1", "white")), 1e4, .warning = "put #id after"},
        {PAGE(SHEET("#fff") SPOT("1", "red")), 4, .id = "red"}, {PAGE(SHEET("red")), 1e4},
        {PAGE("<path d='M0 0H9V9H0z'/>" SPOT("1", "white")), 81, .warning = "\"white\"> is white"},
        {PAGE("<path d='M0 0H9V9H0z' fill='#fefefe'/>" SPOT("1", "red")), 81,
         .warning = "<path> is white"},
        {PAGE("<path d='M0 0H8V8H0z' fill='#fff' stroke='#000'/>"), 81,
         .warning = "<path> is white"},
        {PAGE(SPOT("0", "red") SPOT("5", "white")), 8},
        {PAGE(SPOT("0", "white") SPOT("1", "snow")), 6});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(selectors),
        cmocka_unit_test(style_sheets),
        cmocka_unit_test(the_cascade),
        cmocka_unit_test(hidden_parts),
        cmocka_unit_test(paints),
        cmocka_unit_test(what_cannot_be_a_shape_is_named),
        cmocka_unit_test(lost_colors_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
