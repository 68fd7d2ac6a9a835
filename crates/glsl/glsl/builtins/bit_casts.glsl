// Between a float and its 32 bits. Powers of two are built by multiplying, since exp2 and log2
// need not be exact. Subnormal floats count as zero, as on most GPUs.

#define SIGN_BIT (-2147483647 - 1)
#define MANTISSA 8388608
#define STEPS STEP(64, 18446744073709551616.0) STEP(32, 4294967296.0) STEP(16, 65536.0) \
    STEP(8, 256.0) STEP(4, 16.0) STEP(2, 4.0) STEP(1, 2.0)

int floatBitsToInt(float x) {
    // Scales it to between 1 and 2. A small one starts from its smallest exponent.
    bool is_small = abs(x) < 1.0;
    float scaled = abs(x) * (is_small ? 8.507059173023462e37 : 1.0);
    int exponent = is_small ? 1 : 127;
#define STEP(n, power) exponent += scaled >= power ? n : 0; scaled *= scaled >= power ? 1.0 / power : 1.0;
    STEPS
#undef STEP
    int bits = (exponent - 1) * MANTISSA + int(scaled * float(MANTISSA));
    bits = isnan(x) ? 0x7fc00000 : isinf(x) ? 0x7f800000 : bits;
    // Only division tells -0 from 0.
    return x < 0.0 || 1.0 / x < 0.0 ? bits + SIGN_BIT : bits;
}

float intBitsToFloat(int bits) {
    int magnitude = bits < 0 ? bits - SIGN_BIT : bits;
    int exponent = magnitude / MANTISSA, fraction = magnitude - exponent * MANTISSA;
    float x = exponent == 0 ? 0.0 : float(MANTISSA + fraction) / float(MANTISSA);
    bool is_small = exponent < 127;
    int left = is_small ? 127 - exponent : exponent - 127;
#define STEP(n, power) x *= left < n ? 1.0 : is_small ? 1.0 / power : power; left -= left < n ? 0 : n;
    STEPS
    // The steps reach 127. One more overflows to infinity, and the root of minus that is a NaN.
    x *= left == 0 ? 1.0 : 2.0;
    x = magnitude > 0x7f800000 ? sqrt(-x) : x;
    return bits < 0 ? -x : x;
}

uint floatBitsToUint(float x) { return uint(floatBitsToInt(x)); }

float uintBitsToFloat(uint bits) { return intBitsToFloat(int(bits)); }
