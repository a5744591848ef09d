// SVG files as a whole: how they are saved, their pages, "#id", errors and limits.
#include "svg_cases.h"

#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#define SIZE "width='9mm' height='9mm' viewBox='0 0 9 9'"
#define BAR "<rect width='2' height='3'/>"

static void as_editors_write_it(void **state) {
    CHECK_CASES(
        {"<svg " SIZE ">" BAR "</svg>", 6},
        {"\xef\xbb\xbf<?xml version='1.0'?>\r\n<svg " SIZE ">\r\n" BAR "</svg>\r\n", 6},
        {"<s:svg xmlns:s='http://www.w3.org/2000/svg' xmlns:l='http://www.w3.org/1999/xlink' " SIZE
         "><s:rect id='a' width='2' height='3'/><s:use l:href='#a' x='4'/></s:svg>",
         12},
        {"<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' ["
         "<!ENTITY ns_svg 'http://www.w3.org/2000/svg'><!ENTITY ns_ai 'urn:illustrator'>"
         "<!ENTITY st0 'fill:none;'>]><svg xmlns='&ns_svg;' xmlns:i='&ns_ai;' " SIZE "><switch>"
         "<foreignObject requiredExtensions='&ns_ai;'><i:pgfRef/></foreignObject>"
         "<g i:extraneous='self'>" BAR "<circle r='9' style='&st0;'/></g><circle r='9'/></switch>"
         "<i:pgf><![CDATA[<>]]></i:pgf></svg>",
         6},
        {"<?xml version='1.0' encoding='ISO-8859-1'?><svg " SIZE "><g id='\xe9'>" BAR "</g></svg>",
         6, .id = "é"},
        {"<?xml version='1.0' encoding='windows-1252'?><svg " SIZE "><g id='\x80'>" BAR
         "</g></svg>",
         6, .id = "€"});
}

#define BAR_NAMED(id) "<svg " SIZE "><g id='" id "'>" BAR "</g></svg>"
#define DECLARING(encoding, id) "<?xml version='1.0' encoding='" encoding "'?>\n" BAR_NAMED(id)

static void the_declared_encoding_may_have_several_bytes_to_a_character(void **state) {
    CHECK_CASES({DECLARING("GB2312", "\xcd\xbc\xb2\xe3"), 6, .id = "图层"},
                {DECLARING("Shift_JIS", "\x95\x5c"), 6, .id = "表"},
                {DECLARING("UTF8", "é"), 6, .id = "é"});
    expect_refusal(DECLARING("GB2312", "\xcd"), NULL, LIMN_ERROR_FILE, "but line 2 is not in it");
    expect_refusal(DECLARING("Klingon", "a"), NULL, LIMN_ERROR_FILE,
                   "unknown encoding \"Klingon\"");
    expect_refusal(DECLARING("UTF-8", "caf\xe9"), NULL, LIMN_ERROR_FILE, "is not UTF-8");

    char text[20000];
    snprintf(text, sizeof text, DECLARING("GBK", "a%*s"), 15000, "");
    CHECK_CASES({text, 6});
}

static void expect_bar(const char *path) {
    limn_error error;
    limn_artwork *artwork = limn_artwork_load(path, NULL, &error);
    if (!artwork) fail_msg("%s", error.message);
    assert_float_equal(area_of(artwork), 6, 1e-9);
    limn_artwork_destroy(artwork);
}

static void utf16_and_gzip(void **state) {
    static const char text[] = "<svg " SIZE ">" BAR "</svg>";
    char wide[2 * sizeof text] = "\xff\xfe";
    for (size_t i = 0; text[i]; i++) wide[2 + 2 * i] = text[i];
    write_bytes("wide.svg", wide, sizeof wide);
    expect_bar("wide.svg");

    gzFile file = gzopen("packed.svgz", "wb");
    gzputs(file, text);
    gzclose(file);
    expect_bar("packed.svgz");
    limn_error error;
    assert_int_equal(truncate("packed.svgz", 40), 0);
    assert_null(limn_artwork_load("packed.svgz", NULL, &error));
    assert_contains(error.message, "packed.svgz: unexpected end of file");
}

static void other_files_are_not_read(void **state) {
    write_text("more.xml", "<circle r='9'/>");
    write_text("more.css", "rect{fill:none}");
    write_text("more.dtd", "<!ATTLIST rect fill CDATA 'none'>");
    CHECK_CASES({"<!DOCTYPE svg [<!ENTITY more SYSTEM 'more.xml'>]><svg " SIZE ">&more;" BAR
                 "</svg>",
                 6, .warning = "\"more.xml\", which is outside the file"},
                {"<!DOCTYPE svg SYSTEM 'more.dtd'><svg " SIZE ">" BAR "</svg>", 6},
                {"<?xml-stylesheet href='more.css'?><svg " SIZE ">" BAR "</svg>", 6,
                 .warning = "more.css"});
}

static void expect_page(const char *attributes, double dpi, double width, double height) {
    char text[200];
    snprintf(text, sizeof text, "<svg %s><rect x='9' y='9' width='48' height='96'/></svg>",
             attributes);
    write_text("page.svg", text);
    limn_importing importing = limn_default_importing();
    importing.dpi = dpi;
    limn_artwork *artwork = limn_artwork_load("page.svg", &importing, NULL);
    assert_non_null(artwork);
    limn_bounds page = limn_artwork_page(artwork);
    assert_true(page.x0 == 0 && page.y0 == 0);
    assert_float_equal(page.x1, width, 1e-4);
    assert_float_equal(page.y1, height, 1e-4);
    limn_artwork_destroy(artwork);
}

static void pages(void **state) {
    expect_page("width='96' height='192px'", 0, 25.4, 50.8);
    expect_page("width='72' height='10mm'", 72, 25.4, 10);
    expect_page("width='72pt' height='6em'", 0, 25.4, 25.4);
    expect_page("viewBox='5,5,96,192'", 0, 25.4, 50.8);
    expect_page("width='100%' height='100%' viewBox='0 0 96 192'", 0, 25.4, 50.8);
    expect_page("width='3cm' viewBox='0 0 1 2'", 0, 30, 60);
    expect_page("height='3cm' viewBox='0 0 1 2'", 0, 15, 30);
    expect_page("", 0, 12.7, 25.4);
    expect_page("width='5cm'", 0, 50, 25.4);
    CHECK_CASES(
        {"<svg><rect x='-1in' y='2in' width='1cm' height='2cm'/></svg>", 200, {0, 0, 10, 20}},
        {"<svg " SIZE " transform='scale(-1 1)'>" BAR "</svg>", 6, {7, 0, 9, 3}});
}

#define LAYERS                                                                                \
    PAGE("<clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' "               \
         "height='1'/></clipPath>"                                                            \
         "<g id='layer1' xmlns:i='http://www.inkscape.org/namespaces/inkscape' i:label='Cut'" \
         " style='display:none' transform='translate(10)' fill-rule='evenodd'>"               \
         "<path id='frame' d='M0 0H3V3H0zM1 1H2V2H1z'/><circle r='9' display='none'/></g>"    \
         "<g data-name='Layer 2' clip-path='url(#c)' visibility='hidden'><image/>"            \
         "<rect id='wide' y='20' width='30' height='1'/><rect x='30' y='20' width='10' "      \
         "height='1'/></g>"                                                                   \
         "<defs><rect id='spare' width='5' height='1'/></defs>")

static void one_element_or_layer(void **state) {
    CHECK_CASES({LAYERS, 8, {10, 0, 13, 3}, .id = "layer1"},
                {LAYERS, 8, {10, 0, 13, 3}, .id = "Cut"},
                {LAYERS, 8, {10, 0, 13, 3}, .id = "frame"},
                {LAYERS, 20, {0, 20, 20, 21}, "<image>", "Layer 2"},
                {LAYERS, 20, {0, 20, 20, 21}, .id = "wide"}, {LAYERS, 5, .id = "spare"},
                {"<svg><rect width='1cm' height='1cm'/><rect id='b' x='3cm' width='1cm' "
                 "height='5mm'/></svg>",
                 50,
                 {30, 0, 40, 5},
                 .id = "b"},
                {"<svg display='none'><symbol id='icon' viewBox='0 0 96 96'><rect width='96' "
                 "height='48'/></symbol></svg>",
                 25.4 * 12.7, .id = "icon"});
    expect_refusal(LAYERS, "cut", LIMN_ERROR_ARGUMENT,
                   "a.svg has no element or layer \"#cut\". It has #Cut, #Layer 2, #frame, #wide");
}

static void errors_name_their_cause(void **state) {
    expect_refusal("", NULL, LIMN_ERROR_FILE, "it is empty");
    expect_refusal("<svg>", NULL, LIMN_ERROR_FILE, "ends too soon");
    expect_refusal("\n<?xml version='1.0'?><svg/>", NULL, LIMN_ERROR_FILE, "before <?xml");
    expect_refusal("<svg><use xlink:href='#a'/></svg>", NULL, LIMN_ERROR_FILE, "no xmlns:");
    expect_refusal("<svg>&nbsp;</svg>", NULL, LIMN_ERROR_FILE, "write the character itself");
    expect_refusal("<svg>\n<g></svg>", NULL, LIMN_ERROR_FILE, "line 2, column 6: mismatched tag");
    expect_refusal("<html><svg/></html>", NULL, LIMN_ERROR_FILE, "outermost element is \"html\"");
    expect_refusal(PAGE(""), NULL, LIMN_ERROR_EMPTY, "a.svg paints nothing: it has no shapes");
    expect_refusal(PAGE("<g fill='none'>" BAR "</g>"), NULL, LIMN_ERROR_EMPTY,
                   "neither a fill nor");
    expect_refusal(PAGE("<g opacity='0'>" BAR "</g>"), NULL, LIMN_ERROR_EMPTY, "are hidden");
    expect_refusal(PAGE("<symbol id='s'>" BAR "</symbol>"), NULL, LIMN_ERROR_EMPTY, "name: #s");
    expect_refusal(PAGE("<path d='M0 0H9'/>"), NULL, LIMN_ERROR_EMPTY, "no area");
    expect_refusal(PAGE("\n<image/>"), NULL, LIMN_ERROR_EMPTY, "<image> on line 2");
    expect_refusal(PAGE("<circle r='1e30'/>"), NULL, LIMN_ERROR_LIMIT, "<circle> cannot be drawn");
}

// `item` is written `count` times, with its number and the next for its "%1$d" and "%2$d".
static void expect_limit(const char *head, const char *item, int count, const char *tail,
                         const char *cause) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs(head, file);
    for (int i = 0; i < count; i++) fprintf(file, item, i, i + 1);
    fputs(tail, file);
    fclose(file);
    expect_refusal(text, NULL, LIMN_ERROR_LIMIT, cause);
    free(text);
}

static void limits(void **state) {
    expect_refusal(PAGE("<g id='a'><use href='#b'/></g><use id='b' href='#a'/>"), NULL,
                   LIMN_ERROR_LIMIT, "without limit");
    expect_refusal("<svg width='1e99'/>", NULL, LIMN_ERROR_LIMIT, "has a page past the limit");
    expect_limit("<svg", " a%1$d=''", 300, "/>", "256 attributes");
    expect_limit("<svg><style>a{", "font:1px a;", 200000, "}</style></svg>", "declarations");
    expect_limit("<svg><style>", "*,", 1000000, "*{fill:red}</style></svg>", "1000000 selectors");
    expect_limit("<svg>", "<g>", 300, "", "256 elements within each other");
    expect_limit("<svg>", "<g/>", 500000, "</svg>", "500000 elements");
    expect_limit("<svg>", "<use id='%1$d' href='#%2$d'/>", 300, "</svg>",
                 "256 elements and references");
    expect_limit("<svg>", "<g id='%1$d'><use href='#%2$d'/><use href='#%2$d'/></g>", 40,
                 "<circle id='40' r='1'/></svg>", "500000 elements, with each use");
    expect_limit("<svg><circle r='1' clip-path='url(#0)'/>",
                 "<clipPath id='%1$d' clip-path='url(#%2$d)'><circle r='1' "
                 "clip-path='url(#%2$d)'/></clipPath>",
                 40, "</svg>", "500000 elements, with each use");
    expect_limit(
        "<svg><marker id='m'><path d='M0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1z"
        "M0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1zM0 0h1v1h-1z"
        "M0 0h1v1h-1z'/></marker><path marker-mid='url(#m)' d='M0 0",
        "h1", 300000, "'/></svg>", "32 MiB");
    expect_limit("<!DOCTYPE svg [", "<!ENTITY e%1$d '&e%2$d;&e%2$d;'>", 40,
                 "<!ENTITY e40 'some words that are said again and again'>]><svg>&e0;</svg>",
                 "10 times its size");
    expect_limit("<!DOCTYPE svg [", "<!ENTITY e%1$d '&e%2$d;'>", 6000, "]><svg/>", "5000 entities");
    expect_limit("<svg><style>a ~ * ~ * ~ * ~ * ~ *{fill:red}</style>", "<g/>", 200, "</svg>",
                 "steps to match");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_editors_write_it),
        cmocka_unit_test(the_declared_encoding_may_have_several_bytes_to_a_character),
        test_in_folder(utf16_and_gzip),
        test_in_folder(other_files_are_not_read),
        test_in_folder(pages),
        cmocka_unit_test(one_element_or_layer),
        cmocka_unit_test(errors_name_their_cause),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
