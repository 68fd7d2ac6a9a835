#version 100
// Life's display pass, after Andrew Stacey's shader for Codea. A birth flares yellow and cools to
// green; a death flares red and cools to the background.

uniform lowp sampler2D cells;
uniform lowp vec4 background;
uniform lowp vec4 settled;
varying highp vec2 place;

void main() {
    lowp vec4 colour = texture2D(cells, place);
    lowp float ember = colour.r;
    if (colour.g == 1.0) {
        colour.b = 0.0;
        colour = ember * colour + (1.0 - ember) * settled;
    } else if (ember > 0.0) {
        colour.gb = vec2(0.0);
        colour.rgb += (1.0 - ember) * background.rgb;
    } else {
        colour.rgb = background.rgb;
    }
    gl_FragColor = colour;
}
