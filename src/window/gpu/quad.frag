// materials.rs puts the version and some definitions before this.
precision highp float;
varying vec3 at; // z is the `Fill` of quad.rs: 0 for a shape, 1 for a smooth picture, 2 for a crisp one
varying vec4 form;
varying vec4 tint;
#ifdef RADIAL
varying vec4 rim;
#endif
uniform sampler2D Texture;
uniform vec2 texel; // the size of one, in a texture that goes from 0 to 1

// Covers a pixel by its distance to a box with round corners.
float shape() {
    vec2 beyond = abs(at.xy) - form.xy;
    float depth = 0.5 + form.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    return clamp(depth, 0.0, 1.0) - clamp(depth - form.w, 0.0, 1.0);
}

// Every texture is smoothed, but the middle of a texel has that texel's colour alone.
// On the edge between two, the 0.002 picks the second whatever the rounding, as the CPU back end does.
vec4 picture() {
    vec2 place = at.z > 1.5 ? floor(at.xy + 0.002) + 0.5 : at.xy;
    return texture2D(Texture, clamp(place, form.xy, form.zw) * texel);
}

void main() {
#ifdef RADIAL
    gl_FragColor = mix(tint, rim, min(length(at.xy) / form.z, 1.0)) * shape();
#else
    if (IS_SHAPE) {
        gl_FragColor = tint * shape();
    } else {
        gl_FragColor = tint * picture();
    }
#endif
}
