// The part that draws a head-up display over a frame. Every widget's value changes on every frame.
#include "page.h"
#include "redraws.h"

#include <math.h>

enum { COLUMNS = 10, ROWS = 20, WIDGETS = COLUMNS * ROWS, MARKS_IN_A_WIDGET = 5 };

#define PANEL_INK .red = 0.05f, .green = 0.07f, .blue = 0.12f, .alpha = 0.75f
#define TRACK_INK .red = 1, .green = 1, .blue = 1, .alpha = 0.2f
#define VALUE_INK .red = 0.3f, .green = 0.85f, .blue = 1, .alpha = 1
#define TEXT_INK .red = 1, .green = 1, .blue = 1, .alpha = 1

// Each of these writes three marks, around the widget's centre.
static void list_bar(mark *m, float x, float y, float share) {
    m[0] = (mark){ROUNDED_BOX, x, y + 10, 70, 3, 3, TRACK_INK};
    m[1] = (mark){ROUNDED_BOX, x - 67 + 67 * share, y + 10, 3 + 67 * share, 3, 3, VALUE_INK};
    m[2] = (mark){DISC, x - 64 + 134 * share, y + 10, .radius = 6, TEXT_INK};
}

static void list_dial(mark *m, float x, float y, float share) {
    float angle = 2 * (float)M_PI * share;
    m[0] = (mark){RING, x + 58, y, .radius = 15, TRACK_INK};
    m[1] = (mark){TURNED_BOX, x + 58 + 6 * cosf(angle), y + 6 * sinf(angle), 7, 1, .angle = angle,
                  VALUE_INK};
    m[2] = (mark){DISC, x + 58, y, .radius = 3, TEXT_INK};
}

static size_t list_hud(const redraw *what, int index, mark *marks) {
    static const char *const names[] = {"Fuel", "Shield", "Heading", "Ammo",
                                        "Hull", "Range",  "RPM"};
    mark *m = marks;
    for (int i = 0; i < what->count; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        float x = ((float)column + 0.5f) * WIDTH / COLUMNS, y = ((float)row + 0.5f) * HEIGHT / ROWS;
        float share = (float)(0.5 + 0.5 * sin(i + 5 * frame_time(index)));
        *m++ = (mark){ROUNDED_BOX, x, y, 80, 21, 6, PANEL_INK};
        (i % 3 ? list_bar : list_dial)(m, x, y, share);
        m += 3;
        if (!what->has_labels) continue;
        *m = (mark){LABEL, x - 70, y - 3, TEXT_INK};
        snprintf(m->text, sizeof m->text, "%s %d", names[(size_t)i % COUNT(names)],
                 (int)(9999 * share));
        m++;
    }
    return (size_t)(m - marks);
}

static redraw hud_of(const char *title, bool has_labels) {
    return (redraw){.title = title,
                    .list = list_hud,
                    .room = WIDGETS * MARKS_IN_A_WIDGET,
                    .count = WIDGETS,
                    .has_labels = has_labels,
                    .most_difference = 1};
}

void report_hud(const plan *p, FILE *to) {
    const redraw rows[] = {hud_of("With labels", true), hud_of("Without", false)};
    redraw_times times[COUNT(rows)];
    for (size_t i = 0; i < COUNT(rows); i++) times[i] = race_redraws(p, &rows[i]);
    print_beside_peers(p, "200 widgets", rows, times, COUNT(rows), to);
    print_steps("200 widgets", rows, times, COUNT(rows), to);
    publish(p->root, "hud-lead", FIGURE(median(divide(times->cairo_ms, times->limn_ms))));
}
