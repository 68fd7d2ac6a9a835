// The signed volume that the columns span.

float determinant(T m) {
#if SIZE == 2
    return m[0].x * m[1].y - m[1].x * m[0].y;
#elif SIZE == 3
    return dot(m[0], cross(m[1], m[2]));
#else
#include "builtins/minors.glsl"
    return volume;
#endif
}
