#version 100
// Counts mantissa bits: how often a step can be halved before adding it to 1 changes nothing.
// Each seed is (1, 1, 0.5). They are uniforms, so that the compiler cannot do the sums itself.

precision mediump float;
uniform lowp vec3 lowSeed;
uniform mediump vec3 mediumSeed;
uniform highp vec3 highSeed;

// In fixed point, half of the last step may round back up to it.
#define COUNTS(stride, seed) (stride * seed.z < stride && seed.x + stride * seed.z > seed.y)
#define TRY(stride, seed, bits) bits += COUNTS(stride, seed) ? 1.0 : 0.0; stride *= seed.z;

void main() {
    lowp float lowStride = lowSeed.x;
    mediump float mediumStride = mediumSeed.x;
    highp float highStride = highSeed.x;
    vec3 bits = vec3(0.0);
    // More turns than any compiler unrolls: the smallest GPUs hold only 256 instructions.
    for (int turn = 0; turn < 60; turn++) {
        TRY(lowStride, lowSeed, bits.r)
        TRY(mediumStride, mediumSeed, bits.g)
        TRY(highStride, highSeed, bits.b)
    }
    // Alpha is a signature, which tells a drawn pixel from an untouched one.
    gl_FragColor = vec4(bits, 165.0) / 255.0;
}
