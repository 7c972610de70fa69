layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec2 a_light_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec3 a_normal;

uniform mat4 u_to_clip;
uniform vec3 u_light;

out vec2 v_uv;
out vec2 v_light_uv;
out vec4 v_color;

void main() {
    gl_Position = u_to_clip * vec4(a_position, 1.0);
    v_uv = a_uv;
    v_light_uv = a_light_uv;
    v_color = a_color;
#if defined(LIGHTMAP)
    // A lightmap stores half the light, so that it can brighten as well as darken.
    v_color.rgb *= 2.0;
#elif defined(OBJECT)
    // Lit from above and a little from the front, which shows a shape wherever it stands.
    v_color.rgb *= u_light * (0.8 + 0.3 * dot(a_normal, vec3(0.3, 0.8, -0.52)));
#else
    v_color.rgb *= u_light;
#endif
}
