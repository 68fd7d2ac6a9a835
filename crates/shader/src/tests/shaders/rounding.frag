// White where storing a value at PRECISION gives the expected one. A texel holds an fp32's bytes.
precision highp float;

uniform highp sampler2D values, expected;
varying vec2 vTexCoord;

// Doubles and halves, since exp2 need not be exact.
float decode(highp sampler2D numbers) {
    vec4 bytes = floor(texture2D(numbers, vTexCoord) * 255.0 + 0.5);
    float exponent = mod(bytes.x, 128.0) * 2.0 + floor(bytes.y / 128.0) - 127.0;
    float size = 1.0 + (mod(bytes.y, 128.0) * 65536.0 + bytes.z * 256.0 + bytes.w) / 8388608.0;
    for (float i = 0.0; i < 128.0; i++) size *= exponent > i ? 2.0 : -exponent > i ? 0.5 : 1.0;
    return exponent == -127.0 ? 0.0 : bytes.x < 128.0 ? size : -size;
}

void main() {
    PRECISION float stored = decode(values);
    gl_FragColor = vec4(stored == decode(expected));
}
