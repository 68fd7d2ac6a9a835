// Uses every rewrite at once. It draws nothing in particular.
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

struct Lamp { vec3 place; lowp float gains[2]; };
uniform Lamp lamps[2];
const int COUNT = max(7 % 4, 2);
const float SOFT = tanh(1.0);
mediump float phase = iTime * 2.0, unset;

float gain(Lamp, int);

void advance(out lowp vec3 place, inout mediump float steps) { place.x += steps++; }

float gain(Lamp lamp, int which) {
    if (which > 0) return lamp.gains[which % 2];
}

void mainImage(out vec4 colour, vec2 pixel) {
    mediump float sums[COUNT], steps;
    mediump mat3 turn = inverse(transpose(mat3(phase)));
    Lamp lamp;
    int i;
    for (float j, k; j++ < 3.0;) sums[i++] += j;
    i %= 2;
    while (bool more = i < 3) i++;
    do { steps--; } while (steps > -2.0);
    advance(lamp.place, steps);
    colour = texture(iChannel0, pixel / iResolution.xy) + texelFetch(iChannel1, ivec2(pixel), 0);
    colour.xyz *= turn * lamp.place * turn + round(lamp.place) + vec3(abs(ivec3(i)));
    colour += gain(lamps[1], i) * determinant(mat4(SOFT)) + LARGER(LARGER(1, steps), unset);
}
