// An interactive head-up display in an SDL2 window. Each frame builds a new scene and draws it over
// the game's own pixels. Press the button, drag the slider, and scroll the list.
#include <limn/text.h>

#include <SDL.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 400 };
// The button, the slider and the list lie one above the other, between the same sides.
enum { LEFT = 32, RIGHT = 212, BUTTON_Y = 52, SLIDER_Y = 122, LIST_TOP = 150, LIST_BOTTOM = 368 };
enum { ROWS = 24, ROW_HEIGHT = 32, RADAR_X = 540, RADAR_Y = 100 };
// The ids of the paint layers. Row i of the list is FIRST_ROW + i.
enum { NOTHING, PANEL, BUTTON, SLIDER, FIRST_ROW };

#define ACCENT limn_hex(0x38bdf8)

typedef struct hud {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    limn_engine *engine;
    limn_font *font;
    limn_scene *scene;
    limn_frame frame;
    limn_program *program; // what the window shows

    uint64_t hovered, pressed, chosen; // ids
    bool is_boosting;
    float opacity; // the radar's
    int scroll;    // pixels
} hud;

static limn_error error;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.status ? error.message : SDL_GetError());
    exit(EXIT_FAILURE);
}

// ---- The scene ----

static limn_shape rectangle(const hud *h, float left, float top, float right, float bottom,
                            float radius) {
    limn_shape box = limn_rounded_box(h->scene, (right - left) / 2, (bottom - top) / 2, radius);
    return limn_translate(box, (left + right) / 2, (top + bottom) / 2);
}

static limn_shape disc(const hud *h, float x, float y, float radius) {
    return limn_translate(limn_circle(h->scene, radius), x, y);
}

static limn_shape label(const hud *h, const char *text, float size, float x, float y,
                        limn_align align) {
    limn_typesetting typesetting = limn_default_typesetting();
    typesetting.align = align;
    typesetting.anchor = LIMN_ANCHOR_MIDDLE;
    return limn_text_shape(h->scene, h->font, text, size, x, y, &typesetting);
}

static limn_color face_color(const hud *h, uint64_t id) {
    if (id != h->hovered) return limn_hex(0x334155);
    return limn_hex(id == h->pressed ? 0x0369a1 : 0x526480);
}

static void add_button(const hud *h) {
    limn_shape face = rectangle(h, LEFT, BUTTON_Y - 20, RIGHT, BUTTON_Y + 20, 8);
    const char *text = h->is_boosting ? "Boost is on" : "Boost is off";
    limn_set_id(h->scene, BUTTON);
    limn_fill(h->scene, face, face_color(h, BUTTON));
    limn_fill(h->scene, label(h, text, 17, (LEFT + RIGHT) / 2.0f, BUTTON_Y, LIMN_ALIGN_CENTER),
              LIMN_WHITE);
}

static void add_slider(const hud *h) {
    char text[32];
    (void)snprintf(text, sizeof text, "Radar %.0f%%", 100 * h->opacity);
    limn_set_id(h->scene, PANEL);
    limn_fill(h->scene, label(h, text, 14, LEFT, SLIDER_Y - 24, LIMN_ALIGN_LEFT), LIMN_WHITE);
    bool is_lit = h->hovered == SLIDER || h->pressed == SLIDER;
    limn_set_id(h->scene, SLIDER);
    limn_fill(h->scene, rectangle(h, LEFT, SLIDER_Y - 4, RIGHT, SLIDER_Y + 4, 4),
              face_color(h, SLIDER));
    limn_fill(h->scene, disc(h, LEFT + (RIGHT - LEFT) * h->opacity, SLIDER_Y, 9),
              is_lit ? LIMN_WHITE : ACCENT);
}

// What the clip hides is neither drawn nor picked.
static void add_list(const hud *h) {
    limn_push_clip(h->scene, rectangle(h, LEFT, LIST_TOP, RIGHT, LIST_BOTTOM, 8));
    for (int i = 0; i < ROWS; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "Waypoint %d", i + 1);
        float top = (float)(LIST_TOP + i * ROW_HEIGHT - h->scroll),
              middle = top + ROW_HEIGHT / 2.0f;
        uint64_t id = FIRST_ROW + (uint64_t)i;
        limn_set_id(h->scene, id);
        limn_fill(h->scene, rectangle(h, LEFT, top, RIGHT, top + ROW_HEIGHT - 1, 0),
                  face_color(h, id));
        limn_fill(h->scene, label(h, text, 14, LEFT + 12, middle, LIMN_ALIGN_LEFT), LIMN_WHITE);
        if (id == h->chosen) limn_fill(h->scene, disc(h, RIGHT - 16, middle, 5), ACCENT);
    }
    limn_pop_clip(h->scene);
}

// A group fades as one picture, so its dish does not show through its blips.
static void add_radar(const hud *h, float time) {
    limn_push_group(h->scene);
    limn_fill(h->scene, disc(h, RADAR_X, RADAR_Y, 80), limn_hex(0x052e16));
    for (int i = 1; i <= 3; i++) {
        float radius = 25 * (float)i, angle = time / (float)i + 2 * (float)i;
        float x = RADAR_X + radius * cosf(angle), y = RADAR_Y + radius * sinf(angle);
        limn_stroke(h->scene, disc(h, RADAR_X, RADAR_Y, radius), 1, limn_hex(0x16a34a));
        limn_fill(h->scene, disc(h, x, y, 4), limn_hex(0xfde047));
    }
    limn_fill(h->scene, disc(h, RADAR_X, RADAR_Y, 6), LIMN_WHITE);
    limn_pop_group(h->scene, h->opacity);
}

static void add_speed(const hud *h, float time) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.0f km/h", (h->is_boosting ? 280 : 140) + 30 * sinf(time));
    limn_shape speed = label(h, text, 48, WIDTH - 24, HEIGHT - 44, LIMN_ALIGN_RIGHT);
    if (h->is_boosting) {
        limn_set_blend(h->scene, LIMN_BLEND_ADD);
        limn_paint(h->scene, limn_cover_glow(speed, 18), limn_rgb(0.9f, 0.35f, 0));
        limn_set_blend(h->scene, LIMN_BLEND_NORMAL);
    }
    limn_fill(h->scene, speed, LIMN_WHITE);
}

static void compile_display(hud *h, float time) {
    limn_scene_clear(h->scene);
    add_radar(h, time);
    add_speed(h, time);
    limn_set_id(h->scene, PANEL);
    limn_fill(h->scene, rectangle(h, LEFT - 16, 16, RIGHT + 16, HEIGHT - 16, 14),
              limn_rgba(0.03f, 0.05f, 0.1f, 0.8f));
    add_button(h);
    add_slider(h);
    add_list(h);
    limn_program_destroy(h->program);
    require((h->program = limn_compile(h->scene, &error)));
}

// ---- Frames ----

// Stands for a game's own drawing: a sky, and towers that pass by.
static void draw_game(SDL_Surface *surface, float time) {
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 60, 80, 140));
    for (int i = 0; i < 9; i++) {
        int x = (int)fmodf(90 * (float)i + 40 * time, 9 * 90), height = 120 + i * 67 % 190;
        SDL_Rect tower = {WIDTH - x, HEIGHT - height, 70, height};
        SDL_FillRect(surface, &tower, SDL_MapRGB(surface->format, 30, 40, 80));
    }
}

static void draw_frame(hud *h, float time) {
    SDL_Surface *surface;
    require(SDL_LockTextureToSurface(h->texture, NULL, &surface) == 0);
    draw_game(surface, time);
    compile_display(h, time);
    limn_target target =
        limn_default_target(surface->pixels, surface->pitch, LIMN_FORMAT_BGRA8_PREMULTIPLIED);
    target.flags = LIMN_TARGET_OVER;
    require(limn_engine_draw(h->engine, h->program, &h->frame, &target, &error));
    SDL_UnlockTexture(h->texture);
    SDL_RenderCopy(h->renderer, h->texture, NULL, NULL);
    SDL_RenderPresent(h->renderer);
}

// ---- Events ----

static void point_at(hud *h, int x, int y, Uint32 mouse) {
    float reach = mouse == SDL_TOUCH_MOUSEID ? 12 : 0;
    require(limn_engine_pick(h->engine, h->program, &h->frame, (float)x + 0.5f, (float)y + 0.5f,
                             reach, &h->hovered, &error));
}

static void drag_to(hud *h, int x) {
    if (h->pressed == SLIDER) h->opacity = fminf(fmaxf((float)(x - LEFT) / (RIGHT - LEFT), 0), 1);
}

// A click is a press and a release on one widget.
static void press_or_release(hud *h, const SDL_MouseButtonEvent *event) {
    if (event->button != SDL_BUTTON_LEFT) return;
    point_at(h, event->x, event->y, event->which);
    bool is_click = event->state == SDL_RELEASED && h->hovered == h->pressed;
    if (is_click && h->pressed == BUTTON) h->is_boosting = !h->is_boosting;
    if (is_click && h->pressed >= FIRST_ROW) h->chosen = h->pressed;
    h->pressed = event->state == SDL_PRESSED ? h->hovered : NOTHING;
    drag_to(h, event->x);
}

static void scroll_by(hud *h, int pixels) {
    int most = ROWS * ROW_HEIGHT - (LIST_BOTTOM - LIST_TOP);
    h->scroll = SDL_max(0, SDL_min(h->scroll + pixels, most));
}

// Returns false once the window is closed.
static bool handle_events(hud *h) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT: return false;
        case SDL_MOUSEMOTION:
            point_at(h, event.motion.x, event.motion.y, event.motion.which);
            drag_to(h, event.motion.x);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: press_or_release(h, &event.button); break;
        case SDL_MOUSEWHEEL: scroll_by(h, -20 * event.wheel.y); break;
        default: break;
        }
    }
    return true;
}

// ---- Starting and ending ----

static hud open_hud(void) {
    hud h = {.frame = limn_default_frame(WIDTH, HEIGHT), .opacity = 0.75f};
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    require(SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &h.window, &h.renderer) == 0);
    require((h.texture = SDL_CreateTexture(h.renderer, SDL_PIXELFORMAT_BGRA32,
                                           SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT)));
    // These three last from frame to frame, with their compiled code, glyphs and memory.
    require((h.engine = limn_engine_create(NULL, &error)));
    require((h.font = limn_font_open("sans-serif:bold", &error)));
    h.scene = limn_scene_create();
    limn_scene_use_pixels(h.scene);
    return h;
}

static void close_hud(hud *h) {
    limn_program_destroy(h->program);
    limn_scene_destroy(h->scene);
    limn_font_destroy(h->font);
    limn_engine_destroy(h->engine);
    SDL_DestroyRenderer(h->renderer);
    SDL_DestroyWindow(h->window);
    SDL_Quit();
}

int main(void) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    hud h = open_hud();
    do draw_frame(&h, (float)SDL_GetTicks() / 1000);
    while (handle_events(&h));
    close_hud(&h);
    return EXIT_SUCCESS;
}
