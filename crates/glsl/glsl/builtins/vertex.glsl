// What the language declares for a vertex shader.

#include "builtins/shared.glsl"

highp vec4 gl_Position;
mediump float gl_PointSize;
