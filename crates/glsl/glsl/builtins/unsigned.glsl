// What differs for a uint that is held in the int with the same bits. A negative int stands for a
// uint that is 2^32 more.

bool below(int a, int b) { return (a < b) != ((a < 0) != (b < 0)); }

bool above(int a, int b) { return below(b, a); }

bool at_most(int a, int b) { return !below(b, a); }

bool at_least(int a, int b) { return !below(a, b); }

// Half of any uint is a positive int. Twice the quotient of that is at most one too small.
int quotient(int a, int b) {
    int is_large = int(a < 0);
    int halved = (a + is_large) / 2 + is_large * 2147483647;
    int guess = b < 0 ? 0 : halved / b * 2;
    return guess + int(at_least(a - guess * b, b));
}

// Both parts of a large one are exact as floats, so only their sum is rounded.
float to_float(int a) {
    int high = (a + 1) / 65536 - 1;
    return a >= 0 ? float(a) : float(high + 65536) * 65536.0 + float(a - high * 65536);
}

int to_unsigned(float x) { return int(x < 2147483648.0 ? x : x - 4294967296.0); }
