// limn: drawing with 2D signed distance fields.
//
//     scene.h     build shapes, combine them and paint them, then compile the result
//     shapes.h    the catalogue of shapes
//     path.h      regions with an edge of lines and curves, filled or stroked
//     program.h   draw a compiled program, or ask it for distances
//     pipeline.h  run several programs, with buffers that last from frame to frame
//     outline.h   trace a field's edge, for cutting and for true distances
//     sheet.h     put outlines in layers, for a laser cutter or a plotter
//     atlas.h     pack glyphs and icons into a distance texture, for a game engine
//
// Programs that also use fonts include <limn/text.h>, those that read SVG files or bitmaps as
// shapes <limn/artwork.h>, and those that read or write pictures other than PNG <limn/picture.h>.
// All three link liblimn-import. Programs that also use GLSL or OpenGL include <limn/glsl.h>, and
// those that ask what a shader did at a pixel <limn/probe.h>. Both link liblimn-glsl.
//
// A function that can fail returns false or NULL and describes the cause in its last argument,
// which may be NULL. Every destroy function accepts NULL. The library never prints or exits.
//
// Later versions add to the ends of enums, of structs that limn hands out by pointer, and of those
// that start with `struct_size`. Take the last from their limn_default_ functions, which
// are inline so that the size is the one that the program was compiled with.
//
// A binding from another language calls the limn_init_ function beside each, with the size of its
// own struct. That writes the defaults into exactly those bytes, and zero for the arguments of the
// inline function. The inline functions are exported too. In every version, those symbols take and
// return the structs as they are in version 0.2.
#ifndef LIMN_LIMN_H
#define LIMN_LIMN_H

#include <limn/atlas.h>
#include <limn/outline.h>
#include <limn/path.h>
#include <limn/pipeline.h>
#include <limn/program.h>
#include <limn/scene.h>
#include <limn/shapes.h>
#include <limn/sheet.h>

#endif
