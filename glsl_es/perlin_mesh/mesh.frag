#version 100
// Grey by height, after a JS1k entry whose author is unknown.

varying highp vec3 shade;

void main() {
    // The entry's alpha is 1. Here it is the grey too, since `antialias` keeps a sample in it.
    gl_FragColor = shade.zzzz;
}
