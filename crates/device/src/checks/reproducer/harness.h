#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Pixels in a row, and the least and the most that the specification allows of each channel. */
struct run { int x, y, length; unsigned char least[4], most[4]; };
struct context { EGLContext context; EGLSurface surface; EGLint sizes[7]; };

void attach(GLuint program, GLenum stage, const char *source, int pieces);
void detach_shaders(GLuint program), link_program(GLuint program);
void expect_complete(void), expect_error(GLenum expected, int line);
void expect_pixels(int x, int y, int width, int height, int alignment, const struct run *runs);
void repeat(unsigned char *at, size_t distance, size_t length);
struct context create_context(const EGLint sizes[7], EGLint width, EGLint height, EGLContext shared);
void make_current(struct context it), destroy_context(struct context it), swap_buffers(void);

/* Functions are found as retro-gles finds them, so that any layer in between sees the same calls. */
static void *load(const char *name);
#define LOADED(function) ((__typeof__(&function))load(#function))
