// Every operation, and every shape but those of <limn/parts.glsl>.
#ifndef LIMN_SHAPES
#define LIMN_SHAPES

#include <limn/shapes/basic.glsl>
#include <limn/shapes/straight.glsl>
#include <limn/shapes/stars.glsl>
#include <limn/shapes/round.glsl>
#include <limn/shapes/figures.glsl>
#include <limn/shapes/polygon.glsl>
#include <limn/shapes/curves.glsl>
#include <limn/shapes/bezier.glsl>
#include <limn/operations.glsl>

#endif
