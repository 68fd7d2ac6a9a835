static void fail(int status, const char *what) {
    fprintf(stderr, "%s\n", what);
    exit(status);
}

/* On EGL 1.4, eglGetProcAddress knows only extensions. */
static void *load(const char *name) {
    void *found = (void *)eglGetProcAddress(name);
    if (!found) found = dlsym(dlopen(name[0] == 'e' ? "libEGL.so.1" : "libGLESv2.so.2", RTLD_NOW), name);
    if (!found) fail(2, name);
    return found;
}

static EGLDisplay display;
static int wrong;

void expect_error(GLenum expected, int line) {
    GLenum raised = glGetError();
    if (raised == expected) return;
    printf("by line %d: glGetError gives 0x%04x, not 0x%04x\n", line, raised, expected);
    exit(1);
}

void expect_complete(void) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_UNSUPPORTED) fail(2, "this driver need not draw to such a framebuffer");
    if (status != GL_FRAMEBUFFER_COMPLETE) fail(1, "a complete framebuffer is called incomplete");
}

/* In three pieces, the first two run on past their lengths. */
void attach(GLuint program, GLenum stage, const char *source, int pieces) {
    GLuint shader = glCreateShader(stage);
    GLint third = strlen(source) / 3, lengths[] = {third, third, -1}, done;
    const char *starts[] = {source, source + third, source + 2 * third};
    char log[4096] = "";
    glShaderSource(shader, pieces, starts, pieces == 3 ? lengths : NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &done);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!done) fail(1, log);
    glAttachShader(program, shader);
}

void detach_shaders(GLuint program) {
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, 2, &count, shaders);
    while (count--) {
        glDetachShader(program, shaders[count]);
        glDeleteShader(shaders[count]);
    }
}

void link_program(GLuint program) {
    GLint done;
    char log[4096] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &done);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!done) fail(1, log);
}

/* Fills `length` bytes from `at` with what stands `distance` before each. */
void repeat(unsigned char *at, size_t distance, size_t length) {
    for (; length--; at++) *at = at[-(ptrdiff_t)distance];
}

void expect_pixels(int x, int y, int width, int height, int alignment, const struct run *run) {
    size_t row = (4 * width + alignment - 1) / alignment * alignment;
    unsigned char *pixels = calloc(row * height + 65536, 1);
    glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (; run->length; run++)
        for (int column = run->x; column < run->x + run->length; column++) {
            const unsigned char *p = pixels + row * run->y + 4 * column, *a = run->least, *b = run->most;
            int right = 1;
            for (int channel = 0; channel < 4; channel++) right &= a[channel] <= p[channel] && p[channel] <= b[channel];
            if (!right && wrong++ < 5)
                printf("at (%d, %d): expected %d-%d %d-%d %d-%d %d-%d, drew %d %d %d %d\n", x + column, y + run->y,
                       a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3], p[0], p[1], p[2], p[3]);
        }
    free(pixels);
}

static const EGLint SIZES[] = {EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE, EGL_DEPTH_SIZE, EGL_STENCIL_SIZE, EGL_SAMPLES};
static const EGLint ES_2[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};

/* With exactly the colour bits and the samples of `sizes`, and at least their depth and stencil. */
struct context create_context(const EGLint sizes[7], EGLint width, EGLint height, EGLContext shared) {
    EGLint wanted[19] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, [18] = EGL_NONE};
    EGLint sides[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE}, count = 0;
    EGLConfig configs[256];
    struct context made = {0}, found;
    for (int at = 0; at < 7; at++) wanted[4 + 2 * at] = SIZES[at], wanted[5 + 2 * at] = sizes[at];
    eglChooseConfig(display, wanted, configs, 256, &count);
    for (int index = 0; index < count; index++) {
        for (int at = 0; at < 7; at++) {
            eglGetConfigAttrib(display, configs[index], SIZES[at], &found.sizes[at]);
            if (found.sizes[at] < sizes[at]) fail(1, "eglChooseConfig gave less than it was asked for");
        }
        if (made.context || memcmp(found.sizes, sizes, 4 * sizeof(EGLint)) || found.sizes[6] != sizes[6]) continue;
        made = found;
        made.context = eglCreateContext(display, configs[index], shared, ES_2);
        made.surface = eglCreatePbufferSurface(display, configs[index], sides);
        if (!made.context || !made.surface) fail(1, "a context or its pbuffer was refused");
    }
    if (!made.context) fail(2, "this driver has no such configuration");
    return made;
}

void make_current(struct context it) {
    const GLenum names[] = {GL_RED_BITS, GL_GREEN_BITS, GL_BLUE_BITS, GL_ALPHA_BITS, GL_DEPTH_BITS, GL_STENCIL_BITS, GL_SAMPLES};
    GLint size, framebuffer;
    if (!eglMakeCurrent(display, it.surface, it.surface, it.context)) fail(1, "eglMakeCurrent failed");
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    for (int at = 0; at < 7 && !framebuffer; at++) {
        glGetIntegerv(names[at], &size);
        if (size != it.sizes[at]) fail(1, "GL and EGL differ on what the surface has");
    }
}

void destroy_context(struct context it) {
    if (!eglDestroySurface(display, it.surface) || !eglDestroyContext(display, it.context)) fail(1, "a context could not be destroyed");
}

void swap_buffers(void) {
    if (!eglSwapBuffers(display, eglGetCurrentSurface(EGL_DRAW))) fail(1, "eglSwapBuffers failed");
}

/* With no surface where the driver allows that, and else with a pbuffer. */
static int open_display(EGLDisplay tried) {
    const EGLint pixel[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    if (!eglInitialize(display = tried, NULL, NULL)) return 0;
    eglBindAPI(EGL_OPENGL_ES_API);
    for (EGLint surfaces = 0; surfaces <= EGL_PBUFFER_BIT; surfaces++) {
        EGLint wanted[] = {EGL_SURFACE_TYPE, surfaces, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE}, count = 0;
        EGLConfig config;
        if (!eglChooseConfig(display, wanted, &config, 1, &count) || !count) continue;
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, ES_2);
        EGLSurface surface = surfaces ? eglCreatePbufferSurface(display, config, pixel) : EGL_NO_SURFACE;
        if (context && eglMakeCurrent(display, surface, surface, context)) return 1;
    }
    return 0;
}

/* The device that the failure was seen on, or else the first that opens. */
static void open_gpu(void) {
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (query && get) query(16, devices, &count);
    for (int any = 0; any < 2; any++)
        for (int at = 0; at < count; at++)
            if (open_display(get(EGL_PLATFORM_DEVICE_EXT, devices[at], NULL)) &&
                (any || !strcmp((const char *)glGetString(GL_RENDERER), RENDERER)))
                return;
    if (!open_display(eglGetDisplay(EGL_DEFAULT_DISPLAY))) fail(2, "no context for OpenGL ES 2.0 could be made");
}

int main(void) {
    open_gpu();
    printf("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    glDisable(GL_DITHER);
    fill_data();
    draw();
    expect_error(GL_NO_ERROR, __LINE__);
    printf(wrong ? "FAIL: %d pixels are wrong\n" : "PASS\n", wrong);
    return wrong > 0;
}
