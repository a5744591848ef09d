// A grammar of random shaders.
#include "support/random_shader.h"

#include "support/test.h"

#include <stdbool.h>
#include <stdio.h>

enum { FUNCTIONS = 3 };

typedef struct writer {
    FILE *out;
    rng random;
    int function; // the one being written, which may call those before it
    int loops;    // around the statement being written
    bool can_break;
    unsigned traits;
} writer;

static void expand(writer *w, const char *pattern, int depth);

// Expands one of the alternatives that '|' separates.
static void one_of(writer *w, const char *alternatives, int depth) {
    uint32_t count = 1;
    for (const char *c = alternatives; *c; c++) count += *c == '|';
    for (uint32_t skipped = rng_below(&w->random, count); skipped; skipped--)
        alternatives = strchr(alternatives, '|') + 1;
    expand(w, alternatives, depth);
}

static void expression(writer *w, int depth) {
    if (depth <= 0 || rng_below(&w->random, 3) == 0)
        one_of(w, "$V|$V|$V|$N|$I|x|y|level", 0);
    else if (w->traits & SHADER_DERIVATIVES && rng_below(&w->random, 6) == 0)
        one_of(w, "int(dFdx(float($E & 255)))|int(dFdy(float($V & 255)))", depth - 1);
    else
        one_of(w,
               "($E + $E)|($E - $E)|($E * $N)|($E ^ $E)|(($E & 63) / 3)|min($E, $E)|($C ? $E : $E)|"
               "list[$E & 3]|table[$E & 7]|pair.v[$E & 1]|int(float($E & 255) * .75)",
               depth - 1);
}

static void condition(writer *w, int depth) {
    one_of(w,
           depth <= 0 ? "x < $N * 5|y > $N * 3|level > $N|$I == $N|($V & 1) == 0"
                      : "$E < $E|($E & 3) == 1|$C|$C|($C && $C)|($C ^^ $C)|!($C)|($C $O $C)",
           depth - 1);
}

// The body cannot assign to the counter, so every loop ends.
static void loop(writer *w, int depth) {
    bool could_break = w->can_break;
    expand(w, "{ int n$L = ", 0);
    one_of(w, w->loops ? "3|level & 3|$E & 3|x / 12" : "3|9|level|level & 3|$E & 3|x / 12", 1);
    expand(w, ";\n", 0);
    w->loops++;
    w->can_break = true;
    one_of(w,
           "for (int i$K = 0; i$K < n$K; i$K++) $B}\n|"
           "int i$K = 0; while (i$K++ < n$K) $B}\n|"
           "int i$K = 0; do $B while (++i$K < n$K); }\n|"
           "for (int i$K = 0;; i$K++) { if (i$K >= n$K) break; $B} }\n",
           depth);
    w->loops--;
    w->can_break = could_break;
}

static void choice(writer *w, int depth) {
    bool could_break = w->can_break;
    w->can_break = true;
    one_of(w,
           "switch ($E & 3) { case 0: $B case 1: $B break; default: $B}\n|"
           "switch ($E & 7) { case 2: $B default: $B break; case 0: case 5: $B}\n|"
           "switch ($E & 3) { case 3: $B break; case 1: $B}\n",
           depth);
    w->can_break = could_break;
}

static void jump(writer *w) {
    uint32_t kind = rng_below(&w->random, 8);
    if (kind < 3 && w->can_break)
        expand(w, "break;", 0);
    else if (kind < 5 && w->loops)
        expand(w, "continue;", 0);
    else
        expand(w, kind == 7 ? "if (x + y == $N * 7) discard;" : "return $E;", 1);
}

static void statement(writer *w, int depth) {
    uint32_t kind = rng_below(&w->random, depth > 0 ? 12 : 6);
    if (w->traits & SHADER_PAST_WEBGL && rng_below(&w->random, 24) == 0)
        one_of(w,
               "pair = $C ? pair : Pair($E, pair.v.yx);\n|a += ($C ? (pair) : Pair($E, "
               "ivec2(b))).n;\n|"
               "list = $C ? int[]($E, b, c, a) : list;\n|$C ? add($E) : add(a);\n|add($E), b++;\n|"
               "c++, (add($E));\n|list = int[](b, a, $E, c), a++;\n|"
               "{ int a__b = $E; a ^= a__b; }\n|{ int webgl_x = $E; b ^= webgl_x; }\n",
               1);
    else if (w->traits & SHADER_UNSET && rng_below(&w->random, 12) == 0)
        one_of(w,
               "{ int n, two[2]; n += $E; two[a & 1]++; a += n + two[0]; }\n|"
               "{ Pair pair; pair.n += $E; b += pair.n + pair.v.x++; }\n",
               1);
    else if (kind == 0 && w->function)
        one_of(w, "b = f$F($E, a);\n|if ($C && f$F(b, c) > $N) a++;\n", 1);
    else if (kind == 1)
        expand(w, "if ($C) { $J }\n", 1);
    else if (kind < 6)
        one_of(w, "$V = $E;\n|$V += $E;\n|list[$E & 3] = $E;\n|pair.v[$E & 1] ^= $E;\n|add($E);\n",
               2);
    else if (kind < 9)
        one_of(w, "if ($C) $B|if ($C) $B else $B|if ($C) { $B $J } else $B", depth - 1);
    else
        (kind < 11 ? loop : choice)(w, depth - 1);
}

static void symbol(writer *w, char name, int depth) {
    switch (name) {
    case 'E': expression(w, depth); break;
    case 'C': condition(w, depth); break;
    case 'J': jump(w); break;
    case 'V': one_of(w, "a|b|c|total|pair.n", 0); break;
    case 'O': fputs("||", w->out); break;
    case 'N': fprintf(w->out, "%u", rng_below(&w->random, 8)); break;
    case 'F': fprintf(w->out, "%u", rng_below(&w->random, (uint32_t)w->function)); break;
    case 'L': fprintf(w->out, "%d", w->loops + 1); break;
    case 'K': fprintf(w->out, "%d", w->loops); break;
    case 'I': fprintf(w->out, "i%u", rng_below(&w->random, (uint32_t)w->loops + 1)); break;
    default:
        fputs("{\n", w->out);
        for (uint32_t count = 1 + rng_below(&w->random, 3); count; count--) statement(w, depth);
        fputs("}\n", w->out);
    }
}

// Copies a pattern up to its first '|'. $B is a block, and `symbol` gives the other letters.
static void expand(writer *w, const char *pattern, int depth) {
    for (; *pattern && *pattern != '|'; pattern++) {
        if (*pattern == '$')
            symbol(w, *++pattern, depth);
        else
            fputc(*pattern, w->out);
    }
}

char *random_shader(uint64_t seed, unsigned traits) {
    char *text;
    size_t length;
    writer w = {.out = open_memstream(&text, &length),
                .random = {seed * 0x9e3779b97f4a7c15u},
                .traits = traits};
    assert_non_null(w.out);
    fputs(traits & SHADER_ES ? "#version 300 es\nprecision highp float; precision highp int;\n"
                             : "#version 330\n",
          w.out);
    expand(&w,
           "uniform int level; out vec4 color; int x, y, total = 0;\n"
           "struct Pair { int n; ivec2 v; }; Pair pair = Pair(1, ivec2(2, 3));\n"
           "const int i0 = 2, table[8] = int[]($N, $N, $N, $N, $N, $N, $N, $N);\n"
           "void add(int n) { total += n; }\n",
           0);
    for (; w.function < FUNCTIONS; w.function++) {
        fprintf(w.out, "int f%d(int a, inout int b) {\n", w.function);
        expand(&w, "int c = $N, list[4] = int[](a, 1, b, 3);\n$B$B", 1 + w.function);
        expand(&w, "return a + 3 * c + list[0] + 5 * list[1] + 7 * list[2] + list[3]; }\n", 0);
    }
    expand(&w,
           "void main() { x = int(gl_FragCoord.x); y = int(gl_FragCoord.y);\n"
           "int b = y, a = f2(x, b); a += f1($N, b);\n"
           "ivec3 sums = ivec3(a, b + total, pair.n + pair.v.x - pair.v.y);\n"
           "color = vec4(sums & 255, 255) / 255.; }\n",
           0);
    assert_int_equal(fclose(w.out), 0);
    return text;
}
