// Warnings and suggestions: each comes when it should, and following it works.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>

#define EACH_ITEM(item, array) \
    for (__typeof__(*(array)) *item = (array); item < (&(array))[1]; item++)
#define LIMN(...) WORDS(LIMN_PROGRAM, __VA_ARGS__)
#define QUIET "--size=64x64", "-o/dev/null"

static const char *warning_of(const char *const *words) {
    const outcome *got = run(words);
    if (got->status) fail_msg("status %d, with:\n%s", got->status, got->errors.data);
    assert_contains(got->errors.data, "limn: warning: ");
    return got->errors.data;
}

static void a_value_that_another_replaces_gets_a_warning(void **state) {
    write_text("a.frag", "uniform float r, ra, w[2]; void main() {}\n");
    assert_contains(warning_of(RENDER("a.frag", "--size", "9x9", QUIET)),
                    "--size is given twice, and only the last counts: '64x64' replaces '9x9'");
    assert_contains(warning_of(RENDER("a.frag", "--output=b.png", QUIET)), "'b.png'");
    assert_contains(warning_of(LIMN("probe", "a.frag", "--frame=1", "--first-frame=2")), "twice");
    assert_contains(warning_of(RENDER("a.frag", "--set=r=1", "--set= r = 2", QUIET)),
                    "replaces --set r=1");
    assert_contains(warning_of(RENDER("a.frag", "--set=w[1]=1", "--set=w=2,3", QUIET)),
                    "replaces --set w[1]=1");
    succeed(RENDER("a.frag", "--set=ra=1", "--set=r=1", "--set=w=2,3", "--set=w[0]=1",
                   "--set=w[1]=1", "-DA", "-DB", "-I.", "-I..", "--no-prune", "--no-prune", QUIET));
    assert_int_equal(count_files(), 1);
}

static void an_initialiser_that_a_name_overrides_gets_a_warning(void **state) {
    write_text("a.frag",
               "#version 120\n"
               "uniform float frame = 0.25, time = 3.; uniform vec2 mouse = vec2(.1, -2);\n"
               "void main() { float a = frame; vec2 b = mouse; }\n");
    const char *warning = warning_of(LIMN("probe", "a.frag"));
    assert_contains(warning, "'frame' holds the frame's number");
    assert_contains(warning, "--set frame=0.25\n");
    assert_contains(warning, "--set mouse=0.1,-2\n");
    assert_null(strstr(warning, "'time'")); // it is not read
    bytes kept = output_of(LIMN("probe", "a.frag", "--set=frame=0.25", "--set=mouse=0.1,-2"));
    assert_contains(kept.data, "a = 0.25");
    free(kept.data);
}

static void a_view_with_no_edge_in_it_suggests_fit(void **state) {
    static const char *const blank[][2] = {{"length(p) - 1.45", "fills"},
                                           {"length(p - 9.) - 1.", "misses"},
                                           {"abs(length(p) - 5.) - .1", "misses"}};
    EACH_ITEM (b, blank) {
        for (int i = 0; i < 2; i++) {
            const char *command = i ? "render" : "export";
            const char *warning = warning_of(LIMN(command, "-e", (*b)[0], QUIET));
            assert_contains(warning, (*b)[1]);
            assert_contains(warning, "--view fit shows all of it");
            succeed(LIMN(command, "-e", (*b)[0], "--view=fit", QUIET));
        }
        assert_contains(run(LIMN("bake", "-e", (*b)[0], "--view=-1,-1,1,1", QUIET))->errors.data,
                        "--view fit");
    }
    assert_contains(warning_of(RENDER("-e", "p.y - 5.", QUIET)), "--view X0,Y0,X1,Y1");
}

static void an_edge_in_the_view_needs_no_suggestion(void **state) {
    static const char *const shown[] = {"length(p - .13) - .001",
                                        "abs(p.y - .1)",
                                        "length(p) - 1.4",
                                        "length(p - .13) < .02 ? -1. : 1.",
                                        "1.",
                                        "min(length(p - .125) - .01, abs(length(p) - 1.5) - .05)"};
    EACH_ITEM (field, shown) succeed(RENDER("-e", *field, QUIET));
    succeed(RENDER("-e", "length(p - vec2(3, 0)) - 1.", "--size=400x100", "-o/dev/null"));
    succeed(RENDER("-e", "length(p) - 5.", "--view=-1,-1,1,1", QUIET));
    write_text("a.glsl",
               "uniform float iTime; float sdf(vec2 p) { return length(p - 4. + iTime) - 1.; }");
    succeed(RENDER("a.glsl", "--frames=9", "--fps=1", QUIET));
    warning_of(RENDER("a.glsl", "--frames=9", QUIET));
}

// Runs the command that the last messages suggest.
static void expect_probe_to_blame(const char *operation, const char *const *words) {
    const char *messages = run(words)->errors.data;
    assert_contains(messages, "NaN at ");
    assert_contains(messages, "\n  limn probe ");
    const char *start = strstr(messages, "  limn probe ");
    char *command = strndup(start, strcspn(start, "\n"));
    bytes probe = output_of(
        WORDS("sh", "-c", "PATH=$(dirname \"$0\"):$PATH; eval \"$1\"", LIMN_PROGRAM, command));
    assert_contains(probe.data, operation);
    free(probe.data);
    free(command);
}

static void a_nan_comes_with_a_probe_that_shows_its_cause(void **state) {
    write_text("it's.glsl",
               "uniform float a, iTime;\n"
               "float f(vec2 p) { p -= 300. * iTime; return pow(p.x + a, N) + p.y * p.y - 1.; }\n");
    write_text("a.frag", "void mainImage(out vec4 c, vec2 q) { vec2 p = q / iResolution.xy - .5;\n"
                         "    float d = sqrt(p.x) + p.y * p.y - .4; c = vec4(d); }\n");
    for (int i = 0; i < 2; i++) {
        const char *command = i ? "trace" : "bake";
        expect_probe_to_blame("from 'pow'",
                              LIMN(command, "-e", "pow(p.x, 6.) + pow(p.y, 6.) - 1.", QUIET));
        expect_probe_to_blame("from 'sqrt'", LIMN(command, "-e", "sqrt(p.x - 5.) + 1.", QUIET));
        expect_probe_to_blame("from 'sqrt'", LIMN(command, "a.frag", "--field=d", QUIET));
        expect_probe_to_blame("from 'pow'", LIMN(command, "it's.glsl", "--field=f", "-DN=(5. + .5)",
                                                 "--set=a=-4", "--time=-1", QUIET));
        succeed(LIMN(command, "-e", "length(p) - 1.", QUIET));
    }
}

static void every_option_that_a_command_suggests_is_its_own(void **state) {
    static const char *const commands[] = {"render", "trace", "bake", "probe", "export", "view"};
    static const char *const mistakes[][2] = {{"loop.glsl", "--view=fit"},
                                              {"loop.glsl", "--size=2x2"},
                                              {"-ep.x", "--view=fit"},
                                              {"picture.frag", "--view=fit"},
                                              {"-", "--size=2x2"}};
    write_text("loop.glsl",
               "float sdf(vec2 p) { float x = abs(p.x) + 1.; while (x > 0.) x += 1.; return x; }");
    write_text("picture.frag", "void main() { float d = gl_FragCoord.x; }");
    EACH_ITEM (command, commands) {
        bytes help = output_of(LIMN(*command, "--help"));
        EACH_ITEM (words, mistakes) {
            // The viewer goes on after an error in a shader.
            const char *seconds = strcmp(*command, "view") ? "60" : "1";
            const char *at =
                run(WORDS("timeout", seconds, LIMN_PROGRAM, *command, (*words)[0], (*words)[1]))
                    ->errors.data;
            while ((at = strstr(at, " --"))) {
                char option[64];
                size_t length = 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz-");
                snprintf(option, sizeof option, "%.*s ", (int)length, at);
                assert_contains(help.data, option);
                at += length;
            }
        }
        free(help.data);
    }
}

static void max_steps_reaches_every_search_of_a_field(void **state) {
    static const char *const commands[][2] = {{"trace", "--tolerance=.1"},
                                              {"bake", "--range=2"},
                                              {"render", "--view=fit"},
                                              {"render", "--exact"}};
    write_text("a.glsl", "float sdf(vec2 p) { float x = fract(p.x); while (x < 40.) x += 1.;\n"
                         "    return max(length(p) - .5, 1. - x); }");
    EACH_ITEM (c, commands) {
        expect_error(1, "raise the limit with --max-steps",
                     LIMN((*c)[0], "a.glsl", (*c)[1], "--max-steps=10", QUIET));
        succeed(LIMN((*c)[0], "a.glsl", (*c)[1], "--max-steps=100", QUIET));
    }
}

static void only_a_frag_with_many_edges_gets_a_warning(void **state) {
    const char *solid = "sdPath(p, \"M0 0H1V1z\")";
    assert_int_equal(run(LIMN("export", "-e", solid, "-o", "a.frag"))->errors.count, 0);
    char dots[8000] = "sdPath(p * 9., \"", *end = strchr(dots, '\0');
    for (int i = 0; i < 200; i++) end += sprintf(end, "M%d %dh.5v.5z", i % 15, i / 15);
    memcpy(end, "\")", 3);
    assert_contains(warning_of(LIMN("export", "-e", dots, "-o", "a.frag")), "many seconds");
}

static void the_hint_shows_the_size_of_a_far_shape(void **state) {
    assert_contains(warning_of(RENDER("-e", "length(p - 5000.) - 2.", QUIET)),
                    "4998,4998 to 5002,5002");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(only_a_frag_with_many_edges_gets_a_warning),
        test_in_folder(the_hint_shows_the_size_of_a_far_shape),
        test_in_folder(a_value_that_another_replaces_gets_a_warning),
        test_in_folder(an_initialiser_that_a_name_overrides_gets_a_warning),
        test_in_folder(a_view_with_no_edge_in_it_suggests_fit),
        test_in_folder(an_edge_in_the_view_needs_no_suggestion),
        test_in_folder(a_nan_comes_with_a_probe_that_shows_its_cause),
        test_in_folder(every_option_that_a_command_suggests_is_its_own),
        test_in_folder(max_steps_reaches_every_search_of_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
