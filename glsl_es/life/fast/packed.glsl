// The fast path keeps 2x2 cells in a texel: (0, 0) in red, (1, 0) in green, (0, 1) in blue and
// (1, 1) in alpha. A cell is a byte: the frames that its ember has left, plus BORN_BIT if it was
// ever born, plus ALIVE_BIT. Every value is a small whole number, exact in a half float.

#include "common/bytes.glsl"

#if HALF_FLOATS
#define BYTE_IN(channel) TO_BYTE(channel)
#else
// A 32-bit product is close enough to the whole number, and rounding it is slow on many GPUs.
#define BYTE_IN(channel) ((channel) * 255.0)
#endif

// Halfway between the bytes that have a bit and those that lack it.
#define EDGE_BELOW(bit) (bit - 0.5 * (BORN_BIT - EMBER_FRAMES))

// 1 above an edge and 0 below it, for a value that is at least a 64th away.
#if SOFTWARE
#define IS_ABOVE(value, edge) step(edge, value)
#else
// A GPU clamps the result of a multiply and add for free. Its `step` takes several instructions.
#define IS_ABOVE(value, edge) clamp((value) * 32.0 + (0.5 - 32.0 * (edge)), 0.0, 1.0)
#endif

#define IS_ALIVE(channel) IS_ABOVE(channel, FROM_BYTE(EDGE_BELOW(ALIVE_BIT)))
