// OpenGL contexts from EGL, with no display or window. libepoxy aborts on a function or library
// that is missing, so each is asked for before it is used.
#include "gl/context.h"

#include <dlfcn.h>

enum { MAX_DEVICES = 16 };

static bool can_load(const char *library) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NODELETE);
    if (handle) dlclose(handle);
    return handle != NULL;
}

static EGLContext create(EGLDisplay display, EGLenum api, const EGLint *attributes) {
    EGLenum before = eglQueryAPI();
    if (!eglBindAPI(api)) return EGL_NO_CONTEXT;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    eglBindAPI(before);
    return context;
}

EGLContext lm_gl_create_context(EGLDisplay display) {
    // A driver answers 3.0 with its latest version, in the compatibility profile on the desktop.
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context =
        can_load("libGLESv2.so.2") ? create(display, EGL_OPENGL_ES_API, version) : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT && (can_load("libOpenGL.so.0") || can_load("libGL.so.1")))
        context = create(display, EGL_OPENGL_API, version);
    return context;
}

static bool try_display(EGLenum platform, void *device, EGLDisplay *display) {
    *display = eglGetPlatformDisplayEXT(platform, device, NULL);
    return *display != EGL_NO_DISPLAY && eglInitialize(*display, NULL, NULL) &&
           epoxy_has_egl_extension(*display, "EGL_KHR_surfaceless_context") &&
           epoxy_has_egl_extension(*display, "EGL_KHR_no_config_context");
}

static bool has_client_extension(const char *name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static bool try_gpus(EGLDisplay *display) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count;
    if (!has_client_extension("EGL_EXT_platform_device") ||
        !has_client_extension("EGL_EXT_device_base") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if (!epoxy_extension_in_string(extensions, "EGL_MESA_device_software") &&
            try_display(EGL_PLATFORM_DEVICE_EXT, devices[i], display))
            return true;
    }
    return false;
}

bool lm_gl_open_display(EGLDisplay *display, limn_error *error) {
    if (!epoxy_has_egl())
        return lm_fail(error, LIMN_ERROR_DEVICE,
                       "OpenGL is not installed: there is no libEGL (Debian's libegl1)");
    if (has_client_extension("EGL_EXT_platform_base") &&
        (try_gpus(display) ||
         (has_client_extension("EGL_MESA_platform_surfaceless") &&
          try_display(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, display))))
        return true;
    return lm_fail(error, LIMN_ERROR_DEVICE,
                   "no OpenGL driver works without a display; Debian's libegl-mesa0 and "
                   "libgl1-mesa-dri provide one");
}

bool lm_gl_enter(EGLDisplay display, EGLContext context, lm_gl_binding *before, limn_error *error) {
    *before = (lm_gl_binding){eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentContext(),
                              eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
    EGLint api = EGL_OPENGL_ES_API;
    eglQueryContext(display, context, EGL_CONTEXT_CLIENT_TYPE, &api);
    eglBindAPI((EGLenum)api);
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return true;
    EGLint code = eglGetError();
    eglBindAPI(before->api);
    return lm_fail(error, LIMN_ERROR_DEVICE,
                   "cannot make an OpenGL context current (EGL error %#x)", (unsigned)code);
}

void lm_gl_leave(EGLDisplay display, const lm_gl_binding *before) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(before->api);
    if (before->context != EGL_NO_CONTEXT)
        eglMakeCurrent(before->display, before->draw, before->read, before->context);
}

#ifdef LM_ADDRESS_SANITIZER
// Older sanitizer runtimes misread the thread-local storage of a library that is loaded late, as
// drivers are, and then the leak check crashes at random. Leaks are still found without that hook.
LIMN_API const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
#endif
