// The whole text of a shader in one dialect: what glslang compiles, and a .frag is made from.
//
//     #version, #extension, precision   whether or not the user wrote them, and wherever
//     the hosts' names                  those that the body uses and does not declare
//     sdText, sdPath and sdFile         if the body has strings
//     the body                          with its comments
//     main                              if the entry is another function
#pragma once

#include "glsl_in/dialect.h"
#include "glsl_in/entry.h"

// Without `declarations` and `entry`, it leaves out what depends on them. Preprocessing that draft
// is how they are found. Returns the line at which the body starts.
uint32_t lm_assemble(const lm_body *body, lm_dialect dialect, const lm_declarations *declarations,
                     const lm_entry *entry, lm_listing *listing);
