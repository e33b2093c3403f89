uniform highp sampler2DArray poses;
uniform vec4 material_color;
layout(location = 0) in vec3 position_in;
layout(location = 1) in vec3 normal_in;
layout(location = 2) in vec3 uv_in;
layout(location = 3) in vec4 color_in;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 place_and_scale;
layout(location = 7) in vec3 yaw_pose_reach;
layout(location = 8) in vec4 tint_in;
out vec3 uv;
out vec4 tint;
#ifndef CASTS
out vec3 offset;
out vec3 normal;
out vec3 in_sun;
#endif

mat3x4 move_of(int joint, int pose) {
    return mat3x4(
        texelFetch(poses, ivec3(3 * joint, pose, 0), 0),
        texelFetch(poses, ivec3(3 * joint + 1, pose, 0), 0),
        texelFetch(poses, ivec3(3 * joint + 2, pose, 0), 0));
}

void main() {
    vec3 position = position_in;
    vec3 facing = normal_in;
#ifdef POSED
    int last = textureSize(poses, 0).y - 1;
    int pose = clamp(int(yaw_pose_reach.y), 0, last);
    float between = fract(yaw_pose_reach.y);
    mat3x4 move = mat3x4(0.0);
    for (int n = 0; n < 4 && weights[n] > 0.0; n++) {
        int joint = int(joints[n]);
        move += (move_of(joint, pose) * (1.0 - between) + move_of(joint, min(pose + 1, last)) * between) * weights[n];
    }
    position = vec4(position, 1.0) * move / dot(weights, vec4(1.0));
    facing = vec4(facing, 0.0) * move;
#endif
    // The eye is taken out first, since a float has few digits to spare far from the world's corner.
    vec3 place = place_and_scale.xyz - eye;
    float shrunk = 1.0 - smoothstep(0.75, 1.0, length(place) / yaw_pose_reach.z);
    float c = cos(yaw_pose_reach.x), s = sin(yaw_pose_reach.x);
    mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    position = turn * position * place_and_scale.w * shrunk;
    facing = normalize(turn * facing);
#ifdef PLANT
    float gust = sin(seconds * 1.9 + place_and_scale.x * 0.31 + place_and_scale.z * 0.23);
    position.xz += vec2(0.16, 0.07) * gust * position.y;
    facing = vec3(0.0, 1.0, 0.0);
#endif
    uv = uv_in;
    tint = color_in * tint_in * material_color;
    gl_Position = clip_from_offset * vec4(place + position, 1.0);
#ifndef CASTS
    offset = place + position;
    normal = facing;
    // Looking a little above the surface keeps it out of its own shadow.
    in_sun = (sun_from_offset * vec4(offset + (facing + sun) * shadow_texel * 1.3, 1.0)).xyz;
#endif
}
