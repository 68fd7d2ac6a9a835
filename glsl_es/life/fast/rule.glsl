// Conway's rule: a cell lives on while its DANGER is less than DEADLY. Its tally is its live
// neighbours, plus a half if it is alive: that puts birth (3) and survival (2.5 and 3.5) in one
// interval. A macro, so that it serves any vector.
#define DANGER(tally) abs(tally - 3.0)
#define DEADLY 0.75
