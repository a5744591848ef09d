// Tells whether a CSS colour is transparent, white or any other.
#include "import/svg/values.h"

#include <math.h>
#include <string.h>

// A colour is white when no channel is under this, of 255.
enum { WHITE = 240 };

static const char white_names[] = "white aliceblue azure floralwhite ghostwhite honeydew ivory "
                                  "lavenderblush mintcream snow whitesmoke";

// Editors write words such as "null" and "undefined" where a colour goes, and those paint nothing.
static const char other_names[] =
    "black antiquewhite aqua aquamarine beige bisque blanchedalmond blue blueviolet brown "
    "burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue "
    "darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen "
    "darkorange darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray "
    "darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue "
    "firebrick forestgreen fuchsia gainsboro gold goldenrod gray green greenyellow grey hotpink "
    "indianred indigo khaki lavender lawngreen lemonchiffon lightblue lightcoral lightcyan "
    "lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen "
    "lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen "
    "magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen "
    "mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mistyrose "
    "moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod "
    "palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple "
    "rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna "
    "silver skyblue slateblue slategray slategrey springgreen steelblue tan teal thistle tomato "
    "turquoise violet wheat yellow yellowgreen canvastext windowtext";

static lm_svg_paint paint_of(double least_channel, double alpha) {
    return alpha <= 0               ? LM_SVG_PAINT_NONE
           : least_channel >= WHITE ? LM_SVG_PAINT_WHITE
                                    : LM_SVG_PAINT_COLOR;
}

static int hex_digit(char c) { return c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10; }

static const char *scan_hex(const char *text, lm_svg_paint *paint) {
    size_t count = strspn(text, "0123456789abcdefABCDEF"), step = count > 4 ? 2 : 1;
    if (count != 3 && count != 4 && count != 6 && count != 8) return NULL;
    double channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < count / step; i++)
        channels[i] = 16 * hex_digit(text[i * step]) + hex_digit(text[i * step + step - 1]);
    *paint = paint_of(fmin(channels[0], fmin(channels[1], channels[2])), channels[3]);
    return text + count;
}

// From after the last channel to the closing bracket.
static const char *scan_alpha(const char *text, double least_channel, lm_svg_paint *paint) {
    double alpha = 1;
    text = lm_svg_skip_space(text);
    if ((*text == ',' || *text == '/') && !(text = lm_svg_scan_fraction(text + 1, 1, &alpha)))
        return NULL;
    text = lm_svg_skip_space(text);
    *paint = paint_of(least_channel, alpha);
    return *text == ')' ? text + 1 : NULL;
}

static const char *scan_rgb(const char *text, lm_svg_paint *paint) {
    double least = 255, channel;
    for (int i = 0; i < 3; i++) {
        if (!(text = lm_svg_scan_fraction(lm_svg_skip_comma(text), 255, &channel))) return NULL;
        least = fmin(least, channel);
    }
    return scan_alpha(text, least, paint);
}

static const char *scan_hsl(const char *text, lm_svg_paint *paint) {
    double hue, saturation, lightness;
    if (!(text = lm_svg_scan_angle(text, &hue)) ||
        !(text = lm_svg_scan_fraction(lm_svg_skip_comma(text), 100, &saturation)) ||
        !(text = lm_svg_scan_fraction(lm_svg_skip_comma(text), 100, &lightness)))
        return NULL;
    double least = lightness - fmin(saturation / 100, 1) * fmin(lightness, 100 - lightness);
    return scan_alpha(text, 2.55 * least, paint);
}

const char *lm_svg_scan_color(const char *text, lm_svg_paint *paint) {
    text = lm_svg_skip_space(text);
    if (*text == '#') return scan_hex(text + 1, paint);
    int index;
    const char *end;
    if ((end = lm_svg_scan_choice(text, "rgb rgba hsl hsla", &index)) && *end == '(')
        return index < 2 ? scan_rgb(end + 1, paint) : scan_hsl(end + 1, paint);
    if ((end = lm_svg_scan_choice(text, "color hwb lab lch oklab oklch", &index)) && *end == '(')
        return scan_alpha(end + strcspn(end, "/)"), 0, paint);
    if ((end = lm_svg_scan_word(text, "currentColor")))
        *paint = LM_SVG_PAINT_CURRENT_COLOR;
    else if ((end = lm_svg_scan_word(text, "transparent")))
        *paint = LM_SVG_PAINT_NONE;
    else if ((end = lm_svg_scan_choice(text, white_names, &index)))
        *paint = LM_SVG_PAINT_WHITE;
    else if ((end = lm_svg_scan_choice(text, other_names, &index)))
        *paint = LM_SVG_PAINT_COLOR;
    return end;
}
