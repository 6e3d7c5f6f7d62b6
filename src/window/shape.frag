#version 100
// Covers a pixel by its distance to a box with round corners.
precision highp float;
varying vec2 at;   // from the box's centre, in pixels
varying vec4 form; // half the box less its corners, the corners' radius, the thickness
varying vec4 tint;

void main() {
    vec2 beyond = abs(at) - form.xy;
    float depth = 0.5 + form.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    gl_FragColor = tint * (clamp(depth, 0.0, 1.0) - clamp(depth - form.w, 0.0, 1.0));
}
