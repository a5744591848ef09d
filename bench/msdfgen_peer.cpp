// The calls into msdfgen.
#include "msdfgen_peer.h"

#include <core/ShapeDistanceFinder.h>
#include <msdfgen-ext.h>
#include <msdfgen.h>

#include <chrono>

using namespace msdfgen;

#define TEXT_OF(words) #words
#define TEXT(macro) TEXT_OF(macro)

// msdfgen wants the outer contours to run one way, which a point outside them tells.
static void orient(Shape &shape) {
    Shape::Bounds b = shape.getBounds();
    Point2 outside(2 * b.l - b.r - 1, 2 * b.b - b.t - 1);
    if (SimpleTrueShapeDistanceFinder::oneShotDistance(shape, outside) <= 0) return;
    for (Contour &contour : shape.contours) contour.reverse();
}

static double bake(const peer_glyph *g, bool allows_overlaps, uint8_t *pixels) {
    Shape shape;
    buildShapeFromSvgPath(shape, g->path_data, 1e-6 / g->scale);
    auto start = std::chrono::steady_clock::now();
    shape.normalize();
    orient(shape);
    edgeColoringInkTrap(shape, 3.0);
    Projection projection(Vector2(g->scale), Vector2(g->shift_x, g->shift_y) / g->scale);
    SDFTransformation transformation(projection, Range(g->range / g->scale));
    Bitmap<float, 3> bitmap(g->width, g->height);
    MSDFGeneratorConfig config(allows_overlaps);
    if (allows_overlaps) config.errorCorrection.mode = ErrorCorrectionConfig::DISABLED;
    generateMSDF(bitmap, shape, transformation, config);
    if (allows_overlaps) {
        distanceSignCorrection(bitmap, shape, projection, 0.5f, FILL_NONZERO);
        config.errorCorrection = ErrorCorrectionConfig(
            ErrorCorrectionConfig::EDGE_PRIORITY, ErrorCorrectionConfig::DO_NOT_CHECK_DISTANCE);
        msdfErrorCorrection(bitmap, shape, transformation, config);
    }
    for (int y = g->height; y-- > 0;)
        for (int x = 0; x < g->width; x++)
            for (int c = 0; c < 4; c++) *pixels++ = c < 3 ? pixelFloatToByte(bitmap(x, y)[c]) : 255;
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

static void fill(const peer_glyph *g, int zoom, uint8_t *mask) {
    Shape shape;
    buildShapeFromSvgPath(shape, g->path_data, 1e-6 / g->scale);
    Scanline line;
    for (int y = g->height * zoom; y-- > 0;) {
        shape.scanline(line, ((y + 0.5) / zoom - g->shift_y) / g->scale);
        for (int x = 0; x < g->width * zoom; x++)
            *mask++ = line.filled(((x + 0.5) / zoom - g->shift_x) / g->scale, FILL_NONZERO);
    }
}

extern "C" __attribute__((visibility("default")))
const msdfgen_peer peer = {TEXT(MSDFGEN_VERSION), bake, fill};
