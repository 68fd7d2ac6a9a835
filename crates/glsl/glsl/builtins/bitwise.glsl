// `&`, `|` and `^` of two ints that share no bit below LOW, nor from END up.
// With IS_MASK, `b` has every bit between. The device's ints keep WIDTH bits.

// `a` without its lowest n bits.
#define ROUND_DOWN(a, n) ((a + int(a < 0)) / (1 << n) - int(a < 0)) * (1 << n)
#define SIGN_BIT(a) (a < 0 ? -2147483647 - 1 : 0)

int and(int a, int b) {
#if IS_MASK
  #if LOW == 0
    int bits = a;
  #elif LOW == 31
    int bits = SIGN_BIT(a);
  #else
    int bits = ROUND_DOWN(a, LOW);
  #endif
  #if END == 31
    bits -= SIGN_BIT(a);
  #elif END < 31
    bits -= ROUND_DOWN(a, END);
  #endif
    return bits;
#elif WIDTH == 32
    // Doubling brings each bit in turn to the sign, where a comparison reads it.
    int bits = 0;
    a *= 1 << (32 - END);
    b *= 1 << (32 - END);
    for (int i = LOW; i < END; i++) {
        bits += bits + int(a < 0 && b < 0);
        a += a;
        b += b;
    }
    return bits * (1 << LOW);
#else
    // These ints do not wrap around, so the bits are read from the bottom, by halving.
    int bits = 0, weight = 1;
    for (int i = 0; i < (END < WIDTH ? END : WIDTH); i++) {
        int half_a = (a - int(a < 0)) / 2, half_b = (b - int(b < 0)) / 2;
        bits += weight * (a - 2 * half_a) * (b - 2 * half_b);
        a = half_a;
        b = half_b;
        weight *= 2;
    }
    return a < 0 && b < 0 ? bits - weight : bits;
#endif
}

int or(int a, int b) { return a + b - and(a, b); }

int xor(int a, int b) { return a + b - 2 * and(a, b); }
