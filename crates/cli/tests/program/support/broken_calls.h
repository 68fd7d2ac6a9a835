// The part of faulty_egl.c that breaks one call, or one word of the checks' shaders.
//
//   BREAK="glDepthMask"             the call does nothing
//   BREAK="glDepthFunc 0 515 513"   its argument 0 becomes 513 wherever it is 515
//   BREAK="glScissor 2 + 1"         1 is added to its argument 2
//   BREAK="glScissor 2 = 8"         its argument 2 is always 8
//   SPOIL="OLD|NEW"                 each OLD becomes NEW in the shaders of the checks
//   SPOIL_STAGE=vertex or fragment  only in that stage

static int is_ignored(const char *call) { return getenv("BREAK") && !strcmp(getenv("BREAK"), call); }

static double argument(const char *call, int index, double value) {
    char name[64], from[32];
    int wanted;
    double to;
    if (!getenv("BREAK") || sscanf(getenv("BREAK"), "%63s %d %31s %lf", name, &wanted, from, &to) != 4) return value;
    if (strcmp(name, call) || wanted != index) return value;
    if (!strcmp(from, "+")) return value + to;
    return !strcmp(from, "=") || atof(from) == value ? to : value;
}

static char *spoiled(char *text, int is_fragment) {
    const char *spoil = getenv("SPOIL"), *stage = getenv("SPOIL_STAGE");
    if (!spoil || !strstr(text, "varying vec4 shade;") || (stage && strcmp(stage, is_fragment ? "fragment" : "vertex"))) return text;
    const char *new = strrchr(spoil, '|') + 1;
    char *old = strndup(spoil, new - spoil - 1), *found;
    for (size_t at = 0; (found = strstr(text + at, old));) {
        at = found - text + strlen(new);
        if (asprintf(&text, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old)) < 0) abort();
    }
    return text;
}

// Each call with its parameters and its arguments. N(i) is the i-th argument, a number.
#define N(index) argument(name, index, a##index)
#define I GLint
#define U GLuint
#define F GLfloat
#define B GLboolean
#define DATA const void *data
#define ONE(X, call, T) X(call, (T a0), (N(0)))
#define TWO(X, call, T) X(call, (T a0, T a1), (N(0), N(1)))
#define THREE(X, call, T) X(call, (T a0, T a1, T a2), (N(0), N(1), N(2)))
#define FOUR(X, call, T) X(call, (T a0, T a1, T a2, T a3), (N(0), N(1), N(2), N(3)))
#define VECTOR(X, call, T) X(call, (I a0, I a1, const T *data), (N(0), N(1), data))
#define MATRIX(X, call) X(call, (I a0, I a1, B a2, const F *data), (N(0), N(1), N(2), data))
#define EIGHT I a0, I a1, I a2, I a3, I a4, I a5, I a6, I a7
#define ALL_EIGHT N(0), N(1), N(2), N(3), N(4), N(5), N(6), N(7)
#define BREAKABLE(X) \
    ONE(X, glActiveTexture, U) FOUR(X, glBlendColor, F) ONE(X, glBlendEquation, U) TWO(X, glBlendEquationSeparate, U) \
    TWO(X, glBlendFunc, U) FOUR(X, glBlendFuncSeparate, U) FOUR(X, glClearColor, F) ONE(X, glClearDepthf, F) \
    ONE(X, glClearStencil, I) FOUR(X, glColorMask, B) ONE(X, glCullFace, U) ONE(X, glDepthFunc, U) ONE(X, glDepthMask, B) \
    TWO(X, glDepthRangef, F) ONE(X, glDisable, U) ONE(X, glDisableVertexAttribArray, U) THREE(X, glDrawArrays, I) \
    ONE(X, glEnable, U) ONE(X, glFrontFace, U) ONE(X, glGenerateMipmap, U) ONE(X, glLineWidth, F) TWO(X, glPixelStorei, I) \
    TWO(X, glPolygonOffset, F) FOUR(X, glScissor, I) THREE(X, glStencilFunc, U) ONE(X, glStencilMask, U) \
    TWO(X, glStencilMaskSeparate, U) THREE(X, glStencilOp, U) FOUR(X, glStencilOpSeparate, U) FOUR(X, glViewport, I) \
    X(glStencilFuncSeparate, (U a0, U a1, I a2, U a3), (N(0), N(1), N(2), N(3))) \
    FOUR(X, glRenderbufferStorage, I) THREE(X, glUniform2i, I) VECTOR(X, glUniform3fv, F) VECTOR(X, glUniform4iv, I) \
    MATRIX(X, glUniformMatrix2fv) MATRIX(X, glUniformMatrix3fv) MATRIX(X, glUniformMatrix4fv) \
    X(glTexParameterf, (U a0, U a1, F a2), (N(0), N(1), N(2))) \
    X(glVertexAttrib3f, (U a0, F a1, F a2, F a3), (N(0), N(1), N(2), N(3))) \
    X(glVertexAttribPointer, (U a0, I a1, U a2, B a3, I a4, DATA), (N(0), N(1), N(2), N(3), N(4), data)) \
    X(glBufferSubData, (U a0, GLintptr a1, GLsizeiptr a2, DATA), (N(0), N(1), N(2), data)) \
    X(glReadPixels, (I a0, I a1, I a2, I a3, U a4, U a5, void *data), (N(0), N(1), N(2), N(3), N(4), N(5), data)) \
    X(glCopyTexImage2D, (EIGHT), (ALL_EIGHT)) X(glCopyTexSubImage2D, (EIGHT), (ALL_EIGHT)) \
    X(glTexImage2D, (EIGHT, DATA), (ALL_EIGHT, data)) X(glTexSubImage2D, (EIGHT, DATA), (ALL_EIGHT, data)) \
    X(glCompressedTexSubImage2D, (EIGHT, DATA), (ALL_EIGHT, data))

#define DEFINE_BROKEN(call, parameters, arguments) \
    static void broken_##call parameters { \
        static const char name[] = #call; \
        static typeof(&call) function; \
        if (!function) function = REAL(call); \
        if (!is_ignored(name)) function arguments; \
    }
BREAKABLE(DEFINE_BROKEN)

// faulty_egl.c has uses of its own for these two.
static void broken_glTexParameteri(U a0, U a1, I a2) {
    const char *name = "glTexParameteri";
    REAL(glTexParameteri)(N(0), N(1), N(2));
}

static void broken_glDrawElements(U a0, I a1, U a2, DATA) {
    const char *name = "glDrawElements";
    REAL(glDrawElements)(N(0), N(1), N(2), data);
}

static void *broken(const char *name) {
    const char *fault = getenv("BREAK");
    if (!fault || strcspn(fault, " ") != strlen(name) || strncmp(fault, name, strlen(name))) return NULL;
#define LOOK_UP(call, ...) if (!strcmp(name, #call)) return (void *)broken_##call;
    BREAKABLE(LOOK_UP) LOOK_UP(glTexParameteri) LOOK_UP(glDrawElements)
    return NULL;
}
