// limn view's server: whom it answers, what it serves, and its limits. tests/web has the page.
#include "cli/process.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VIEW(...) WORDS(LIMN_PROGRAM, "view", __VA_ARGS__)
#define OWN_HOST "Host: localhost\r\n"
#define FORM OWN_HOST "Content-Type: multipart/form-data; boundary=BB\r\n"
#define PART(label) \
    "--BB\r\nContent-Disposition: form-data; name=\"t\"; filename=\"" label "\"\r\n\r\n"

static process server;
static int port;
static bytes reply;
static const char *body; // of the reply

static void serve(const char *const *words) {
    static const char prefix[] = "http://127.0.0.1:";
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    server = start(words, (streams){.output = ends[1]});
    close(ends[1]);
    char address[64] = "";
    assert_true(read(ends[0], address, sizeof address - 1) > 0);
    close(ends[0]);
    assert_memory_equal(address, prefix, strlen(prefix));
    port = (int)strtol(address + strlen(prefix), NULL, 10);
}

// The server must have lasted until now.
static int stop_and_leave(void **state) {
    bool is_sound =
        !server.id || (kill(server.id, SIGTERM), finish(server)->status == 128 + SIGTERM);
    server.id = 0;
    return folder_leave(state) || !is_sound;
}

#define test_with_server(test) cmocka_unit_test_setup_teardown(test, folder_enter, stop_and_leave)

// Returns the status. After `first` bytes of the content, it gives the server time to read them.
static int send_in_two(const char *line, const char *headers, const char *content, size_t count,
                       size_t first) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    dprintf(connection, "%s HTTP/1.0\r\n%sContent-Length: %zu\r\n\r\n", line, headers, count);
    if (first) assert_int_equal(write(connection, content, first), first);
    if (first < count) {
        usleep(20000);
        assert_int_equal(write(connection, content + first, count - first), count - first);
    }
    free(reply.data);
    reply = read_descriptor(connection);
    close(connection);
    assert_contains(reply.data, "\r\n\r\n");
    body = strstr(reply.data, "\r\n\r\n") + 4;
    return (int)strtol(reply.data + strlen("HTTP/1.1 "), NULL, 10);
}

static int send_request(const char *line, const char *headers, const char *content, size_t count) {
    return send_in_two(line, headers, content, count, count);
}

static int ask(const char *line, const char *headers) { return send_request(line, headers, "", 0); }

static void expect_reply(const char *line, int status, const char *part) {
    int found = ask(line, OWN_HOST);
    if (found != status) fail_msg("%s gave %d: %s", line, found, body);
    assert_contains(body, part);
}

// Frees `expected`.
static void assert_body_is(bytes expected) {
    assert_int_equal(reply.data + reply.count - body, expected.count);
    assert_memory_equal(body, expected.data, expected.count);
    free(expected.data);
}

static void it_listens_on_loopback_alone(void **state) {
    serve(VIEW("-e", "p.x"));
    char own[64], option[32];
    snprintf(own, sizeof own, " %08X:%04X 00000000:0000 0A ", htonl(INADDR_LOOPBACK), port);
    bytes sockets = read_file("/proc/net/tcp");
    assert_contains(sockets.data, own);
    free(sockets.data);
    snprintf(option, sizeof option, "--port=%d", port);
    expect_error(1, "Address already in use", VIEW("-e", "p.x", option));
}

static void only_its_own_names_and_page_are_answered(void **state) {
    static const char *const own[] = {"Host: 127.0.0.1:1\r\n", "Host: LOCALHOST\r\n",
                                      "Host: [::1]:8000\r\n",
                                      "Host: localhost:80\r\nOrigin: http://localhost:80\r\n"};
    static const char *const foreign[] = {"",
                                          "Host: other.test\r\n",
                                          "Host: localhost.other.test\r\n",
                                          "Host: 127.0.0.1.other.test:80\r\n",
                                          "Host: localhost:80@other.test\r\n",
                                          OWN_HOST "Origin: null\r\n",
                                          OWN_HOST "Origin: http://other.test\r\n",
                                          OWN_HOST "Origin: http://localhost.other.test\r\n",
                                          "Host: localhost:80\r\nOrigin: http://localhost:81\r\n"};
    serve(VIEW("-e", "p.x"));
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        assert_int_equal(ask("GET /", own[i]), 200);
    assert_contains(reply.data, "X-Frame-Options: DENY");
    assert_contains(reply.data, "Cross-Origin-Resource-Policy: same-origin");
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        assert_int_equal(ask("GET /", foreign[i]), 403);
        assert_int_equal(ask("POST /export", foreign[i]), 403);
    }
    expect_reply("GET /render", 404, "no such page"); // which another site's <img> could ask for
}

static void no_request_reaches_another_file(void **state) {
    write_text("a.frag", "uniform sampler2D map; float f(vec2 p) { return p.x; }\n"
                         "void main() { gl_FragColor = texture2D(map, vec2(0)); }\n");
    write_text("other.glsl", "hidden words\n");
    succeed(RENDER("-e", "p.x", "--size=2x2", "-o", "other.png"));
    assert_int_equal(link("other.png", "1"), 0);
    int files = count_files();
    serve(VIEW("a.frag"));
    expect_reply("GET /other.glsl", 404, "no such page");
    expect_reply("GET /../other.glsl", 404, "no such page");
    expect_reply("POST /render/%2e%2e/other.glsl", 404, "no such page");
    expect_reply("POST /render?output=b.png", 400, "cannot give the option 'output'");
    expect_reply("POST /export?common=other.glsl", 400, "cannot give the option 'common'");
    expect_reply("POST /export?set=map=other.png", 400, "only to numbers");
    expect_reply("POST /export?set=map=1", 422, "--set map=1: 'map' takes a texture");
    expect_reply("POST /export?set=map=", 400, "only to numbers");
    expect_reply("POST /export?set=map=1,", 400, "only to numbers");
    expect_reply("POST /render?format=gif", 400, "cannot give the option 'format'");
    expect_reply("POST /render?style=--output=b.png", 422, "--style '--output=b.png'");
    expect_reply("POST /export?field=f%0A%23include%20%22other.glsl%22%0A", 422, "error");
    assert_null(strstr(body, "hidden"));
    static const char named[] = PART("map=other.png,linear") "x\r\n--BB--\r\n";
    assert_int_equal(send_request("POST /export", FORM, named, strlen(named)), 400);
    assert_contains(body, "SAMPLER,FILTER,WRAP");
    assert_int_equal(count_files(), files);
}

static void answers_are_those_of_the_commands(void **state) {
    write_text("a.glsl", "uniform float r, s; float sdf(vec2 p) { return length(p) - r - s - T; }");
#define GIVEN "a.glsl", "-DT=0.1", "--set=r=0.2"
    serve(VIEW(GIVEN));
    assert_int_equal(ask("POST /render?size=9x7&style=bands&set=s=0.3", OWN_HOST), 200);
    assert_body_is(
        output_of(RENDER(GIVEN, "--size=9x7", "--style=bands", "--set=s=0.3", "-o/dev/stdout")));
    assert_int_equal(ask("POST /trace?set=s=0.3", OWN_HOST), 200);
    assert_body_is(output_of(WORDS(LIMN_PROGRAM, "trace", GIVEN, "--set=s=0.3", "-o-")));
    assert_int_equal(ask("POST /probe?at=3,4&set=s=0.3", OWN_HOST), 200);
    assert_body_is(
        output_of(WORDS(LIMN_PROGRAM, "probe", GIVEN, "--set=s=0.3", "--at=3,4", "--json")));

    // An edit may take away a uniform that the command line has set.
    write_text("a.glsl", "float sdf(vec2 p) { return p.x; }");
    expect_reply("POST /export", 200, "\"hasField\":true");
}

static void a_request_starts_from_the_defaults_and_can_upload_a_texture(void **state) {
    write_counting_shader("count.frag");
    succeed(RENDER("count.frag", "--size=4x4", "--time=25.5", "-o", "map.png"));
    write_text("a.frag", "uniform sampler2D map; uniform float w[3], u_time;\n"
                         "void main() { gl_FragColor = w[1] + u_time + 9. * texture2D(map, "
                         "gl_FragCoord.xy / 9.); }\n");
    serve(VIEW("a.frag", "--size=5x5", "--time=1", "--set=w=1,1,1"));
    bytes png = read_file("map.png"), form;
    FILE *stream = open_memstream(&form.data, &form.count);
    fputs(PART("map,nearest,mirror"), stream);
    fwrite(png.data, 1, png.count, stream);
    fputs("\r\n--BB--\r\n", stream);
    fclose(stream);
    assert_int_equal(send_request("POST /render?set=w[1]=2.5e-1", FORM, form.data, form.count),
                     200);
    assert_body_is(output_of(
        RENDER("a.frag", "--set=w=1,.25,1", "--set=map=map.png,nearest,mirror", "-o/dev/stdout")));
    size_t header = strlen(PART("map,nearest,mirror"));
    for (size_t first = header - 2; first < header + 6; first++)
        if (send_in_two("POST /render?size=2x2", FORM, form.data, form.count, first) != 200)
            fail_msg("split %zu bytes in: %s", first, body);

    static const char broken[] = PART("map,linear,clamp") "\x89PNG and no more\r\n--BB--\r\n";
    assert_int_equal(send_request("POST /probe", FORM, broken, strlen(broken)), 422);
    assert_contains(body, "the chosen file");
    assert_null(strstr(body, "/dev/fd"));
    free(form.data);
    free(png.data);
}

static void a_request_can_sample_a_picture_in_another_way(void **state) {
    write_text("ramp.frag", "void main() { gl_FragColor = gl_FragCoord / 9.0; }");
    succeed(RENDER("ramp.frag", "--size=9x7", "-o", "map.png"));
    write_text("a.frag", "uniform sampler2D map, none; uniform float gain;\n"
                         "void main() { gl_FragColor = texture2D(map, gl_FragCoord.xy / 3.0); }");
    serve(VIEW("a.frag", "--set=map=map.png,srgb,noflip"));
    expect_reply("POST /render?size=8x8&sampling=map,mipmap,mirror", 200, "PNG");
    assert_body_is(output_of(RENDER(
        "a.frag", "--size=8x8", "--set=map=map.png,srgb,noflip,mipmap,mirror", "-o/dev/stdout")));
    expect_reply("POST /render?sampling=none,linear,clamp", 422, "not a sampler with a picture");
    expect_reply("POST /render?sampling=gain,linear,clamp", 422, "not a sampler with a picture");
    expect_reply("POST /render?sampling=map", 400, "SAMPLER,FILTER,WRAP");
}

static void requests_have_the_limits_of_the_commands(void **state) {
    write_text("a.frag", "uniform float end; void main() { float x = gl_FragCoord.x;\n"
                         "    while (x > end) x += 1.0;\n    gl_FragColor.r = x; }\n");
    serve(VIEW("a.frag", "--set=end=9999"));
    expect_reply("POST /render?size=1000001x1", 422, "1000000");
    expect_reply("POST /probe?size=4x4&at=4,0", 422, "4x4");
    expect_reply("POST /render?size=2x2&set=end=0", 422, "a.frag:2: error");
    assert_null(strstr(body, "--max-steps"));
    expect_reply("POST /render?max-steps=999999999", 400, "cannot give the option");
    expect_reply("POST /render?frames=2", 400, "cannot give the option");

    char form[2048], *end = form;
    for (int i = 0; i < 17; i++) end = stpcpy(end, PART("map,linear,repeat") "x\r\n");
    end = stpcpy(end, "--BB--\r\n");
    assert_int_equal(send_request("POST /render", FORM, form, (size_t)(end - form)), 400);
    assert_contains(body, "at most 16 textures");
    assert_int_equal(send_request("POST /render", OWN_HOST, "junk", 4), 400);
    expect_reply("POST /render?size=2x2", 200, "PNG");
}

static bool has_new_revision(void) {
    static char last[32];
    assert_int_equal(ask("GET /revision", OWN_HOST), 200);
    bool is_new = strcmp(body, last) != 0;
    snprintf(last, sizeof last, "%s", body);
    return is_new;
}

static void the_revision_follows_every_file_of_the_shader(void **state) {
    write_text("a.frag", "#include \"b.glsl\"\nuniform sampler2D map; void main() {}\n");
    succeed(RENDER("-e", "p.x", "--size=2x2", "-o", "map.png"));
    serve(VIEW("a.frag", "--set=map=map.png,nearest"));
    expect_reply("POST /export", 422, "a.frag:1: error");
    assert_true(has_new_revision());
    write_text("other.glsl", "// 2\n");
    assert_false(has_new_revision());
    write_text("b.glsl", "// 1\n");
    assert_true(has_new_revision());
    assert_int_equal(rename("other.glsl", "b.glsl"), 0);
    assert_true(has_new_revision());
    succeed(RENDER("-e", "p.y", "--size=2x2", "-o", "map.png"));
    assert_true(has_new_revision());
    assert_int_equal(unlink("a.frag"), 0);
    assert_true(has_new_revision());
}

static void a_drawing_is_followed_as_it_is_saved(void **state) {
    write_text("a.svg", "<svg width='40' height='20'><rect id='r' width='10' height='10'/></svg>");
    serve(VIEW("a.svg#r", "--dpi=25.4"));
    expect_reply("GET /", 200, "[800,400]");
    expect_reply("POST /trace", 200, "width=\"10mm\"");
    assert_true(has_new_revision());
    assert_false(has_new_revision());
    write_text("a.svg", "<svg width='40' height='20'><rect id='r' width='8' height='8'/></svg>");
    assert_true(has_new_revision());
    expect_reply("POST /trace", 200, "width=\"8mm\"");
    expect_reply("POST /probe?at=400,700", 200, "\"field\"");
    write_text("a.svg", "<svg");
    expect_reply("POST /export", 422, "a.svg");
}

static void a_size_in_lengths_serves_every_route(void **state) {
    serve(VIEW("-e", "p.x", "--size=2x1in", "--dpi=10"));
    expect_reply("POST /export?size=20x10", 200, "\"hasField\":true");
    expect_reply("POST /probe?size=20x10", 200, "\"field\"");
}

static void a_view_with_no_edge_in_it_suggests_fit(void **state) {
    serve(VIEW("-e", "length(p) - 5."));
    kill(server.id, SIGTERM);
    assert_contains(finish(server)->errors.data, "--view fit");
    server.id = 0;
}

static void other_commands_do_not_load_the_servers_library(void **state) {
    bytes loaded = output_of(WORDS("env", "LD_TRACE_LOADED_OBJECTS=1", LIMN_PROGRAM));
    assert_contains(loaded.data, "libc.so");
    assert_null(strstr(loaded.data, "microhttpd"));
    free(loaded.data);
}

static void mistakes_on_the_command_line_end_it(void **state) {
    write_text("a.frag", "void main() {}\n");
    expect_error(1, "missing.frag", VIEW("missing.frag"));
    expect_error(2, "cannot take a stream", VIEW("-"));
    expect_error(2, "--port", VIEW("a.frag", "--port=65536"));
    expect_error(2, "a sheet needs a field", VIEW("a.frag", "--width=8cm"));
    expect_error(2, "--corners odd: expected", VIEW("-e", "p.x", "--corners=odd"));
    expect_error(2, "--width needs a unit", VIEW("-e", "p.x", "--width=80"));
    expect_error(2, "no uniform 'r'", VIEW("a.frag", "--set=r=1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_server(it_listens_on_loopback_alone),
        test_with_server(only_its_own_names_and_page_are_answered),
        test_with_server(no_request_reaches_another_file),
        test_with_server(answers_are_those_of_the_commands),
        test_with_server(a_request_starts_from_the_defaults_and_can_upload_a_texture),
        test_with_server(a_request_can_sample_a_picture_in_another_way),
        test_with_server(requests_have_the_limits_of_the_commands),
        test_with_server(the_revision_follows_every_file_of_the_shader),
        test_with_server(a_drawing_is_followed_as_it_is_saved),
        test_with_server(a_size_in_lengths_serves_every_route),
        test_with_server(a_view_with_no_edge_in_it_suggests_fit),
        test_with_server(other_commands_do_not_load_the_servers_library),
        test_with_server(mistakes_on_the_command_line_end_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
