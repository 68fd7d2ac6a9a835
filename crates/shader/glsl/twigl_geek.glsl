// twigl's short names, for a shader that leaves their declarations to the host.

precision highp float;
precision highp int;

uniform vec2 r, m;
uniform float t, f, s;
uniform sampler2D b, b0, b1;
layout(location = 0) out vec4 o, o0;
layout(location = 1) out vec4 o1;

const float PI = 3.141592653589793, PI2 = 2.0 * PI, F4 = 0.30901699437494745;
