// Listening, checking each request's host and origin, and answering its route.
#include "serve/server.h"

#include "base/array.h"
#include "base/error.h"
#include "serve/child.h"

#include <errno.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 32, IDLE_SECONDS = 90, HEADER_BYTES = 256 * 1024, FORM_BYTES = 64 * 1024 };

#define TEXT "text/plain; charset=utf-8"
#define HTML "text/html; charset=utf-8"

// A request for a command, from its headers to its answer.
typedef struct exchange {
    lm_request *request;
    struct MHD_PostProcessor *form; // NULL if the body is not a form
    char *empty_part;               // the label of the part at hand, while it has no bytes
    limn_error error;               // the first; the rest of the request is then skipped
} exchange;

// ---- Answers ----

static enum MHD_Result send_response(const lm_server *server, struct MHD_Connection *connection,
                                     unsigned status, const char *type,
                                     struct MHD_Response *response) {
    const lm_mhd *mhd = &server->mhd;
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Cache-Control", "no-store"},
                                      {"Cross-Origin-Resource-Policy", "same-origin"},
                                      {"Limn-Server", server->identity},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"X-Frame-Options", "DENY"}};
    if (!response) return MHD_NO;
    enum MHD_Result result = MHD_YES;
    for (size_t i = 0; result == MHD_YES && i < LM_COUNT(headers); i++)
        result = mhd->add_response_header(response, headers[i][0], headers[i][1]);
    if (result == MHD_YES) result = mhd->queue_response(connection, status, response);
    mhd->destroy_response(response);
    return result;
}

static enum MHD_Result send_text(const lm_server *server, struct MHD_Connection *connection,
                                 unsigned status, const char *type, const char *text) {
    return send_response(
        server, connection, status, type,
        server->mhd.create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY));
}

// ---- Commands ----

static enum MHD_Result take_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    exchange *e = context;
    return lm_request_add_parameter(e->request, name, value ? value : "", &e->error);
}

// If the body is split just after a part's header, libmicrohttpd calls twice at offset 0.
static enum MHD_Result take_texture(void *context, enum MHD_ValueKind kind, const char *name,
                                    const char *label, const char *type, const char *encoding,
                                    const char *bytes, uint64_t offset, size_t count) {
    (void)kind, (void)name, (void)type, (void)encoding;
    exchange *e = context;
    if (!label) label = "";
    bool has_begun = offset || (e->empty_part && !strcmp(e->empty_part, label));
    free(e->empty_part);
    e->empty_part = offset || count ? NULL : strdup(label);
    return !e->error.status && (offset || count || e->empty_part || lm_fail_memory(&e->error)) &&
           (has_begun || lm_request_add_texture(e->request, label, &e->error)) &&
           lm_request_add_bytes(e->request, bytes, count, &e->error);
}

static exchange *open_exchange(const lm_mhd *mhd, struct MHD_Connection *connection, size_t route) {
    exchange *e = calloc(1, sizeof *e);
    if (!e || !(e->request = lm_request_create(route, &e->error))) return e;
    mhd->get_connection_values(connection, MHD_GET_ARGUMENT_KIND, take_parameter, e);
    e->form = mhd->create_post_processor(connection, FORM_BYTES, take_texture, e);
    return e;
}

static void close_exchange(void *context, struct MHD_Connection *connection, void **request,
                           enum MHD_RequestTerminationCode reason) {
    (void)connection, (void)reason;
    const lm_server *server = context;
    exchange *e = *request;
    if (!e) return;
    if (e->form) server->mhd.destroy_post_processor(e->form);
    lm_request_destroy(e->request);
    free(e->empty_part);
    free(e);
}

static enum MHD_Result answer_command(const lm_server *server, struct MHD_Connection *connection,
                                      exchange *e) {
    const lm_mhd *mhd = &server->mhd;
    if (e->error.status)
        return send_text(server, connection, MHD_HTTP_BAD_REQUEST, TEXT, e->error.message);
    int client =
        mhd->get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    int output = lm_run_child(e->request, server->argc, server->argv, client, &e->error);
    if (output < 0) return send_text(server, connection, 422, TEXT, e->error.message);
    struct MHD_Response *response =
        mhd->create_response_from_fd64((uint64_t)lseek(output, 0, SEEK_END), output);
    if (!response) (void)close(output);
    return send_response(server, connection, MHD_HTTP_OK, lm_routes[e->request->route].content_type,
                         response);
}

// ---- Requests ----

// Other names are refused, against DNS rebinding. Any port is accepted, so that a tunnel works.
static bool is_loopback_name(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; host && i < LM_COUNT(names); i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) != 0) continue;
        const char *port = host + strlen(names[i]);
        return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
    }
    return false;
}

// A browser gives the Origin of every POST, and only a POST does any work.
static bool is_from_own_page(const lm_mhd *mhd, struct MHD_Connection *connection) {
    static const char scheme[] = "http://";
    const char *host = mhd->lookup_connection_value(connection, MHD_HEADER_KIND, "Host");
    const char *origin = mhd->lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
    return is_loopback_name(host) && (!origin || (!strncmp(origin, scheme, strlen(scheme)) &&
                                                  !strcasecmp(origin + strlen(scheme), host)));
}

static enum MHD_Result take_headers(const lm_server *server, struct MHD_Connection *connection,
                                    const char *path, const char *method, void **request) {
    const lm_mhd *mhd = &server->mhd;
    if (!is_from_own_page(mhd, connection))
        return send_text(server, connection, MHD_HTTP_FORBIDDEN, TEXT,
                         "limn view answers only its own page, at 127.0.0.1 or localhost\n");
    bool reads = !strcmp(method, "GET") || !strcmp(method, "HEAD");
    if (reads && !strcmp(path, "/"))
        return send_text(server, connection, MHD_HTTP_OK, HTML, server->page);
    if (reads && !strcmp(path, "/revision")) {
        char revision[32];
        (void)snprintf(revision, sizeof revision, "%" PRIx64,
                       lm_revision(&server->shader, server->assignments));
        return send_text(server, connection, MHD_HTTP_OK, TEXT, revision);
    }
    for (size_t i = 0; lm_routes[i].command; i++)
        if (!strcmp(method, "POST") && !strcmp(path, lm_routes[i].path))
            return (*request = open_exchange(mhd, connection, i)) ? MHD_YES : MHD_NO;
    return send_text(server, connection, MHD_HTTP_NOT_FOUND, TEXT, "there is no such page\n");
}

// libmicrohttpd calls this for the headers, for each piece of the body, and once more at the end.
static enum MHD_Result take_request(void *context, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *body, size_t *body_size, void **request) {
    (void)version;
    const lm_server *server = context;
    exchange *e = *request;
    if (!e) return take_headers(server, connection, path, method, request);
    if (!*body_size) return answer_command(server, connection, e);
    bool is_read = e->form && server->mhd.post_process(e->form, body, *body_size) == MHD_YES;
    if (!is_read && !e->error.status)
        lm_error_set(&e->error, LIMN_ERROR_ARGUMENT, "the body is not a form of textures");
    *body_size = 0;
    return MHD_YES;
}

// ---- Listening ----

// Returns the socket, or -1. libmicrohttpd could make it, but would not tell why it failed.
static int listen_on_loopback(int *port, limn_error *error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, MAX_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    lm_error_set(error, LIMN_ERROR_FILE, "cannot listen on 127.0.0.1:%d: %s", *port,
                 strerror(errno));
    if (listener >= 0) (void)close(listener);
    return -1;
}

bool lm_server_start(lm_server *server, limn_error *error) {
    if (!lm_mhd_load(&server->mhd, error)) return false;
    int listener = listen_on_loopback(&server->port, error);
    if (listener < 0) return false;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, HEADER_BYTES, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)close_exchange, server},
        {MHD_OPTION_END, 0, NULL},
    };
    return server->mhd.start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, 0,
                                    NULL, NULL, take_request, server, MHD_OPTION_ARRAY, options,
                                    MHD_OPTION_END) ||
           lm_fail(error, LIMN_ERROR_FILE, "libmicrohttpd cannot start its server");
}
