// Calls a Shadertoy shader. The copy lets it declare its position `inout`.

void main() {
    highp vec2 pixel = gl_FragCoord.xy;
    mainImage(gl_FragColor, pixel);
}
