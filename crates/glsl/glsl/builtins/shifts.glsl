// Shifts, by multiplying and dividing. A uint comes here as the int with the same bits.

int if_negative(int a, int value) { return a < 0 ? value : 0; }

// Division by a power of two that rounds down, as `>>` does, and not toward zero.
int divide_down(int a, int power) {
    int is_negative = int(a < 0);
    return (a + is_negative) / power - is_negative;
}

// The same of a uint, which is 2^32 more than a negative int. `top` is 2^32 / `power`.
int divide_bits(int a, int power, int top) { return divide_down(a, power) + if_negative(a, top); }

// GPUs look at only five bits of a count.
int five_bits(int count) { return count - divide_down(count, 32) * 32; }

int shift_left(int a, int count) {
    count = five_bits(count);
#define STEP(bits, power) a *= count >= bits ? power : 1; count -= count >= bits ? bits : 0;
    STEP(16, 65536) STEP(8, 256) STEP(4, 16) STEP(2, 4) STEP(1, 2)
#undef STEP
    return a;
}

// In steps, since dividing by a constant is much faster than by a variable. A negative number is
// inverted before and after, so that each step rounds down.
int shift_right(int a, int count) {
    count = five_bits(count);
    int bits = a < 0 ? -1 - a : a;
#define STEP(n, power) bits = count >= n ? bits / power : bits; count -= count >= n ? n : 0;
    STEP(16, 65536) STEP(8, 256) STEP(4, 16) STEP(2, 4) STEP(1, 2)
    return a < 0 ? -1 - bits : bits;
}

int shift_right_unsigned(int a, int count) {
    count = five_bits(count);
    return count == 0 ? a : shift_right(divide_bits(a, 2, -2147483647 - 1), count - 1);
}
