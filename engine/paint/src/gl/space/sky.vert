out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    ray = (ray_from_clip * vec4(corner, 1.0, 0.0)).xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
