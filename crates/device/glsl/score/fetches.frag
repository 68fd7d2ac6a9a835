#version 100
// Score: the mean of eight texels.

precision mediump float;
uniform mediump sampler2D noise;
uniform float mark;
varying highp vec2 place0, place1, place2, place3, place4, place5, place6, place7;

#define AT(place) texture2D(noise, place).rgb

void main() {
    vec3 sum = AT(place0) + AT(place1) + AT(place2) + AT(place3)
             + AT(place4) + AT(place5) + AT(place6) + AT(place7);
    gl_FragColor = vec4(sum * 0.125, mark);
}
