// Text as a union of paths that its font keeps. Glyphs that touch are welded into one part. The
// parts are then disjoint, so the least of their distances is the true one, inside and out.
#include "base/plane.h"
#include "import/text/welds.h"
#include "path/path.h"
#include "shape/scene.h"

#include <stdlib.h>

// Every pair of glyphs is compared, so a longer text is one weld.
enum { MAX_SEPARATE_GLYPHS = 1024 };
// Where more earlier glyphs than this have boxes that meet a glyph's, they are welded untested.
enum { MAX_TESTS = 8 };
// In ems. Boxes this near may hold edges that a weld joins.
#define BOX_MARGIN 1e-4

static const char maker[] = "limn_text_shape";

typedef struct member {
    lm_placed_glyph placed;
    lm_box box;
    size_t part; // the index of the first glyph of its part
} member;

typedef struct lettering {
    limn_scene *scene;
    limn_font *font;
    limn_error *error;
    lm_text_layout layout;
    LM_ARRAY(member) members; // the glyphs that have ink
    LM_ARRAY(limn_shape) parts;
} lettering;

static bool list_members(lettering *l) {
    if (!LM_RESERVE(l->members, l->layout.glyphs.count)) return lm_fail_memory(l->error);
    for (size_t i = 0; i < l->layout.glyphs.count; i++) {
        lm_placed_glyph g = l->layout.glyphs.items[i];
        const limn_path *path = lm_face_glyph(g.face, g.glyph, l->error);
        if (!path) return false;
        if (!path->edges.count) continue;
        limn_bounds b = path->bounds;
        lm_box box = {g.x + b.x0, g.y + b.y0, g.x + b.x1, g.y + b.y1};
        l->members.items[l->members.count++] = (member){g, lm_box_widen(box, BOX_MARGIN), 0};
    }
    return true;
}

static void merge_parts(member *members, size_t count, size_t a, size_t b) {
    for (size_t i = 0; i < count; i++)
        if (members[i].part == a || members[i].part == b) members[i].part = a < b ? a : b;
}

// Puts a glyph in one part with each earlier glyph that it touches.
static bool find_part(lettering *l, size_t index) {
    member *members = l->members.items, *m = &members[index];
    m->part = index;
    for (size_t i = index, tests = 0; i-- > 0;) {
        if (members[i].part == m->part || !lm_boxes_meet(&members[i].box, &m->box)) continue;
        if (tests++ < MAX_TESTS) {
            lm_placed_glyph pair[] = {members[i].placed, m->placed};
            const lm_glyph_weld *weld = lm_font_weld(l->font, pair, 2, l->error);
            if (!weld) return false;
            if (!weld->has_joint) continue;
        }
        merge_parts(members, index + 1, members[i].part, m->part);
    }
    return true;
}

static bool add_part(lettering *l, size_t first) {
    lm_placed_glyph *glyphs = l->layout.glyphs.items; // as scratch, since the members have copies
    size_t count = 0;
    for (size_t i = first; i < l->members.count; i++)
        if (l->members.items[i].part == first) glyphs[count++] = l->members.items[i].placed;
    const limn_path *path = glyphs->face->glyphs[glyphs->glyph];
    if (count > 1) {
        const lm_glyph_weld *weld = lm_font_weld(l->font, glyphs, count, l->error);
        if (!weld) return false;
        path = weld->path;
    }
    limn_shape part = lm_scene_add_path(l->scene, path, maker);
    return LM_PUSH(l->parts, limn_translate(part, (float)glyphs->x, (float)glyphs->y)) ||
           lm_fail_memory(l->error);
}

static bool add_parts(lettering *l) {
    size_t count = l->members.count;
    for (size_t i = 0; i < count && count <= MAX_SEPARATE_GLYPHS; i++)
        if (!find_part(l, i)) return false;
    for (size_t i = 0; i < count; i++)
        if (l->members.items[i].part == i && !add_part(l, i)) return false;
    return true;
}

limn_shape limn_text_shape(limn_scene *scene, limn_font *font, const char *text, float size,
                           float x, float y, const limn_typesetting *typesetting) {
    // This term serves only to check the numbers, so that an error names this function.
    limn_shape shape =
        LM_ADD(scene, LM_TERM(VALUES, 1, NULL, 0), LM_SIZE(size), LM_REAL(x), LM_REAL(y));
    if (!lm_scene_is_sound(scene)) return shape;
    limn_error error;
    lettering l = {.scene = scene, .font = font, .error = &error};
    if (font) lm_font_trim(font);
    if (!lm_lay_out_text(font, text, typesetting, &l.layout, &error) || !list_members(&l) ||
        !add_parts(&l)) {
        shape = lm_scene_fail(scene, error.status, maker, "%s", error.message);
    } else if (!l.parts.count || size == 0) {
        shape = limn_union_all(scene, NULL, 0);
    } else {
        shape = limn_union_all(scene, l.parts.items, l.parts.count);
        if (scene->is_y_down) shape = limn_flip(shape, 0, 0, 1, 0);
        shape = limn_translate(limn_scale(shape, size), x, y);
    }
    free(l.layout.glyphs.items);
    free(l.members.items);
    free(l.parts.items);
    return shape;
}
