// Rounds to the nearest whole number, and a half to the even one.

T roundEven(T x) {
    T below = floor(x);
    T excess = x - below;
    T is_past_half = 1.0 - step(excess, T(0.5));
    return below + max(is_past_half, step(0.5, excess) * mod(below, 2.0));
}
