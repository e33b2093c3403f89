uniform highp sampler2DArray colors;
in vec3 uv;
in vec4 tint;

#ifdef CASTS
void main() {
#ifdef CUTOUT
    if (texture(colors, uv).a * tint.a < 0.5) {
        discard;
    }
#endif
}
#else
uniform highp sampler2DArray bumps;
uniform highp sampler2DArray grain;
uniform highp sampler2DShadow shadows;
uniform vec4 wash;
in vec3 offset;
in vec3 normal;
in vec3 in_sun;
out vec4 color;

// Meshes have no tangents, so the texture's axes are found from how it runs across the screen.
vec3 bumped(vec3 facing) {
    vec3 across = cross(dFdy(offset), facing), down = cross(facing, dFdx(offset));
    vec3 along_u = across * dFdx(uv.x) + down * dFdy(uv.x), along_v = across * dFdx(uv.y) + down * dFdy(uv.y);
    float scale = sign(dot(dFdx(offset), across)) / sqrt(max(dot(along_u, along_u), dot(along_v, along_v)) + 1e-30);
    vec2 lean = texture(bumps, uv).xy * 2.0 - 1.0;
    return normalize(facing + (along_u * lean.x + along_v * lean.y) * scale);
}

void main() {
    float away = length(offset);
    vec3 view = offset / away;
    vec3 ground = vec3(offset.xz + mod(eye.xz, 400.0), 0.0);
    vec4 surface = texture(colors, uv, -sharpness) * tint;
    vec3 facing = normalize(normal);
#ifdef CUTOUT
    // Small mipmaps thin a cut-out away, so less is asked of what is far.
    if (surface.a < 0.5 - min(away * 0.006, 0.25)) {
        discard;
    }
#endif
#ifndef PLANT
    facing = gl_FrontFacing ? facing : -facing;
#endif
#ifdef BUMPY
    facing = bumped(facing);
#endif
#ifdef GROUND
    vec4 specks = texture(grain, ground * 0.2, -sharpness);
    surface.rgb *= 0.74 + 0.34 * specks.r + 0.18 * specks.g;
#endif
#ifdef WATER
    vec2 ripple = texture(grain, ground * 0.04 + seconds * 0.012).ba + texture(grain, ground * 0.09 - seconds * 0.02).ab;
    facing = normalize(vec3(ripple.x - 1.0, 4.5 + away * 0.03, ripple.y - 1.0));
#endif
    vec3 painted = mix(surface.rgb, wash.rgb * (0.45 + surface.g), wash.a);
    float beyond = smoothstep(0.85, 1.0, max(abs(in_sun.x), abs(in_sun.y)));
    float lit = max(texture(shadows, in_sun * 0.5 + 0.5), beyond);
    vec3 ambient = mix(sunlight * vec3(0.2, 0.19, 0.12), (zenith + horizon) * 0.33, facing.y * 0.4 + 0.6);
    vec3 light = painted * painted * (ambient + sunlight * 1.3 * max(dot(facing, sun), 0.0) * lit);
#ifdef WATER
    vec3 mirrored = reflect(view, facing);
    float glancing = 1.0 - abs(dot(view, facing));
    glancing = 0.08 + 0.6 * glancing * glancing * glancing * glancing;
    light = mix(light, sky_towards(mirrored), glancing * (1.0 - wash.a));
    light += sunlight * smoothstep(0.992, 0.999, dot(mirrored, sun)) * lit;
#endif
    float far = away / visibility;
    float fog = min(far * (0.2 + 0.8 * far * far), 1.0);
    color = vec4(sqrt(mix(light, sky_towards(view), fog)), 1.0);
#ifdef CLEAR
    color.a = surface.a;
#endif
}
#endif
