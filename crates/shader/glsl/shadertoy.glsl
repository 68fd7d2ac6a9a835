// What Shadertoy declares for a shader. Those that go unused are left out.

precision highp float;
precision highp int;

uniform vec3 iResolution;
uniform float iTime, iGlobalTime, iTimeDelta, iFrameRate, iSampleRate;
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec3 iChannelResolution[4];
uniform float iChannelTime[4];
