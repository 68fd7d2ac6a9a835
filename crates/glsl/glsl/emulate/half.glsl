// Rounds to an IEEE half, by Veltkamp's splitting: beside a number 2^13 times larger, fp32
// subtraction itself drops the last 13 bits, to nearest even. No exp2 or log2 is involved.
// The two choices and the max keep a compiler from fusing the steps, cancelling them, or
// regrouping them with the sums around the call.

float rounded(float x) {
    float size = abs(x), scaled = x * 8193.0, infinity = x * 3e38;
    // Beside 0.75, fp32 steps by 2^-24, as subnormal halves do.
    float large = size < 1.0 / 16384.0 ? 0.75 : scaled;
    // Not a third choice: Mesa settles those early for a constant, and then cancels.
    float kept = large - max(large - x, -3e38);
    return size < 65520.0 ? kept : infinity;
}
