// Writing a program's picture as a GLSL ES 3.00 shader.
#pragma once

#include "base/listing.h"
#include "render/instance.h"

enum { LM_MAX_WRITTEN_OPERATIONS = 100000 };

// A shader that is written with no frame takes these uniforms.
#define LM_WRITTEN_WORDS "words"     // ivec4[]: the program's uniform words
#define LM_WRITTEN_TEXTURE "image%u" // sampler2D, by the texture's number

// What a shader is written from.
typedef struct lm_subject {
    const limn_program *program;
    const lm_code *code;     // of lm_color_output
    const limn_frame *frame; // for a shader that stands alone; else NULL
    const lm_word *words;    // the frame's
} lm_subject;

typedef struct lm_written_loop {
    uint32_t line, source_line;
} lm_written_loop;

typedef struct lm_written {
    lm_listing text;
    LM_ARRAY(lm_written_loop) loops;
} lm_written;

static inline lm_output_kind lm_color_output(const limn_program *program) {
    return (lm_output_kind){program->lower_picture, 4, LM_WRITTEN};
}

// Call lm_written_free whatever happens.
bool lm_write_shader(const lm_subject *subject, lm_written *written, limn_error *error);
void lm_written_free(lm_written *written);

// The line in the program's source of the loop that was written at this line, or 0.
uint32_t lm_written_source_line(const lm_written *written, uint32_t line);
