uniform highp sampler2DArray grain;
in vec3 ray;
out vec4 color;

void main() {
    vec3 direction = normalize(ray);
    vec3 sky = sky_towards(direction) + sunlight * smoothstep(0.9985, 0.9996, dot(direction, sun));
    vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.18) * 0.11 + seconds * vec2(0.0007, 0.0002);
    float thickness = texture(grain, vec3(overhead, 0.0)).g + 0.22 * texture(grain, vec3(overhead * 3.0, 0.0)).g;
    float cover = smoothstep(0.62, 0.82, thickness) * smoothstep(0.0, 0.2, direction.y);
    vec3 cloud = mix(sunlight * 0.4 + horizon * 0.75, horizon * 0.85, smoothstep(0.75, 1.05, thickness));
    color = vec4(sqrt(mix(sky, cloud, cover * 0.92)), 1.0);
}
