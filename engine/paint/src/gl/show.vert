uniform vec2 viewport_size;
uniform sampler2D picture;
out vec2 texel;
flat out vec2 picture_size;
flat out vec2 scale;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    picture_size = vec2(textureSize(picture, 0));
    scale = max(abs(viewport_size) / picture_size, 1.0);
    texel = corner * picture_size;
    gl_Position = vec4((corner * 2.0 - 1.0) * sign(viewport_size), 0.0, 1.0);
}
