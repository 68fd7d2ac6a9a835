#version 100
// show.frag with the change that Andrew Stacey's post describes in words: a picture takes the
// background's place under an ember, and wherever a cell was ever born.

uniform lowp sampler2D cells;
uniform mediump sampler2D picture;
uniform lowp vec4 background;
uniform lowp vec4 settled;
varying highp vec2 place;

void main() {
    lowp vec4 colour = texture2D(cells, place);
    mediump vec3 under = texture2D(picture, place).rgb;
    lowp float ember = colour.r;
    if (colour.g == 1.0) {
        colour.b = 0.0;
        colour = ember * colour + (1.0 - ember) * settled;
    } else if (ember > 0.0) {
        colour.gb = vec2(0.0);
        colour.rgb += (1.0 - ember) * under;
    } else {
        colour.rgb = colour.b > 0.0 ? under : background.rgb;
    }
    gl_FragColor = colour;
}
