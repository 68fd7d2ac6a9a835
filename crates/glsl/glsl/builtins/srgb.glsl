// Linear light, from a texture that holds sRGB.
vec4 from_srgb(vec4 coded) {
    vec3 curved = pow((coded.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(coded.rgb / 12.92, curved, step(0.04045, coded.rgb)), coded.a);
}
