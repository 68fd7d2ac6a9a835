// What the language declares in both stages. These files are read for their types, never written
// out. The limits are ES 2.0's minimums.

const mediump int gl_MaxVertexAttribs = 8;
const mediump int gl_MaxVertexUniformVectors = 128;
const mediump int gl_MaxVaryingVectors = 8;
const mediump int gl_MaxVertexTextureImageUnits = 0;
const mediump int gl_MaxCombinedTextureImageUnits = 8;
const mediump int gl_MaxTextureImageUnits = 8;
const mediump int gl_MaxFragmentUniformVectors = 16;
const mediump int gl_MaxDrawBuffers = 1;

struct gl_DepthRangeParameters {
    highp float near, far, diff;
};
uniform gl_DepthRangeParameters gl_DepthRange;
