// The uniforms that hosts fill in, under their many spellings.
#include "glsl_in/hosts.h"

#include <string.h>

enum { MAX_NAME = 64 };

typedef struct host_uniform {
    const char *names;
    const char *declaration; // for a shader that uses the name and does not declare it, or NULL
    limn_role role;
    int fewest, most; // components
    lm_quantity quantities[4];
    bool is_folded; // the names are stems: in lower case, with no prefix or underscores
} host_uniform;

#define FILL(role, fewest, most, x, y, z, w)                               \
    LIMN_ROLE_##role, fewest, most, {                                      \
        LM_QUANTITY_##x, LM_QUANTITY_##y, LM_QUANTITY_##z, LM_QUANTITY_##w \
    }
#define SCALAR(NAME) FILL(NAME, 1, 1, NAME, ZERO, ZERO, ZERO)
#define RESOLUTION FILL(RESOLUTION, 2, 4, WIDTH, HEIGHT, ONE, ZERO)
#define POINTER FILL(MOUSE, 2, 3, MOUSE_X, MOUSE_Y, ZERO, ZERO)
#define DRAG FILL(MOUSE, 4, 4, DRAG_X, DRAG_Y, CLICK_X, CLICK_Y)
#define DATE FILL(DATE, 4, 4, YEAR, ZERO, ONE, TIME)
#define UNFILLED FILL(NONE, 0, 0, NONE, NONE, NONE, NONE)

// The first row that suits a uniform's name and size fills it.
static const host_uniform host_uniforms[] = {
    // Shadertoy
    {"iResolution", "uniform vec3 iResolution;", RESOLUTION, false},
    {"iTime", "uniform float iTime;", SCALAR(TIME), false},
    {"iGlobalTime", "uniform float iGlobalTime;", SCALAR(TIME), false},
    {"iTimeDelta", "uniform float iTimeDelta;", SCALAR(TIME_STEP), false},
    {"iFrame", "uniform int iFrame;", SCALAR(FRAME), false},
    {"iFrameRate", "uniform float iFrameRate;", SCALAR(FRAME_RATE), false},
    {"iMouse", "uniform vec4 iMouse;", DRAG, false},
    {"iDate", "uniform vec4 iDate;", DATE, false},
    {"iSampleRate", "const float iSampleRate = 44100.0;", UNFILLED, false},
    {"iChannelTime", "uniform float iChannelTime[4];", UNFILLED, false},
    // measure_textures gives this one its role.
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];", UNFILLED, false},
    {"iChannel0", "uniform sampler2D iChannel0;", UNFILLED, false},
    {"iChannel1", "uniform sampler2D iChannel1;", UNFILLED, false},
    {"iChannel2", "uniform sampler2D iChannel2;", UNFILLED, false},
    {"iChannel3", "uniform sampler2D iChannel3;", UNFILLED, false},
    // The Book of Shaders, glslViewer and lib/util.glsl
    {"u_resolution", "uniform vec2 u_resolution;", RESOLUTION, false},
    {"u_time", "uniform float u_time;", SCALAR(TIME), false},
    {"u_mouse", "uniform vec2 u_mouse;", POINTER, false},
    {"u_delta", NULL, SCALAR(TIME_STEP), false},
    {"uResolution", "uniform vec2 uResolution;", RESOLUTION, false},
    // three.js
    {"viewMatrix", "uniform mat4 viewMatrix;", UNFILLED, false},
    {"cameraPosition", "uniform vec3 cameraPosition;", UNFILLED, false},
    {"isOrthographic", "uniform bool isOrthographic;", UNFILLED, false},
    // GLSL Sandbox
    {"mouse", NULL, FILL(MOUSE, 2, 3, MOUSE_U, MOUSE_V, ZERO, ZERO), false},
    // Any host
    {"resolution res screenresolution screensize canvassize canvasresolution viewportsize "
     "windowsize rendersize",
     NULL, RESOLUTION, true},
    {"time globaltime elapsedtime elapsed seconds currenttime", NULL, SCALAR(TIME), true},
    {"timedelta deltatime", NULL, SCALAR(TIME_STEP), true},
    {"frame framecount frameindex framenumber", NULL, SCALAR(FRAME), true},
    {"framerate fps", NULL, SCALAR(FRAME_RATE), true},
    {"mouse mousepos mouseposition", NULL, POINTER, true},
    {"mouse mousepos mouseposition", NULL, DRAG, true},
    {"date", NULL, DATE, true},
};

static const host_uniform texture_size = {
    NULL, NULL, FILL(TEXTURE_SIZE, 2, 4, TEXTURE_WIDTH, TEXTURE_HEIGHT, ONE, ZERO), false};

static const host_uniform texel_size = {
    "texelSize", NULL, FILL(TEXEL_SIZE, 2, 2, TEXEL_WIDTH, TEXEL_HEIGHT, ZERO, ZERO), false};

// What glslViewer gives these until its window is zoomed, panned or moved to a denser screen.
static const struct {
    const char *name;
    uint32_t word_count;
    lm_word words[9];
} initial_values[] = {
    {"u_pixelDensity", 1, {{.f = 1}}},
    {"u_view2d", 9, {[0] = {.f = 1}, [4] = {.f = 1}, [8] = {.f = 1}}},
};

#define EACH_ROW(row)                                                                            \
    for (const host_uniform *row = host_uniforms; row < host_uniforms + LM_COUNT(host_uniforms); \
         row++)

// A channel whose size alone is read must be there too, so that it can be set.
void lm_hosts_declare_uniforms(const lm_declarations *all, lm_listing *listing) {
    bool reads_sizes = lm_tokens_mention(&all->tokens, "iChannelResolution");
    EACH_ROW(row) {
        if (!row->declaration) continue;
        bool is_measured = reads_sizes && strstr(row->declaration, "sampler2D iChannel") &&
                           !lm_tokens_mention(&all->tokens, row->names);
        if (is_measured || lm_relies_on(all, row->names))
            lm_listing_print(listing, "%s\n", row->declaration);
    }
}

// Hosts put `u` or `i` before a stem, or nothing, and differ in case and underscores.
static bool has_stem(const char *name, const char *stems) {
    char folded[MAX_NAME];
    lm_fold_name(name, "_", folded, sizeof folded);
    return lm_word_in(folded, stems) ||
           ((*folded == 'u' || *folded == 'i') && lm_word_in(folded + 1, stems));
}

static const host_uniform *find_row(const limn_parameter_info *param) {
    if (param->length || param->columns > 1 || param->type == LIMN_PARAMETER_BOOL ||
        param->type == LIMN_PARAMETER_TEXTURE || strchr(param->name, '['))
        return NULL;
    const char *dot = strrchr(param->name, '.'), *name = dot ? dot + 1 : param->name;
    EACH_ROW(row) {
        if (param->rows >= row->fewest && param->rows <= row->most &&
            (row->is_folded ? has_stem : lm_word_in)(name, row->names))
            return row;
    }
    return NULL;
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

// Whether it is p5.js's texelSize, which is that of the canvas. Other hosts' shaders use the name
// for any texture.
static bool is_canvas_texel(const limn_program *program, const limn_parameter_info *param) {
    return !strcmp(param->name, texel_size.names) && param->rows == 2 && param->columns == 1 &&
           !param->length && param->type == LIMN_PARAMETER_FLOAT && !param->has_initial_value &&
           (!strncmp(program->source.host, "p5", 2) ||
            texture_named(program->params, program->param_count, "tex0", strlen("tex0")) >= 0);
}

static void set_initial_value(lm_uniform_info *info) {
    for (size_t i = 0; i < LM_COUNT(initial_values); i++) {
        if (strcmp(info->param.name, initial_values[i].name) != 0 || info->initial ||
            info->param.type != LIMN_PARAMETER_FLOAT ||
            info->word_count != initial_values[i].word_count)
            continue;
        info->initial = initial_values[i].words;
        info->param.has_initial_value = true;
    }
}

void lm_hosts_assign_roles(limn_program *program) {
    lm_program_param *params = program->params;
    size_t count = program->param_count;
    for (lm_program_param *param = params; param < params + count; param++) {
        set_initial_value(&param->info);
        const host_uniform *row = find_row(&param->info.param);
        if (measure_textures(param, params, count)) row = &texture_size;
        if (is_canvas_texel(program, &param->info.param)) row = &texel_size;
        if (!row) continue;
        param->info.param.role = row->role;
        memcpy(param->quantities, row->quantities, sizeof row->quantities);
    }
}
