// The 2x2 minors of a mat4 `m`, gathered into cross products of its columns' tops.

vec3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
vec3 ab = cross(a, b), cd = cross(c, d);
vec3 ab_w = a * m[1].w - b * m[0].w, cd_w = c * m[3].w - d * m[2].w;
float volume = dot(ab, cd_w) + dot(cd, ab_w);
