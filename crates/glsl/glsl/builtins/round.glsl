// GLSL lets a half go either way. Mesa sends it to the even side.

#include "builtins/roundEven.glsl"
