// The part of faulty_egl.c that plays the bugs of real drivers. Such a bug leaves a feature whole,
// and shows only at a size, at a count, with two states together, in an order of calls, or on a
// shape of code. BUG names some, with commas between. device/bugs.txt says what each does.

static void *plain(const char *name);
// The function that the program would have got without this file.
#define NEXT(name) ({ static typeof(&name) found; if (!found) found = plain(#name); found; })
#define BUG(name) ({ static int is = -1; if (is < 0) is = has_bug(name); is; })

static int has_bug(const char *name) {
    char *names;
    for (char *rest = names = strdup(getenv("BUG")), *one; (one = strsep(&rest, ","));)
        if (!strcmp(one, name)) return free(names), 1;
    return free(names), 0;
}

static GLint state(GLenum name) {
    GLint values[4];
    NEXT(glGetIntegerv)(name, values);
    return values[0];
}
static int is_on(GLenum name) { return NEXT(glIsEnabled)(name); }
static void set(GLenum name, int on) { (on ? NEXT(glEnable) : NEXT(glDisable))(name); }

static int is_masked(void) {
    GLboolean mask[4];
    NEXT(glGetBooleanv)(GL_COLOR_WRITEMASK, mask);
    return !(mask[0] && mask[1] && mask[2] && mask[3]);
}

// Since the last flush or read, and since the last clear.
static int pending_draws, draws_since_clear;
static char was_drawn_to[4096];
// Whether the last thing done to the bound framebuffer was a draw.
static int has_just_drawn;

static void mark_target(void) {
    GLint kind = 0, name = 0;
    if (!state(GL_FRAMEBUFFER_BINDING)) return;
    NEXT(glGetFramebufferAttachmentParameteriv)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_TEXTURE) return;
    NEXT(glGetFramebufferAttachmentParameteriv)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    was_drawn_to[name % 4096] = 1;
}

// The state that this draw goes without, if any.
static GLenum lost_state(GLenum mode, int is_indexed) {
    int is_line = mode == GL_LINES || mode == GL_LINE_STRIP || mode == GL_LINE_LOOP;
    if (BUG("no-blend-with-stencil") && is_on(GL_STENCIL_TEST) && !is_on(GL_DEPTH_TEST)) return GL_BLEND;
    if (BUG("no-depth-on-lines") && is_line) return GL_DEPTH_TEST;
    if (BUG("no-stencil-on-points") && mode == GL_POINTS) return GL_STENCIL_TEST;
    if (BUG("no-cull-on-indexed-fans") && mode == GL_TRIANGLE_FAN && is_indexed) return GL_CULL_FACE;
    if (BUG("no-scissor-with-offset") && is_on(GL_POLYGON_OFFSET_FILL)) return GL_SCISSOR_TEST;
    if (BUG("no-masked-subtraction") && is_masked() && state(GL_BLEND_EQUATION_RGB) == GL_FUNC_REVERSE_SUBTRACT) return GL_BLEND;
    if (BUG("no-blend-in-565") && state(GL_GREEN_BITS) == 6 && is_on(GL_DEPTH_TEST)) return GL_BLEND;
    if (BUG("no-stencil-with-discard") && current_source && strstr(current_source, "discard") && is_on(GL_BLEND)) return GL_STENCIL_TEST;
    if (BUG("depth-lost-after-many-draws") && pending_draws > 7920) return GL_DEPTH_TEST;
    if (BUG("no-depth-in-the-window") && !state(GL_FRAMEBUFFER_BINDING)) return GL_DEPTH_TEST;
    if (BUG("no-alpha-to-coverage")) return GL_SAMPLE_ALPHA_TO_COVERAGE;
    return 0;
}

static void draw(GLenum mode, GLint first, GLsizei count, GLenum type, const void *indices) {
    GLenum lost = lost_state(mode, type != 0);
    int was_on = lost && is_on(lost);
    if (BUG("upload-after-draw")) mark_target();
    if (BUG("long-fans") && (mode == GL_TRIANGLE_FAN || mode == GL_LINE_LOOP) && count > 65535) count = 65535;
    if (BUG("first-wraps")) first &= 0xffff;
    if (BUG("index-offset-wraps") && state(GL_ELEMENT_ARRAY_BUFFER_BINDING)) indices = (void *)((size_t)indices & 0xfffff);
    if (BUG("zero-draws-all") && !count) count = 6;
    if (was_on) set(lost, 0);
    if (BUG("strips-are-cut") && mode == GL_TRIANGLE_STRIP && !type && count > 16384) {
        NEXT(glDrawArrays)(mode, first, 16384);
        first += 16384, count -= 16384;
    }
    if (!(BUG("draws-are-dropped") && pending_draws >= 4096)) type ? NEXT(glDrawElements)(mode, count, type, indices) : NEXT(glDrawArrays)(mode, first, count);
    if (was_on) set(lost, 1);
    has_just_drawn = 1;
    pending_draws++, draws_since_clear++;
}
static void bug_glDrawArrays(GLenum mode, GLint first, GLsizei count) { draw(mode, first, count, 0, NULL); }

void *glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access);
GLboolean glUnmapBuffer(GLenum target);
static void bug_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    if (BUG("short-indices") && type == GL_UNSIGNED_INT) {
        GLuint *all = NEXT(glMapBufferRange)(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)indices, 4 * count, 3);
        for (int at = 0; at < count; at++) all[at] &= 0xffff;
        NEXT(glUnmapBuffer)(GL_ELEMENT_ARRAY_BUFFER);
    }
    draw(mode, 0, count, type, indices);
}

static void bug_glClear(GLbitfield buffers) {
    int spares_scissor = BUG("clear-of-all-ignores-scissor") && (buffers & GL_DEPTH_BUFFER_BIT) && (buffers & GL_STENCIL_BUFFER_BIT) && is_on(GL_SCISSOR_TEST);
    if (BUG("clear-after-clear-is-dropped") && !draws_since_clear && buffers == GL_DEPTH_BUFFER_BIT && is_on(GL_BLEND)) return;
    if (spares_scissor) set(GL_SCISSOR_TEST, 0);
    NEXT(glClear)(buffers);
    if (spares_scissor) set(GL_SCISSOR_TEST, 1);
    draws_since_clear = 0;
}

static void bug_glFlush(void) {
    if (BUG("flush-loses-blend-colour")) NEXT(glBlendColor)(0, 0, 0, 0);
    pending_draws = has_just_drawn = 0;
    NEXT(glFlush)();
}

static void bug_glBindFramebuffer(GLenum target, GLuint name) {
    if (BUG("framebuffer-loses-scissor")) set(GL_SCISSOR_TEST, 0);
    if (BUG("framebuffer-loses-colour-mask")) NEXT(glColorMask)(1, 1, 1, 1);
    has_just_drawn = 0;
    NEXT(glBindFramebuffer)(target, name);
}

static void bug_glDeleteFramebuffers(GLsizei count, const GLuint *names) {
    if (BUG("deleting-drops-draws") && has_just_drawn && state(GL_FRAMEBUFFER_BINDING) == names[0]) NEXT(glClear)(GL_COLOR_BUFFER_BIT);
    has_just_drawn = 0;
    NEXT(glDeleteFramebuffers)(count, names);
}

static void bug_glUseProgram(GLuint program) {
    if (BUG("program-loses-depth-range")) NEXT(glDepthRangef)(0, 1);
    has_just_drawn = 0;
    NEXT(glUseProgram)(program);
}

static void bug_glScissor(GLint x, GLint y, GLsizei width, GLsizei height) {
    if (BUG("scissor-has-ten-bits")) x %= 1024, y %= 1024;
    if (BUG("window-scissor-is-upside-down") && !state(GL_FRAMEBUFFER_BINDING)) y = 36 - y - height;
    NEXT(glScissor)(x, y, width, height);
}

static void bug_glViewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    if (BUG("empty-viewport-is-ignored") && !(width && height)) return;
    NEXT(glViewport)(x, y, BUG("viewport-stops-at-4096") && width > 4096 ? 4096 : width, height);
}

static void bug_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels) {
    pending_draws = has_just_drawn = 0;
    NEXT(glReadPixels)(x, y, width, height, format, type, pixels);
    for (int row = 0; BUG("last-tile-is-lost") && width > 64 && width % 64 && row < height; row++)
        memset((char *)pixels + 4 * (row * width + width / 64 * 64), 0, 4 * (width % 64));
}

static void bug_glTexImage2D(GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type, const void *texels) {
    GLint alignment = state(GL_UNPACK_ALIGNMENT);
    if (target == GL_TEXTURE_2D) was_drawn_to[state(GL_TEXTURE_BINDING_2D) % 4096] = 0;
    if (BUG("deep-levels-are-blank") && level > 8) texels = NULL;
    if (BUG("large-4444-is-5551") && type == GL_UNSIGNED_SHORT_4_4_4_4 && width * height > 65536) type = GL_UNSIGNED_SHORT_5_5_5_1;
    if (BUG("wide-rows-are-not-padded") && format == GL_LUMINANCE_ALPHA && width > 512) NEXT(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    NEXT(glTexImage2D)(target, level, inner, width, height, border, format, type, texels);
    NEXT(glPixelStorei)(GL_UNPACK_ALIGNMENT, alignment);
}

static void bug_glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, const void *texels) {
    if (BUG("upload-after-draw") && target == GL_TEXTURE_2D && was_drawn_to[state(GL_TEXTURE_BINDING_2D) % 4096]) return;
    NEXT(glTexSubImage2D)(target, level, BUG("upload-offset-has-eight-bits") ? x % 256 : x, y, width, height, format, type, texels);
}

static void bug_glCopyTexSubImage2D(GLenum target, GLint level, GLint left, GLint bottom, GLint x, GLint y, GLsizei width, GLsizei height) {
    if (BUG("copies-are-blended-away") && is_on(GL_BLEND)) return;
    NEXT(glCopyTexSubImage2D)(target, level, left, bottom, x, y, width, height);
}

static void bug_glVertexAttribPointer(GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride, const void *at) {
    if (BUG("attribute-offset-wraps") && state(GL_ARRAY_BUFFER_BINDING)) at = (void *)((size_t)at & 0xffffff);
    NEXT(glVertexAttribPointer)(index, size, type, normalized, stride, at);
}

static void bug_glUniform4fv(GLint at, GLsizei count, const GLfloat *values) {
    NEXT(glUniform4fv)(at, BUG("uniform-arrays-stop-at-256") && count > 256 ? 256 : count, values);
}

static void bug_glActiveTexture(GLenum unit) {
    NEXT(glActiveTexture)(BUG("last-unit-is-missing") && unit + 1 == GL_TEXTURE0 + state(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) ? unit - 1 : unit);
}

static void bug_glStencilMask(GLuint mask) { NEXT(glStencilMask)(BUG("stencil-write-mask") && mask == 0x3c ? 0xff : mask); }
static void bug_glSampleCoverage(GLfloat value, GLboolean inverts) { NEXT(glSampleCoverage)(value, inverts && !BUG("coverage-is-not-inverted")); }

static EGLContext bug_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint *wanted) {
    return NEXT(eglCreateContext)(display, config, BUG("contexts-do-not-share") ? EGL_NO_CONTEXT : share, wanted);
}

static EGLBoolean bug_eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint name, EGLint *value) {
    EGLBoolean done = NEXT(eglGetConfigAttrib)(display, config, name, value);
    if (BUG("configs-claim-more-depth") && name == EGL_DEPTH_SIZE && *value == 16) *value = 24;
    return done;
}

// Replaces each `old` for which `is_there` holds of its place in the text.
static char *replaced(char *text, const char *old, const char *new, int is_there(const char *text, const char *place)) {
    char *found;
    for (size_t at = 0; (found = strstr(text + at, old));) {
        at = found - text + strlen(old);
        if (is_there && !is_there(text, found)) continue;
        at = found - text + strlen(new);
        if (asprintf(&text, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old)) < 0) abort();
    }
    return text;
}

// How many of the blocks around `place` open on a statement that holds `word`.
static int depth_in(const char *text, const char *place, const char *word) {
    int count = 0, closed = 0;
    for (const char *at = place; at > text; at--) {
        closed += *at == '}';
        if (*at != '{' || closed-- > 0) continue;
        const char *start = at - 1;
        while (start > text && !strchr("{}\n", *start)) start--;
        count += memmem(start, at - start, word, strlen(word)) != NULL;
        closed = 0;
    }
    return count;
}
static int in_a_function(const char *text, const char *place) { return !depth_in(text, place, "main("); }
static int in_a_loop(const char *text, const char *place) { return depth_in(text, place, "for (") > 0; }
static int in_two_loops(const char *text, const char *place) { return depth_in(text, place, "for (") > 1; }
static int in_a_loop_in_a_function(const char *text, const char *place) { return in_a_loop(text, place) && in_a_function(text, place); }
static int in_an_else_in_a_loop(const char *text, const char *place) { return in_a_loop(text, place) && depth_in(text, place, "else"); }
static int in_a_struct(const char *text, const char *place) { return depth_in(text, place, "struct "); }
static int among_many_values(const char *text, const char *place) {
    int count = 0;
    for (; (text = strstr(text, "vec4 ")) && text < place; text++) count++;
    return count > 24 && !strncmp(place, "- 8.0);", 7);
}

static char *miscompiled(char *text, int is_fragment) {
    if (!getenv("BUG")) return text;
    // lima claims highp, and a draw shows half floats.
    if (BUG("half-highp") && is_fragment) {
        text = replaced(text, "gl_FragColor = vec4(bits, ", "gl_FragColor = vec4(min(bits, 10.0), ", NULL);
        text = replaced(text, "((a + b) - c)", "(a + b * 0.0 - c)", NULL);
    }
    if (!strstr(text, "varying vec4 shade;")) return text;
    if (BUG("point-coord-upside-down")) text = replaced(text, "gl_PointCoord", "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)", NULL);
    if (BUG("point-coord-is-zero")) text = replaced(text, "gl_PointCoord", "vec2(0.0)", NULL);
    if (BUG("front-facing-in-a-function")) text = replaced(text, "gl_FrontFacing", "true", in_a_function);
    if (BUG("inner-continue-breaks")) text = replaced(text, "continue;", "break;", in_two_loops);
    if (BUG("break-in-an-else-is-lost")) text = replaced(text, "break;", ";", in_an_else_in_a_loop);
    if (BUG("void-return-in-a-loop-breaks")) text = replaced(text, "return;", "break;", in_a_loop_in_a_function);
    if (BUG("discard-in-a-loop-is-lost")) text = replaced(text, "discard;", ";", in_a_loop);
    if (BUG("min-in-a-loop-is-max")) text = replaced(text, "min(", "max(", in_a_loop);
    if (BUG("exp2-in-a-function-is-exp")) text = replaced(text, "exp2(", "exp(", in_a_function);
    if (BUG("struct-arrays-ignore-the-counter")) text = replaced(text, "pairs[i", "pairs[0 * i", NULL);
    if (BUG("struct-members-are-mediump")) text = replaced(text, "highp ", "mediump ", in_a_struct);
    if (BUG("spilled-values-change")) text = replaced(text, "- 8.0);", "- 7.0);", among_many_values);
    if (BUG("vertex-loops-start-late") && !is_fragment) text = replaced(text, " = 0; i", " = 1; i", in_a_loop);
    return text;
}

static void *buggy(const char *name) {
#define BUGGY(function) if (!strcmp(name, #function)) return (void *)bug_##function;
    BUGGY(glDrawArrays) BUGGY(glDrawElements) BUGGY(glClear) BUGGY(glFlush) BUGGY(glBindFramebuffer) BUGGY(glDeleteFramebuffers)
    BUGGY(glUseProgram) BUGGY(glScissor) BUGGY(glViewport) BUGGY(glReadPixels) BUGGY(glTexImage2D) BUGGY(glTexSubImage2D)
    BUGGY(glCopyTexSubImage2D) BUGGY(glVertexAttribPointer) BUGGY(glUniform4fv) BUGGY(glActiveTexture) BUGGY(glStencilMask)
    BUGGY(glSampleCoverage) BUGGY(eglCreateContext) BUGGY(eglGetConfigAttrib)
    return NULL;
}
