#version 100
// Copies all four channels at the precision QUALIFIER.

uniform QUALIFIER sampler2D source;
varying highp vec2 place;

void main() {
    QUALIFIER vec4 texel = texture2D(source, place);
    gl_FragColor = texel;
}
