// Two floats in the halves of a uint, the first in the low half.

uint join(ivec2 halves) { return uint((halves.x & 0xffff) + halves.y * 65536); }

ivec2 split(uint bits) { return ivec2(bits & 0xffffu, bits >> 16); }

uint packUnorm2x16(vec2 v) { return join(ivec2(roundEven(clamp(v, 0.0, 1.0) * 65535.0))); }

uint packSnorm2x16(vec2 v) { return join(ivec2(roundEven(clamp(v, -1.0, 1.0) * 32767.0))); }

vec2 unpackUnorm2x16(uint bits) { return vec2(split(bits)) / 65535.0; }

vec2 unpackSnorm2x16(uint bits) {
    vec2 halves = vec2(split(bits));
    return max((halves - step(32768.0, halves) * 65536.0) / 32767.0, -1.0);
}

// A half's exponent is 112 less than a float's, and it has 13 fewer bits of fraction.
int to_half(float x) {
    int bits = floatBitsToInt(abs(x)) - (112 << 23);
    int normal = (bits + 0xfff + (bits >> 13 & 1)) >> 13;
    int magnitude = abs(x) < 1.0 / 16384.0 ? int(roundEven(abs(x) * 16777216.0)) : min(normal, 0x7c00);
    return isnan(x) ? 0x7e00 : x < 0.0 || 1.0 / x < 0.0 ? magnitude + 0x8000 : magnitude;
}

float from_half(int bits) {
    int magnitude = bits & 0x7fff;
    float normal = intBitsToFloat((magnitude << 13) + (magnitude < 0x7c00 ? 112 << 23 : 224 << 23));
    float x = magnitude < 0x400 ? float(magnitude) / 16777216.0 : normal;
    return bits < 0x8000 ? x : -x;
}

uint packHalf2x16(vec2 v) { return join(ivec2(to_half(v.x), to_half(v.y))); }

vec2 unpackHalf2x16(uint bits) {
    ivec2 halves = split(bits);
    return vec2(from_half(halves.x), from_half(halves.y));
}
