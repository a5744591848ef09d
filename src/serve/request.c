// Reading a query's parameters and a form's textures into a request.
#include "serve/request.h"

#include "base/error.h"
#include "format/output_file.h"
#include "render/texture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_TEXTURE_MIB = 256 };

#define refuse(error, ...) lm_fail(error, LIMN_ERROR_ARGUMENT, __VA_ARGS__)

const lm_route lm_routes[] = {{"/export", "export", "html", "text/html; charset=utf-8"},
                              {"/probe", "probe", "json", "application/json"},
                              {"/render", "render", "png", "image/png"},
                              {"/trace", "trace", "svg", "image/svg+xml"},
                              {"/dxf", "trace", "dxf", "image/vnd.dxf"},
                              {"/sheet", "trace", "json", "application/octet-stream"},
                              {0}};
const char *const lm_request_option_names[] = {"at",   "field", "first-frame", "pass",
                                               "size", "style", "time",        "view"};

lm_request *lm_request_open(int file, limn_error *error) {
    void *memory = lseek(file, 0, SEEK_END) == sizeof(lm_request)
                       ? mmap(NULL, sizeof(lm_request), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (memory != MAP_FAILED) return memory;
    lm_error_set(error, LIMN_ERROR_FILE, "cannot map the viewer's request");
    if (file >= 0) (void)close(file);
    return NULL;
}

lm_request *lm_request_create(size_t route, limn_error *error) {
    int file = memfd_create("request", MFD_CLOEXEC);
    (void)!ftruncate(file, sizeof(lm_request)); // lm_request_open checks the size
    lm_request *request = lm_request_open(file, error);
    if (request) request->file = file, request->route = route;
    return request;
}

void lm_request_destroy(lm_request *request) {
    if (!request) return;
    for (size_t i = 0; i < request->texture_count; i++)
        if (request->textures[i].file >= 0) (void)close(request->textures[i].file);
    (void)close(request->file);
    (void)munmap(request, sizeof *request);
}

static bool copy_text(char *to, const char *text, size_t length, limn_error *error) {
    return snprintf(to, LM_REQUEST_TEXT_BYTES, "%.*s", (int)length, text) < LM_REQUEST_TEXT_BYTES ||
           refuse(error, "a name or a value in the request is too long");
}

static bool add_uniform(lm_request *request, const char *assignment, limn_error *error) {
    if (request->uniform_count == LM_MAX_REQUEST_UNIFORMS)
        return refuse(error, "a request can set at most %d uniforms", LM_MAX_REQUEST_UNIFORMS);
    lm_request_uniform *uniform = &request->uniforms[request->uniform_count++];
    const char *at = strchrnul(assignment, '=');
    if (!copy_text(uniform->name, assignment, (size_t)(at - assignment), error)) return false;
    uniform->first = request->number_count;
    for (char *end; *at == (uniform->count ? ',' : '='); at = end, uniform->count++) {
        if (request->number_count == LM_MAX_REQUEST_NUMBERS)
            return refuse(error, "a request can hold at most %d numbers", LM_MAX_REQUEST_NUMBERS);
        request->numbers[request->number_count++] = strtod(at + 1, &end);
        if (end == at + 1) break;
    }
    return (uniform->count && !*at) || refuse(error, "a request can set a uniform only to numbers");
}

static bool add_sampling(lm_request *request, const char *label, limn_error *error) {
    if (request->texture_count == LM_MAX_REQUEST_TEXTURES)
        return refuse(error, "a request can hold at most %d textures", LM_MAX_REQUEST_TEXTURES);
    lm_request_texture *texture = &request->textures[request->texture_count];
    limn_texture_options options = limn_default_texture_options();
    size_t length = lm_split_sampling(label, &options);
    texture->filter = options.filter;
    texture->wrap = options.wrap;
    if (!label[length] || strcspn(label, "=,") != length)
        return refuse(error, "a texture's label must be SAMPLER,FILTER,WRAP");
    if (!copy_text(texture->name, label, length, error)) return false;
    texture->file = -1;
    request->texture_count++;
    return true;
}

bool lm_request_add_parameter(lm_request *request, const char *name, const char *value,
                              limn_error *error) {
    if (!strcmp(name, "set")) return add_uniform(request, value, error);
    if (!strcmp(name, "sampling")) return add_sampling(request, value, error);
    for (size_t i = 0; i < LM_REQUEST_OPTIONS; i++)
        if (!strcmp(name, lm_request_option_names[i]))
            return copy_text(request->options[i], value, strlen(value), error);
    return refuse(error, "a request cannot give the option '%s'", name);
}

bool lm_request_add_texture(lm_request *request, const char *label, limn_error *error) {
    if (!add_sampling(request, label, error)) return false;
    int *file = &request->textures[request->texture_count - 1].file;
    return (*file = memfd_create("texture", MFD_CLOEXEC)) >= 0 ||
           lm_fail(error, LIMN_ERROR_FILE, "%s", strerror(errno));
}

bool lm_request_add_bytes(lm_request *request, const char *bytes, size_t count, limn_error *error) {
    int file = request->textures[request->texture_count - 1].file;
    if ((size_t)lseek(file, 0, SEEK_CUR) + count > (size_t)MAX_TEXTURE_MIB << 20)
        return refuse(error, "a texture can take at most %d MiB", MAX_TEXTURE_MIB);
    return lm_write_all(file, bytes, count) || lm_fail_memory(error);
}
