// What the language and its extensions declare for a fragment shader.

#include "builtins/shared.glsl"

varying mediump vec4 gl_FragCoord;
varying mediump vec2 gl_PointCoord;
varying bool gl_FrontFacing;
varying mediump vec4 gl_LastFragData[1];

mediump vec4 gl_FragColor;
mediump vec4 gl_FragData[1];
highp float gl_FragDepthEXT;
