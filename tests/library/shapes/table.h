// The table that drives the tests of every shape.
//
// To add a shape, add a row to its family's file. To add a family, declare it at the end of this
// file, name it in table.c, and list its file in CMakeLists.txt. With LIMN_TEST_SHAPE=sdName in the
// environment the tests run for that shape alone, and LIMN_TEST_SCALE=N makes them N times longer.
#pragma once

#include "library/shapes/boundary.h"
#include "support/test.h"

enum { MAX_SCALARS = 16 };

// The arguments after the point, with vectors spread out: (a.x, a.y, b.x, b.y) for a segment.
// They are rounded to float before `describe` or `is_inside` sees them.
typedef double arguments[MAX_SCALARS];

typedef struct shape_row {
    const char *name;  // of the GLSL function
    const char *types; // of the arguments after the point: "vec2 float int", or "" for none
    // If not zero, the one argument after the point is an array of this many vec2.
    int vertex_count;

    // Arguments of about unit size: points are taken from -2..2. NULL if the shape has none.
    void (*generate)(rng *r, double *a);
    // The boundary, from the shape's geometry and not from its formula. An endless boundary is
    // described far enough to hold the nearest point to anywhere in -2..2.
    void (*describe)(boundary *b, const double *a);
    // Where the distance is negative. Without this rule, it is negative where the boundary's
    // pieces, which must then form closed loops, wind an odd number of times.
    bool (*is_inside)(const double *a, point p);
    bool is_unsigned; // a line with no inside

    const arguments *degenerate;
    size_t degenerate_count;
} shape_row;

// In a row: DEGENERATE({0, 0}, {1, 0}).
#define DEGENERATE(...)                             \
    .degenerate = (const arguments[]){__VA_ARGS__}, \
    .degenerate_count = sizeof((const arguments[]){__VA_ARGS__}) / sizeof(arguments)

// The rows of all families in turn. Returns NULL past the last one.
const shape_row *shape_table(size_t index);

// A row's degenerate arguments and then seeded ones, rounded to float.
void shape_arguments(const shape_row *row, size_t index, double *a);

// Runs a test for each row, named for its shape, with the row as its state.
int run_for_each_shape(const char *group, CMUnitTestFunction test);

// Each family ends with a row of zeros.
extern const shape_row straight_rows[], star_rows[], round_rows[], figure_rows[], curve_rows[],
    part_rows[];
