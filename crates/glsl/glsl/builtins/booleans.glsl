// Functions of floats that take or give a bool.

// Unlike a blend, a choice lets no infinity or NaN through from the other side.
float mix(float no, float yes, bool choice) { return choice ? yes : no; }

bool isnan(float x) { return x != x; }

bool isinf(float x) { return abs(x) > 3.4028234e38; }
