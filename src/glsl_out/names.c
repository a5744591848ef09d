// Which names GLSL ES 3.00 and WebGL leave free, and the structs behind a program's parameters.
#include "glsl_out/names.h"

#include "glsl_in/token.h"
#include "glsl_out/spelling.h"

#include <stdlib.h>
#include <string.h>

static const char keywords[] =
    "const uniform layout centroid flat smooth break continue do for while switch case default if "
    "else in out inout void true false invariant discard return lowp mediump highp precision "
    "struct attribute varying coherent volatile restrict readonly writeonly resource atomic_uint "
    "noperspective patch sample subroutine common partition active asm class union enum typedef "
    "template this goto inline noinline public static extern external interface long short double "
    "half fixed unsigned superp input output filter sizeof cast namespace using packed shared "
    "precise hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4";

// Built-in functions, and what a generated shader itself declares.
static const char taken_globals[] =
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 "
    "log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp "
    "mix step smoothstep isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat "
    "uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 packHalf2x16 "
    "unpackHalf2x16 length distance dot cross normalize faceforward reflect refract "
    "matrixCompMult outerProduct transpose determinant inverse lessThan lessThanEqual greaterThan "
    "greaterThanEqual equal notEqual any all not textureSize texture textureProj textureLod "
    "textureOffset texelFetch texelFetchOffset textureProjOffset textureLodOffset textureProjLod "
    "textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset "
    "dFdx dFdy fwidth main VIEW_CENTER VIEW_SIZE LIMN_UNIFORMS LIMN_PATH_STACK LIMN_PATH_STEP";

static bool starts_with(const char *name, size_t length, const char *start) {
    return length >= strlen(start) && !memcmp(name, start, strlen(start));
}

bool lm_webgl_reserves(const char *name, size_t length) {
    return memmem(name, length, "__", 2) || starts_with(name, length, "webgl_") ||
           starts_with(name, length, "_webgl_");
}

// The keywords for opaque types, such as usampler2D and imageCube, of this and later versions.
static bool is_opaque_type(const char *name, size_t length) {
    for (size_t skipped = 0; skipped <= (*name == 'i' || *name == 'u'); skipped++) {
        const char *rest = name + skipped;
        size_t stem = starts_with(rest, length - skipped, "sampler") ? strlen("sampler")
                      : starts_with(rest, length - skipped, "image") ? strlen("image")
                                                                     : 0;
        static const char *const kinds[] = {"1D", "2D", "3D", "Cube", "Buffer", "External"};
        for (size_t i = 0; stem && i < LM_COUNT(kinds); i++)
            if (starts_with(rest + stem, length - skipped - stem, kinds[i])) return true;
    }
    return false;
}

static bool is_free(const char *name, size_t length, bool is_global) {
    lm_token word = {name, (uint32_t)length, .kind = LM_TOKEN_NAME};
    if (!length || lm_webgl_reserves(name, length) || starts_with(name, length, "gl_") ||
        starts_with(name, length, "GL_") || lm_token_in(&word, keywords) ||
        lm_token_is_numeric_type(&word) || is_opaque_type(name, length))
        return false;
    bool is_variable = name[0] == '_' && name[1] >= '0' && name[1] <= '9';
    return !is_global || !(is_variable || starts_with(name, length, "limn_") ||
                           lm_token_in(&word, taken_globals));
}

bool lm_is_free_global(const char *name) {
    return !strpbrk(name, ".[") && is_free(name, strlen(name), true);
}

// Reads one part of a parameter's name, such as "lights[1].", and returns where the next starts.
// NULL if ES 3.00 cannot declare it.
static const char *read_part(const char *text, const limn_parameter_info *param,
                             lm_name_node *part) {
    size_t length = strcspn(text, ".[");
    *part = (lm_name_node){text, (int)length, .elements = 0};
    char *end = (char *)text + length;
    if (*end == '[') part->elements = strtoul(end + 1, &end, 10) + 1;
    end += part->elements > 0;
    if (!*end) part->param = param;
    bool is_array_of_arrays = *end == '[' || (!*end && part->elements && param->length);
    if (is_array_of_arrays || !is_free(text, length, text == param->name)) return NULL;
    return end + (*end == '.');
}

static bool is_alike(const lm_name_node *a, const lm_name_node *b) {
    if (!a->elements != !b->elements || !a->param != !b->param) return false;
    return !a->param ||
           (a->param->type == b->param->type && a->param->rows == b->param->rows &&
            a->param->columns == b->param->columns && a->param->length == b->param->length);
}

// Returns the number of the member of `owner`, or of the variable if that is 0; or 0 for a clash.
static size_t find_or_add(lm_name_tree *tree, size_t owner, lm_name_node part) {
    part.previous = owner ? tree->nodes.items[owner - 1].last_member : tree->last_variable;
    for (size_t number = part.previous; number; number = tree->nodes.items[number - 1].previous) {
        lm_name_node *known = &tree->nodes.items[number - 1];
        if (known->length != part.length ||
            memcmp(known->name, part.name, (size_t)part.length) != 0)
            continue;
        if (!is_alike(known, &part)) return 0;
        if (part.elements > known->elements) known->elements = part.elements;
        return number;
    }
    if ((tree->failed |= !LM_PUSH(tree->nodes, part))) return 0;
    return *(owner ? &tree->nodes.items[owner - 1].last_member : &tree->last_variable) =
               tree->nodes.count;
}

bool lm_name_tree_add(lm_name_tree *tree, const limn_parameter_info *param) {
    lm_name_node parts[LM_WEBGL_STRUCT_DEPTH + 1];
    size_t count = 0, owner = 0;
    for (const char *text = param->name; !count || !parts[count - 1].param; count++)
        if (count == LM_COUNT(parts) || !(text = read_part(text, param, &parts[count])))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!(owner = find_or_add(tree, owner, parts[i]))) return false;
    return true;
}

// Declares the siblings that end with `last`, each between `before` and `after`.
static void declare_siblings(const lm_name_tree *tree, size_t last, const char *before,
                             const char *after, lm_listing *out) {
    LM_ARRAY(size_t) order = {0};
    for (; last; last = tree->nodes.items[last - 1].previous) out->failed |= !LM_PUSH(order, last);
    for (size_t i = order.count; i--;) {
        const lm_name_node *node = &tree->nodes.items[order.items[i] - 1];
        lm_listing_print(out, "%s", before);
        if (node->param)
            lm_write_element_type(out, node->param);
        else
            lm_listing_print(out, "limn_struct%zu", order.items[i]);
        lm_listing_print(out, " %.*s", node->length, node->name);
        unsigned long elements = node->param && node->param->length
                                     ? (unsigned long)node->param->length
                                     : node->elements;
        if (elements) lm_listing_print(out, "[%lu]", elements);
        lm_listing_print(out, ";%s", after);
    }
    free(order.items);
}

// A member is added after its struct, so going backward defines each type before its use.
void lm_name_tree_declare(const lm_name_tree *tree, lm_listing *out) {
    for (size_t number = tree->nodes.count; number; number--) {
        if (tree->nodes.items[number - 1].param) continue;
        lm_listing_print(out, "struct limn_struct%zu {", number);
        declare_siblings(tree, tree->nodes.items[number - 1].last_member, " ", "", out);
        lm_listing_print(out, " };\n");
    }
    declare_siblings(tree, tree->last_variable, "uniform ", "\n", out);
}
