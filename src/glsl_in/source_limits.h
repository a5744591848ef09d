// The largest shader that limn hands to glslang, which has almost no limits of its own.
#pragma once

enum {
    // Of all files together, and again of their tokens once macros are expanded.
    LM_MAX_SOURCE_MIB = 4,
    LM_MAX_SOURCE_BYTES = LM_MAX_SOURCE_MIB << 20,
    LM_MAX_INCLUDE_DEPTH = 64,
    LM_MAX_MACRO_DEPTH = 256,

    // glslang recurses once for each of these.
    LM_MAX_EXPRESSION_DEPTH = 4000,
    LM_MAX_BRANCHES = 10000, // in one function

    // SPIR-V counts an instruction's words in 16 bits, and glslang lets that overflow.
    LM_MAX_LIST_ITEMS = 65000,

    // glslang keeps each of these in a list, which it searches for every new one.
    LM_MAX_MEMBERS = 10000, // of all structs
    LM_MAX_CALLEES = 5000,  // the different functions that each function calls, summed

    // glslang needs about 5 KB for each, once workarounds/numbers.c has spelled it out.
    LM_MAX_NUMBERS = 200000,
};
