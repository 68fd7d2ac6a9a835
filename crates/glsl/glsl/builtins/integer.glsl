// The forms of these functions for an int or a uint.

T abs(T a) { return a < T(0) ? -a : a; }

T sign(T a) { return T(a > T(0)) - T(a < T(0)); }

T min(T a, T b) { return b < a ? b : a; }

T max(T a, T b) { return a < b ? b : a; }

T clamp(T a, T low, T high) { return min(max(a, low), high); }
