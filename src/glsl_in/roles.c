// Recognising the uniforms that hosts fill in, under their many spellings.
#include "glsl_in/hosts.h"

#include <string.h>

enum { MAX_NAME = 64 };

// The stems are in lower case, with no prefix or underscores.
static const struct convention {
    limn_role role;
    int fewest, most; // components
    const char *stems;
} conventions[] = {
    {LIMN_ROLE_RESOLUTION, 2, 4,
     "resolution res screenresolution screensize canvassize canvasresolution viewportsize "
     "windowsize rendersize"},
    {LIMN_ROLE_TIME, 1, 1, "time globaltime elapsedtime elapsed seconds currenttime"},
    {LIMN_ROLE_TIME_STEP, 1, 1, "timedelta deltatime delta"},
    {LIMN_ROLE_FRAME, 1, 1, "frame framecount frameindex framenumber"},
    {LIMN_ROLE_FRAME_RATE, 1, 1, "framerate fps"},
    {LIMN_ROLE_MOUSE, 2, 4, "mouse mousepos mouseposition"},
    {LIMN_ROLE_DATE, 4, 4, "date"},
};

// Folds u_resolution, uResolution and URESOLUTION into one spelling.
static lm_token fold(const char *name, char folded[MAX_NAME]) {
    uint32_t length = 0;
    for (; *name && length < MAX_NAME - 1; name++)
        if (*name != '_')
            folded[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name + 'a' - 'A' : *name);
    folded[length] = '\0';
    return (lm_token){
        .text = folded, .length = length, .kind = length ? LM_TOKEN_NAME : LM_TOKEN_END};
}

// Hosts put `u` or `i` before a stem, or nothing.
static bool has_stem(const char *name, const char *stems) {
    char folded[MAX_NAME];
    lm_token word = fold(name, folded);
    if (lm_token_in(&word, stems)) return true;
    if (word.length < 2 || (*folded != 'u' && *folded != 'i')) return false;
    word.text++;
    word.length--;
    return lm_token_in(&word, stems);
}

static limn_role role_of(const limn_parameter_info *param) {
    if (param->length || param->columns > 1 || param->type == LIMN_PARAMETER_BOOL ||
        param->type == LIMN_PARAMETER_TEXTURE || strchr(param->name, '['))
        return LIMN_ROLE_NONE;
    const char *dot = strrchr(param->name, '.'), *name = dot ? dot + 1 : param->name;
    // Only glslViewer's spelling of this common word means the time step.
    if (has_stem(name, "delta") && strcmp(name, "u_delta") != 0) return LIMN_ROLE_NONE;
    for (size_t i = 0; i < LM_COUNT(conventions); i++)
        if (param->rows >= conventions[i].fewest && param->rows <= conventions[i].most &&
            has_stem(name, conventions[i].stems))
            return conventions[i].role;
    return LIMN_ROLE_NONE;
}

static int texture_named(const lm_program_param *params, size_t count, const char *name,
                         size_t length) {
    for (size_t i = 0; i < count; i++) {
        const limn_parameter_info *param = &params[i].info.param;
        if (param->type == LIMN_PARAMETER_TEXTURE && !strncmp(param->name, name, length) &&
            !param->name[length])
            return (int)params[i].info.texture;
    }
    return -1;
}

// Shadertoy has iChannelResolution[n] for iChannelN; glslViewer has u_tex0Resolution for u_tex0.
static bool measure_textures(lm_program_param *param, const lm_program_param *params,
                             size_t count) {
    const limn_parameter_info *own = &param->info.param;
    if (own->rows < 2 || own->columns > 1) return false;
    if (!strcmp(own->name, "iChannelResolution") && own->length <= 4) {
        for (int i = 0; i < 4; i++) {
            char name[] = "iChannel0";
            name[8] = (char)('0' + i);
            param->measures[i] = texture_named(params, count, name, strlen(name));
        }
        return true;
    }
    const char *suffix = strstr(own->name, "Resolution");
    if (!suffix || strcmp(suffix, "Resolution") != 0 || own->length) return false;
    param->measures[0] = texture_named(params, count, own->name, (size_t)(suffix - own->name));
    return param->measures[0] >= 0;
}

void lm_hosts_assign_roles(lm_program_param *params, size_t count) {
    for (size_t i = 0; i < count; i++) {
        limn_parameter_info *param = &params[i].info.param;
        for (size_t n = 0; n < LM_COUNT(params[i].measures); n++) params[i].measures[n] = -1;
        param->role =
            measure_textures(&params[i], params, count) ? LIMN_ROLE_TEXTURE_SIZE : role_of(param);
    }
}
