// examples/c/hud.c on SDL's dummy driver: events go in, and the window's pixels come out.
#include "support/test.h"

#define main run_example
#include "../../examples/c/hud.c" // NOLINT(bugprone-suspicious-include)
#undef main

enum { SKY = 0x3c508c, IDLE = 0x334155, HOVERED = 0x526480, PRESSED = 0x0369a1, BLUE = 0x38bdf8 };

static hud h;

static int open_window(void **state) {
    h = open_hud();
    draw_frame(&h, 0);
    return 0;
}

static int close_window(void **state) {
    close_hud(&h);
    return 0;
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    assert_true(handle_events(&h));
    draw_frame(&h, 0);
}

static void move_to(int x, int y) {
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}});
}

static void set_button(int x, int y, Uint8 state) {
    Uint32 type = state == SDL_PRESSED ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    push((SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .state = state, .x = x, .y = y}});
}

static void click(int x, int y) {
    set_button(x, y, SDL_PRESSED);
    set_button(x, y, SDL_RELEASED);
}

static uint32_t color_at(int x, int y) {
    uint32_t pixel;
    assert_int_equal(SDL_RenderReadPixels(h.renderer, &(SDL_Rect){x, y, 1, 1},
                                          SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel),
                     0);
    return pixel & 0xffffff;
}

static void assert_mix_at(int x, int y, uint32_t under, uint32_t ink, double share) {
    uint32_t found = color_at(x, y);
    for (int shift = 0; shift < 24; shift += 8)
        assert_float_equal(found >> shift & 255,
                           (under >> shift & 255) * (1 - share) + (ink >> shift & 255) * share, 1);
}

static void the_display_lies_over_the_game(void **state) {
    assert_int_equal(color_at(300, 5), SKY);
    assert_mix_at(LEFT - 8, 40, SKY, 0x080d1a, 0.8);
    move_to(300, 5);
    assert_int_equal(h.hovered, NOTHING);
    move_to(LEFT - 8, 40);
    assert_int_equal(h.hovered, PANEL);
}

static void the_button_shows_hover_and_press(void **state) {
    int x = LEFT + 6;
    assert_int_equal(color_at(x, BUTTON_Y), IDLE);
    move_to(x, BUTTON_Y);
    assert_int_equal(color_at(x, BUTTON_Y), HOVERED);
    set_button(x, BUTTON_Y, SDL_PRESSED);
    assert_int_equal(color_at(x, BUTTON_Y), PRESSED);
    set_button(LEFT, BUTTON_Y - 20, SDL_RELEASED); // which the round corner leaves out
    assert_int_equal(color_at(x, BUTTON_Y), IDLE);
    assert_false(h.is_boosting);
}

static void a_finger_reaches_further_than_the_mouse(void **state) {
    move_to(LEFT + 20, SLIDER_Y + 10);
    assert_int_equal(h.hovered, PANEL);
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID, .x = LEFT + 20,
                                .y = SLIDER_Y + 10}});
    assert_int_equal(h.hovered, SLIDER);
}

// The glow has no blue, so any blend but an addition or a screen would take some away.
static void a_click_adds_a_glow(void **state) {
    enum { Y = HEIGHT - 22, FIRST = WIDTH - 150, COUNT = 100 }; // under the unit
    uint32_t before[COUNT];
    for (int i = 0; i < COUNT; i++) before[i] = color_at(FIRST + i, Y);
    click(LEFT + 6, BUTTON_Y);
    int lit = 0;
    for (int i = 0; i < COUNT; i++) {
        uint32_t after = color_at(FIRST + i, Y);
        assert_int_equal(after & 255, before[i] & 255);
        lit += after >> 16 > (before[i] >> 16) + 20;
    }
    assert_in_range(lit, COUNT / 4, COUNT);
}

// The radar's white centre lies on its dish, which must not show through.
static void dragging_the_slider_fades_the_radar(void **state) {
    assert_mix_at(RADAR_X, RADAR_Y, SKY, 0xffffff, 0.75);
    set_button(LEFT + 135, SLIDER_Y, SDL_PRESSED);
    move_to(LEFT + 45, 300);
    assert_mix_at(RADAR_X, RADAR_Y, SKY, 0xffffff, 0.25);
    move_to(0, 0);
    assert_int_equal(color_at(RADAR_X, RADAR_Y), SKY);
    set_button(0, 0, SDL_RELEASED);
    move_to(RIGHT, SLIDER_Y);
    assert_int_equal(color_at(LEFT, SLIDER_Y), 0x38bdf8); // the knob has stayed
}

static void the_list_scrolls_within_its_clip(void **state) {
    int x = RIGHT - 16;
    uint32_t above = color_at(x, LIST_TOP - 1);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -4}}); // two and a half rows
    assert_int_equal(color_at(x, LIST_TOP - 1), above);
    assert_int_equal(color_at(x, LIST_TOP), IDLE);
    move_to(x, LIST_TOP - 3);
    assert_int_equal(h.hovered, PANEL);
    move_to(x, LIST_TOP + 3);
    assert_int_equal(h.hovered, FIRST_ROW + 2);
    click(x, LIST_TOP + 20);
    assert_int_equal(color_at(x, LIST_TOP + ROW_HEIGHT), BLUE);
    push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -1000}});
    move_to(x, LIST_BOTTOM - 3);
    assert_int_equal(h.hovered, FIRST_ROW + ROWS - 1);
}

static void closing_the_window_ends_the_program(void **state) {
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}), 1);
    assert_int_equal(run_example(), EXIT_SUCCESS);
}

#define test_in_window(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

int main(void) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_RENDER_DRIVER", "software", true);
    const struct CMUnitTest tests[] = {
        test_in_window(the_display_lies_over_the_game),
        test_in_window(the_button_shows_hover_and_press),
        test_in_window(a_finger_reaches_further_than_the_mouse),
        test_in_window(a_click_adds_a_glow),
        test_in_window(dragging_the_slider_fades_the_radar),
        test_in_window(the_list_scrolls_within_its_clip),
        cmocka_unit_test(closing_the_window_ends_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
