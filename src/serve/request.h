// A request from the viewer's page, which the server fills in and its child reads in shared memory.
// No member can hold a path, or an option other than those of lm_request_option_names.
#pragma once

#include <limn/limn.h>

enum {
    LM_REQUEST_OPTIONS = 8,
    LM_REQUEST_TEXT_BYTES = 2048,
    LM_MAX_REQUEST_UNIFORMS = 1 << 12,
    LM_MAX_REQUEST_NUMBERS = 1 << 17,
    LM_MAX_REQUEST_TEXTURES = 16,
};

// A route answers with a command's output in one format.
typedef struct lm_route {
    const char *path, *command, *format, *content_type;
} lm_route;

extern const lm_route lm_routes[]; // ends with a zeroed row
extern const char *const lm_request_option_names[LM_REQUEST_OPTIONS];

typedef struct lm_request_uniform {
    char name[LM_REQUEST_TEXT_BYTES];
    size_t first, count; // within the request's `numbers`
} lm_request_uniform;

typedef struct lm_request_texture {
    char name[LM_REQUEST_TEXT_BYTES];
    limn_filter filter;
    limn_wrap wrap;
    int file; // a picture in memory, or -1 to keep the sampler's own
} lm_request_texture;

// It holds no pointers, and takes memory only for the pages that are written.
typedef struct lm_request {
    int file;     // the descriptor of this struct's memory
    size_t route; // an index into lm_routes
    size_t uniform_count, number_count, texture_count;
    char options[LM_REQUEST_OPTIONS][LM_REQUEST_TEXT_BYTES]; // empty if not given
    lm_request_texture textures[LM_MAX_REQUEST_TEXTURES];
    lm_request_uniform uniforms[LM_MAX_REQUEST_UNIFORMS];
    double numbers[LM_MAX_REQUEST_NUMBERS];
} lm_request;

lm_request *lm_request_create(size_t route, limn_error *error);
// Maps the request whose `file` this process has inherited.
lm_request *lm_request_open(int file, limn_error *error);
void lm_request_destroy(lm_request *request);

bool lm_request_add_parameter(lm_request *request, const char *name, const char *value,
                              limn_error *error);
// `label` is "SAMPLER,FILTER,WRAP". The bytes of its picture follow, in any number of pieces.
bool lm_request_add_texture(lm_request *request, const char *label, limn_error *error);
bool lm_request_add_bytes(lm_request *request, const char *bytes, size_t count, limn_error *error);
