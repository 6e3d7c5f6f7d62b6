#version 100
precision highp float;
varying vec2 at;
varying vec4 tint;
uniform sampler2D picture;

void main() {
    gl_FragColor = tint * texture2D(picture, at);
}
