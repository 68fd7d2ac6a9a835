// Stands between the program and the real libEGL, and plays the drivers that we have no hardware
// for. glutin finds every EGL and GL function through eglGetProcAddress, so that is all it exports.
//
// Each environment variable switches on one fault:
//   NO_GPU              no display starts
//   EGL_1_4             no devices, no surfaceless contexts, no core functions from EGL
//   RGB565              only 16-bit configurations
//   MAX_TEXTURE=N       a smaller limit on textures
//   NO_NPOT             no GL_OES_texture_npot; repeating or mipmapping such a texture aborts
//   NO_HIGHP            fragment shaders that say highp do not compile
//   RENDERER=NAME       another GL_RENDERER, which also passes for hardware
//   BLANK               nothing is ever drawn
//   LOSE_CONTEXT=N      the first context is lost at its Nth draw
//   SKIP, CRASH, HANG   what a draw does if its fragment shader holds the variable's text
//   HANG_AT=N           the Nth draw never returns
//   LEAK=memory|files   each program that is made takes a mebibyte or a file for good
//   VENDOR_EGL          the default display is a GPU, which the list of devices lacks
//   SLOW=N              each draw on the screen takes N milliseconds more
//   NO_CURRENT=N        the Nth eglMakeCurrent of a context fails
//   TWO_DEVICES         not a fault: the first EGL device is listed twice
//   REWRITE=OLD|NEW     fragment shaders are compiled with OLD replaced by NEW
//   LOSE_DRAW=N         the Nth draw is lost
//   FLIP_BIT=N          one bit is wrong in the Nth large read-back
//   BREAK, SPOIL        one call or one word of GLSL goes wrong: see broken_calls.h
//   BUG=NAME,NAME       bugs that show only in a corner: see bugs.h
//   VERSION=TEXT        another GL_VERSION
//   DUMP=FOLDER         not a fault: saves each shader there
//   COUNT               not a fault: prints how often objects were made and uniforms looked up

#define _GNU_SOURCE
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *real(const char *name) {
    static void *library;
    if (!library) library = dlopen(REAL_EGL, RTLD_NOW);
    void *(*lookup)(const char *) = dlsym(library, "eglGetProcAddress");
    void *found = dlsym(library, name);
    return found ? found : lookup(name);
}
#define REAL(name) ((typeof(&name))real(#name))

#include "broken_calls.h"

static int contexts, draws, screen_draws, flushes, objects, lookups, shaders, large_reads;
static char *fragment_source[4096], *program_source[4096], *current_source;

static int number(const char *fault) { return getenv(fault) ? atoi(getenv(fault)) : 0; }
static int hits(const char *fault) { return getenv(fault) && current_source && strstr(current_source, getenv(fault)); }

#include "bugs.h"

static EGLBoolean my_eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
    return REAL(eglInitialize)(getenv("NO_GPU") ? EGL_NO_DISPLAY : display, major, minor);
}

static EGLBoolean my_eglQueryDevicesEXT(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    EGLBoolean done = ((PFNEGLQUERYDEVICESEXTPROC)real("eglQueryDevicesEXT"))(room, devices, count);
    if (!getenv("TWO_DEVICES")) return done;
    if (devices) devices[1] = devices[0];
    *count = 2;
    return done;
}

static const char *my_eglQueryString(EGLDisplay display, EGLint name) {
    return getenv("EGL_1_4") && name == EGL_EXTENSIONS ? "" : REAL(eglQueryString)(display, name);
}

static EGLBoolean my_eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    static int calls;
    int refused = context && ((getenv("EGL_1_4") && !draw) || ++calls == number("NO_CURRENT"));
    return REAL(eglMakeCurrent)(refused ? EGL_NO_DISPLAY : display, draw, read, context);
}

static EGLBoolean my_eglChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *configs, EGLint room, EGLint *count) {
    EGLBoolean done = REAL(eglChooseConfig)(display, wanted, configs, room, count);
    if (!done || !getenv("RGB565")) return done;
    EGLint kept = 0, bits;
    for (int index = 0; index < *count; index++) {
        REAL(eglGetConfigAttrib)(display, configs[index], EGL_BUFFER_SIZE, &bits);
        if (bits == 16) configs[kept++] = configs[index];
    }
    *count = kept;
    return done;
}

static EGLContext my_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint *wanted) {
    EGLContext context = REAL(eglCreateContext)(display, config, share, wanted);
    contexts += context != EGL_NO_CONTEXT;
    return context;
}

static GLenum my_glGetError(void) {
    int lost = number("LOSE_CONTEXT") && contexts == 1 && draws >= number("LOSE_CONTEXT");
    return lost ? 0x0507 : REAL(glGetError)();
}

static void my_glGetIntegerv(GLenum name, GLint *value) {
    REAL(glGetIntegerv)(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && number("MAX_TEXTURE")) *value = number("MAX_TEXTURE");
}

static EGLDisplay vendors_display;
static EGLDisplay my_eglGetDisplay(EGLNativeDisplayType native) {
    if (!getenv("VENDOR_EGL")) return REAL(eglGetDisplay)(native);
    return vendors_display = REAL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
}

static const GLubyte *my_glGetString(GLenum name) {
    if (name == GL_RENDERER && vendors_display && REAL(eglGetCurrentDisplay)() == vendors_display) return (GLubyte *)"Mali-400 MP";
    if (name == GL_VERSION && getenv("VERSION")) return (GLubyte *)getenv("VERSION");
    return name == GL_RENDERER && getenv("RENDERER") ? (GLubyte *)getenv("RENDERER") : REAL(glGetString)(name);
}

const GLubyte *glGetStringi(GLenum name, GLuint index);
static const GLubyte *my_glGetStringi(GLenum name, GLuint index) {
    const GLubyte *text = REAL(glGetStringi)(name, index);
    return getenv("NO_NPOT") && !strcmp((char *)text, "GL_OES_texture_npot") ? (GLubyte *)"" : text;
}

void glGetTexLevelParameteriv(GLenum target, GLint level, GLenum name, GLint *value);
static void my_glTexParameteri(GLenum target, GLenum name, GLint value) {
    const GLenum WIDTH = 0x1000, HEIGHT = 0x1001;
    if (getenv("NO_NPOT") && target == GL_TEXTURE_2D && (value == GL_REPEAT || value == GL_LINEAR_MIPMAP_LINEAR)) {
        GLint width, height;
        REAL(glGetTexLevelParameteriv)(target, 0, WIDTH, &width);
        REAL(glGetTexLevelParameteriv)(target, 0, HEIGHT, &height);
        if (width & (width - 1) || height & (height - 1)) abort();
    }
    REAL(glTexParameteri)(target, name, value);
}

static void my_glGetShaderPrecisionFormat(GLenum stage, GLenum kind, GLint *range, GLint *bits) {
    REAL(glGetShaderPrecisionFormat)(stage, kind, range, bits);
    if (getenv("NO_HIGHP") && stage == GL_FRAGMENT_SHADER && kind == GL_HIGH_FLOAT) range[0] = range[1] = *bits = 0;
}

static void my_glShaderSource(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths) {
    GLint stage;
    REAL(glGetShaderiv)(shader, GL_SHADER_TYPE, &stage);
    int fragment = stage == GL_FRAGMENT_SHADER;
    char *text = "";
    for (int piece = 0; piece < count; piece++)
        if (asprintf(&text, "%s%.*s", text, lengths ? lengths[piece] : -1, texts[piece]) < 0) abort();
    text = miscompiled(spoiled(text, fragment), fragment);
    char *rewrite = getenv("REWRITE"), *name, *found;
    if (getenv("DUMP") && asprintf(&name, "%s/%d-%d.%s", getenv("DUMP"), getpid(), shaders++, fragment ? "frag" : "vert") > 0) {
        FILE *file = fopen(name, "w");
        fputs(text, file);
        fclose(file);
    }
    if (fragment && rewrite) {
        char *old = strndup(rewrite, strcspn(rewrite, "|"));
        if ((found = strstr(text, old)) &&
            asprintf(&text, "%.*s%s%s", (int)(found - text), text, rewrite + strlen(old) + 1, found + strlen(old)) < 0)
            abort();
    }
    if (fragment && getenv("NO_HIGHP") && strstr(text, "highp")) text = "this GPU has no highp";
    fragment_source[shader % 4096] = fragment ? text : NULL;
    REAL(glShaderSource)(shader, 1, (const GLchar **)&text, NULL);
}

static void my_glAttachShader(GLuint program, GLuint shader) {
    if (fragment_source[shader % 4096]) program_source[program % 4096] = fragment_source[shader % 4096];
    REAL(glAttachShader)(program, shader);
}

static void my_glUseProgram(GLuint program) {
    current_source = program_source[program % 4096];
    REAL(glUseProgram)(program);
}

static void my_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    GLint framebuffer;
    REAL(glGetIntegerv)(GL_FRAMEBUFFER_BINDING, &framebuffer);
    screen_draws += !framebuffer;
    draws++;
    if (!framebuffer && number("SLOW")) usleep(1000 * number("SLOW"));
    if (hits("CRASH")) raise(SIGKILL);
    while (hits("HANG") || draws == number("HANG_AT")) sleep(1);
    if (!getenv("BLANK") && !hits("SKIP") && draws != number("LOSE_DRAW")) REAL(glDrawElements)(mode, count, type, indices);
}

static void my_glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    if (hits("CRASH")) raise(SIGKILL);
    while (hits("HANG")) sleep(1);
    if (!getenv("BLANK") && !hits("SKIP")) REAL(glDrawArrays)(mode, first, count);
}

static void my_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels) {
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
    if (width * height > 10000 && ++large_reads == number("FLIP_BIT")) ((char *)pixels)[4 * (width * 20 + width - 30) + 1] ^= 1;
}

static void my_glFlush(void) { flushes++; REAL(glFlush)(); }
static void my_glGenTextures(GLsizei count, GLuint *names) { objects++; REAL(glGenTextures)(count, names); }
static void my_glGenBuffers(GLsizei count, GLuint *names) { objects++; REAL(glGenBuffers)(count, names); }
static void my_glGenFramebuffers(GLsizei count, GLuint *names) { objects++; REAL(glGenFramebuffers)(count, names); }
static GLuint my_glCreateProgram(void) {
    static void *volatile lost;
    objects++;
    if (getenv("LEAK") && !strcmp(getenv("LEAK"), "memory")) lost = memset(malloc(1 << 20), 1, 1 << 20);
    if (getenv("LEAK") && !strcmp(getenv("LEAK"), "files")) lost = fopen("/dev/null", "r");
    (void)lost;
    return REAL(glCreateProgram)();
}
static GLint my_glGetUniformLocation(GLuint program, const GLchar *name) {
    lookups++;
    return REAL(glGetUniformLocation)(program, name);
}

__attribute__((destructor)) static void report(void) {
    if (getenv("COUNT"))
        fprintf(stderr, "{\"draws\": %d, \"screen_draws\": %d, \"flushes\": %d, \"objects\": %d, \"lookups\": %d, \"large_reads\": %d}\n",
                draws, screen_draws, flushes, objects, lookups, large_reads);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    if (getenv("EGL_1_4") && (!strncmp(name, "gl", 2) || strstr(name, "EXT") || strstr(name, "GetPlatform"))) return NULL;
    return getenv("BUG") && buggy(name) ? buggy(name) : plain(name);
}

static void *plain(const char *name) {
    if (broken(name)) return broken(name);
#define MINE(function) if (!strcmp(name, #function)) return (void *)my_##function;
    MINE(eglGetDisplay) MINE(eglInitialize) MINE(eglQueryString) MINE(eglMakeCurrent) MINE(eglChooseConfig) MINE(eglCreateContext)
    MINE(eglQueryDevicesEXT) MINE(glGetError) MINE(glGetIntegerv) MINE(glGetString) MINE(glGetShaderPrecisionFormat)
    MINE(glShaderSource) MINE(glAttachShader) MINE(glUseProgram) MINE(glDrawElements) MINE(glFlush)
    MINE(glGenTextures) MINE(glGenBuffers) MINE(glGenFramebuffers) MINE(glCreateProgram) MINE(glGetUniformLocation)
    MINE(glDrawArrays) MINE(glReadPixels) MINE(glGetStringi) MINE(glTexParameteri)
    return real(name);
}
