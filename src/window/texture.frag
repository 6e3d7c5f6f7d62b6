#version 100
precision highp float;
varying vec2 at;
varying vec4 form; // the corners of the part of the picture that may be read
varying vec4 tint;
uniform sampler2D picture;

void main() {
    gl_FragColor = tint * texture2D(picture, clamp(at, form.xy, form.zw));
}
