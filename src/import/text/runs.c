// Splits a line by face, by script, and by Unicode's bidirectional algorithm, which FriBidi runs.
#include "import/text/runs.h"

#include "base/error.h"

#include <fribidi.h>

#include <stdlib.h>

// As in Unicode's stream-safe format. Marks cost time that grows with their square.
enum { MAX_MARKS = 30 };

// Each array has an item for each character.
typedef struct line {
    const uint32_t *characters;
    size_t count;
    lm_face **faces;
    hb_script_t *scripts;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
    FriBidiStrIndex *order; // the characters' indices, from left to right
} line;

// ---- Faces ----

static bool continues_cluster(uint32_t character) {
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK: return true;
    default:
        return character == 0x200c || character == 0x200d ||   // joiners
               (character >= 0x1160 && character <= 0x11ff) || // Hangul's vowels and finals
               (character >= 0x1f3fb && character <= 0x1f3ff); // skin tones
    }
}

// A letter and its marks come from one face if any has them all.
static bool choose_faces(limn_font *font, line *l, limn_error *error) {
    for (size_t start = 0, end = 1; start < l->count; start = end++) {
        const uint32_t *cluster = l->characters + start;
        if (*cluster == '\t') continue;
        while (end < l->count && continues_cluster(l->characters[end])) end++;
        if (end - start > 1 + MAX_MARKS)
            return lm_fail(error, LIMN_ERROR_LIMIT, "the character U+%04X has over %d marks",
                           *cluster, MAX_MARKS);
        lm_face *shared;
        if (!lm_font_find_face(font, cluster, end - start, &shared, error)) return false;
        for (size_t i = start; i < end; i++) {
            l->faces[i] = shared;
            if (!shared && !lm_font_find_face(font, l->characters + i, 1, l->faces + i, error))
                return false;
        }
    }
    return true;
}

// ---- Scripts ----

// Spaces, digits and marks take the script before them, or at the start, the first to come.
static void find_scripts(line *l) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (size_t i = 0; i < l->count; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), l->characters[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (size_t k = 0; current == HB_SCRIPT_COMMON && k < i; k++) l->scripts[k] = own;
            current = own == HB_SCRIPT_HIRAGANA ? HB_SCRIPT_KATAKANA
                                                : own; // OpenType has one kana script
        }
        l->scripts[i] = current;
    }
}

// ---- Directions ----

// The line as a whole goes the way of its first letter.
static bool find_order(line *l) {
    FriBidiStrIndex count = (FriBidiStrIndex)l->count;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    for (FriBidiStrIndex i = 0; i < count; i++) l->order[i] = i;
    fribidi_get_bidi_types(l->characters, count, l->types);
    fribidi_get_bracket_types(l->characters, count, l->types, l->brackets);
    return fribidi_get_par_embedding_levels_ex(l->types, l->brackets, count, &direction,
                                               l->levels) &&
           fribidi_reorder_line(0, l->types, count, 0, direction, l->levels, NULL, l->order);
}

// ---- Runs ----

static bool share_a_run(const line *l, FriBidiStrIndex a, FriBidiStrIndex b) {
    return abs(a - b) == 1 && l->levels[a] == l->levels[b] && l->scripts[a] == l->scripts[b] &&
           l->faces[a] && l->faces[a] == l->faces[b];
}

static bool collect_runs(const line *l, lm_text_runs *runs) {
    for (size_t left = 0, end = 1; left < l->count; left = end++) {
        while (end < l->count && share_a_run(l, l->order[end - 1], l->order[end])) end++;
        bool is_right_to_left = FRIBIDI_LEVEL_IS_RTL(l->levels[l->order[left]]);
        size_t start = (size_t)l->order[is_right_to_left ? end - 1 : left];
        lm_text_run run = {start, end - left, l->faces[start], l->scripts[start], is_right_to_left};
        if (!LM_PUSH(*runs, run)) return false;
    }
    return true;
}

bool lm_find_text_runs(limn_font *font, const uint32_t *characters, size_t count,
                       lm_text_runs *runs, limn_error *error) {
    line l = {
        .characters = characters,
        .count = count,
        .faces = calloc(count, sizeof(lm_face *)),
        .scripts = calloc(count, sizeof *l.scripts),
        .types = calloc(count, sizeof *l.types),
        .brackets = calloc(count, sizeof *l.brackets),
        .levels = calloc(count, sizeof *l.levels),
        .order = calloc(count, sizeof *l.order),
    };
    bool ok = (l.faces && l.scripts && l.types && l.brackets && l.levels && l.order) ||
              lm_fail_memory(error);
    if (ok) find_scripts(&l);
    ok = ok && choose_faces(font, &l, error) &&
         ((find_order(&l) && collect_runs(&l, runs)) || lm_fail_memory(error));
    free(l.faces);
    free(l.scripts);
    free(l.types);
    free(l.brackets);
    free(l.levels);
    free(l.order);
    return ok;
}
