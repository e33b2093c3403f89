// Light is worked out on the squares of colours, which is close to linear and cheap in software.
layout(std140) uniform Frame {
    mat4 clip_from_offset;
    mat4 sun_from_offset;
    mat4 ray_from_clip;
    vec3 eye;
    float seconds;
    vec3 sun;
    float visibility;
    vec3 sunlight;
    float shadow_texel;
    vec3 zenith;
    float sharpness;
    vec3 horizon;
};

vec3 sky_towards(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float sunward = max(dot(direction, sun), 0.0);
    sunward *= sunward;
    return mix(zenith, horizon, low * low * low * low) + sunlight * 0.16 * sunward * sunward;
}
