#version 100
// Turns each sheet's ring with that sheet. `point` is as in common/centred.vert.

uniform float aspect;
uniform vec2 turns[6];
attribute vec3 corner; // before the turn, and then the sheet's number
varying vec2 point;

void main() {
    vec2 turn = turns[int(corner.z)];
    point = vec2(turn.x * corner.x + turn.y * corner.y, turn.x * corner.y - turn.y * corner.x);
    gl_Position = vec4(point.x / aspect, point.y, 0.0, 1.0);
}
