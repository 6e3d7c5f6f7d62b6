#version 100
// The attributes have macroquad's names. quad.rs says what they hold.
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform vec2 window;
varying vec3 at;
varying vec4 form;
varying vec4 tint;

void main() {
    at = vec3(texcoord, position.z);
    form = normal;
    tint = vec4(color0.rgb * color0.a / 255.0, color0.a) / 255.0;
    gl_Position = vec4(2.0 * position.x / window.x - 1.0, 1.0 - 2.0 * position.y / window.y, 0.0, 1.0);
}
