// Declaring uniforms under their own names. A program has only flat parameters, such as
// "lights[1].color", so their structs are built again.
#pragma once

#include "base/listing.h"

enum {
    LM_WEBGL_STRUCT_DEPTH = 4,   // WebGL refuses structs that nest deeper
    LM_WEBGL_ARRAY_LIMIT = 4096, // Chromium refuses a variable with this many elements
    LM_WEBGL_LONGEST_ARRAY = LM_WEBGL_ARRAY_LIMIT - 1,
};

// Whether WebGL refuses this name for anything, as it does `a__b` and `webgl_x`.
bool lm_webgl_reserves(const char *name, size_t length);

// Whether a generated shader can have a global of this name.
bool lm_is_free_global(const char *name);

// A variable, or a member of a struct. Numbers count nodes from 1, and are 0 for none.
typedef struct lm_name_node {
    const char *name;
    int length;
    unsigned long elements;           // if parameters index it, or 0
    const limn_parameter_info *param; // NULL for a struct
    size_t last_member, previous;
} lm_name_node;

// A zeroed one is empty. Free `nodes.items`.
typedef struct lm_name_tree {
    LM_ARRAY(lm_name_node) nodes;
    size_t last_variable;
    bool failed; // memory ran out
} lm_name_tree;

// False if WebGL would refuse the parameter's name, or if it clashes with an earlier one.
bool lm_name_tree_add(lm_name_tree *tree, const limn_parameter_info *param);
void lm_name_tree_declare(const lm_name_tree *tree, lm_listing *out);
