// Three ways to show a signed distance, after Inigo Quilez.

vec3 bySide(float away) {
    return 1.0 - sign(away) * vec3(0.1, 0.4, 0.7);
}

// 0 on the white outline, 1 away from it.
float offOutline(float away) {
    return smoothstep(0.0, 0.01, abs(away));
}

vec3 outlined(vec3 colour, float away) {
    return mix(colour, vec3(1.0), 1.0 - offOutline(away));
}

vec3 rainbow(float away) {
    const float band = 0.2;
    vec3 angle = 6.28318 * (away + vec3(0.0, 0.33, 0.67));
    // The original's top band is wherever a channel of the hue rounds to exactly 1. That is a
    // line thinner than a pixel in 32-bit floats, but a wide stripe in half floats. So this works
    // with how far the hue is below 1, times 2^14, and draws the thin line (within 2^-26) on any GPU.
    vec3 root = 128.0 * sin(0.5 * angle);
    vec3 lack = root * root * offOutline(away);
    return 1.0 - band * (step(1.0 / 4096.0, lack) + floor(lack * (1.0 / (16384.0 * band))));
}

vec3 colourAt(float away) {
#if defined(PLAIN)
    return bySide(away);
#elif defined(RAINBOW)
    return rainbow(away);
#elif defined(IQ)
    float ripple = cos(150.0 * away);
    float light = (1.0 - exp(-3.0 * abs(away))) * (0.8 + 0.2 * ripple * ripple * ripple);
    return outlined(bySide(away) * light, away);
#endif
}
