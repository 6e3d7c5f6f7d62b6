#version 100
attribute vec2 position;
attribute vec2 local;
attribute vec4 shape;
attribute vec4 color;
uniform vec2 window;
varying vec2 at;
varying vec4 form;
varying vec4 tint;

void main() {
    at = local;
    form = shape;
    tint = vec4(color.rgb * color.a / 255.0, color.a) / 255.0;
    gl_Position = vec4(2.0 * position.x / window.x - 1.0, 1.0 - 2.0 * position.y / window.y, 0.0, 1.0);
}
