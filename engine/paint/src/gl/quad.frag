uniform sampler2D indexed;
uniform sampler2D true_color;
uniform sampler2D palettes;
in vec2 texel;
flat in vec4 frame;
flat in vec4 clip;
flat in vec4 tint;
flat in int palette_row;
out vec4 color;

void main() {
    if (any(lessThan(gl_FragCoord.xy, clip.xy)) || any(greaterThan(gl_FragCoord.xy, clip.zw))) {
        discard;
    }
    // The nudge settles a sample that falls exactly between two texels as the CPU painter does.
    ivec2 at = ivec2(frame.xy + clamp(texel + 0.001, vec2(0.0), frame.zw - 0.5));
    vec4 straight = palette_row < 0
        ? texelFetch(true_color, at, 0)
        : texelFetch(palettes, ivec2(int(texelFetch(indexed, at, 0).r * 255.0 + 0.5), palette_row), 0);
    color = vec4(straight.rgb * straight.a, straight.a) * tint;
}
