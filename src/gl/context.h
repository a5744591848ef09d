// OpenGL contexts from EGL, with no display or window.
#pragma once

#include "base/error.h"

#include <epoxy/egl.h>

// A GPU's display if one works, else the software renderer's. The whole process shares an EGL
// display, so it is never terminated.
bool lm_gl_open_display(EGLDisplay *display, limn_error *error);

// OpenGL ES 3, or else desktop OpenGL, which takes ES shaders too. EGL_NO_CONTEXT if neither works.
EGLContext lm_gl_create_context(EGLDisplay display);

// What a thread had current.
typedef struct lm_gl_binding {
    EGLenum api;
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw, read;
} lm_gl_binding;

// After true, call lm_gl_leave on the same thread.
bool lm_gl_enter(EGLDisplay display, EGLContext context, lm_gl_binding *before, limn_error *error);
void lm_gl_leave(EGLDisplay display, const lm_gl_binding *before);
