// (34 x + FACTOR) x modulo 289, for a whole x, by sums that a half float holds exactly.
// Since 289 is 17 times 17, the square counts only modulo 17.

// The half keeps a quotient that is rounded from falling just short.
T modulo(T x, float period) { return x - period * floor((x + 0.5) / period); }

T permuted(T x) {
    T low = modulo(x, 17.0), high = floor((x + 0.5) / 17.0);
    T seventeens = modulo(2.0 * low * low + FACTOR * high, 17.0);
    return modulo(17.0 * seventeens + FACTOR * low, 289.0);
}
