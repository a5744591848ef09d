// limn: drawing with 2D signed distance fields.
//
//     scene.h     build shapes, combine them and paint them, then compile the result
//     shapes.h    the catalogue of shapes
//     path.h      regions with an edge of lines and curves, filled or stroked
//     program.h   draw a compiled program, or ask it for distances
//     pipeline.h  run several programs, with buffers that last from frame to frame
//     outline.h   trace a field's edge, for cutting and for true distances
//     sheet.h     put outlines in the layers of a sheet, for a laser cutter or a plotter
//     atlas.h     pack glyphs and icons into a distance texture, for a game engine
//
// This header includes all of those. Include the next ones yourself, and link their library:
//
//     text.h      liblimn-import   fonts and text
//     artwork.h   liblimn-import   drawings: SVG, PNG and JPEG files as shapes
//     picture.h   liblimn-import   read and write pictures, also in formats other than PNG
//     glsl.h      liblimn-glsl     compile and write GLSL, and draw through OpenGL
//     probe.h     liblimn-glsl     ask what a shader did at one pixel
//
// A function that can fail returns false or NULL and describes the cause in its last argument,
// which may be NULL. Every destroy function accepts NULL. The library never prints or exits.
//
// Later versions may add to the end of an enum, of a struct that limn hands out by pointer, and of
// an option struct, which starts with `struct_size`. Get an option struct from its limn_default_
// function. That function is inline, so the size is the one that your program was compiled with.
//
// A binding from another language calls the matching limn_init_ function, with the size of its own
// struct. This writes the defaults into exactly those bytes. A member that the inline function
// takes as an argument gets zero. The inline functions are also exported, and in every version
// those symbols take and return the structs of version 0.2.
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
