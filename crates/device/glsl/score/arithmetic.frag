#version 100
// Score: turns two points, again and again. A turn keeps errors as they are, so every one shows.

precision highp float;
uniform vec4 cosine, sine;
uniform float mark;
varying vec2 place;

void main() {
    vec4 points = vec4(place - 0.5, place.yx * 0.5 - 0.25);
    for (int turn = 0; turn < TURNS; turn++) {
        points = points * cosine + points.yxwz * sine;
    }
    gl_FragColor = vec4(vec3(points.xy, points.z + points.w) * 0.625 + 0.5, mark);
}
