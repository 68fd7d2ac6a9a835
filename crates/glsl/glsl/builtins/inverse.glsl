// The adjugate over the determinant.

T inverse(T m) {
#if SIZE == 2
    return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / (m[0].x * m[1].y - m[1].x * m[0].y);
#elif SIZE == 3
    vec3 p = cross(m[1], m[2]), q = cross(m[2], m[0]), r = cross(m[0], m[1]);
    return mat3(p.x, q.x, r.x, p.y, q.y, r.y, p.z, q.z, r.z) / dot(m[0], p);
#else
#include "builtins/minors.glsl"
    vec4 p = vec4(cross(b, cd_w) + cd * m[1].w, -dot(b, cd));
    vec4 q = vec4(cross(cd_w, a) - cd * m[0].w, dot(a, cd));
    vec4 r = vec4(cross(d, ab_w) + ab * m[3].w, -dot(d, ab));
    vec4 s = vec4(cross(ab_w, c) - ab * m[2].w, dot(c, ab));
    return mat4(p.x, q.x, r.x, s.x, p.y, q.y, r.y, s.y,
                p.z, q.z, r.z, s.z, p.w, q.w, r.w, s.w) / volume;
#endif
}
