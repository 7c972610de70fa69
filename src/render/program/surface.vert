layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec2 a_light_uv;
layout(location = 3) in vec4 a_color;

uniform mat4 u_to_clip;
uniform vec3 u_light;
uniform vec3 u_eye;

out vec2 v_uv;
#ifdef MULTISAMPLED
// A pixel's centre can be off its polygon, and so off its part of the lightmap.
centroid
#endif
out vec2 v_light_uv;
out vec4 v_color;
// From the eye. It means something only for vertices that are in the world's space.
out vec3 v_offset;
out float v_depth;

void main() {
    gl_Position = u_to_clip * vec4(a_position, 1.0);
#ifdef WRITES_DEPTH
    // With no clip control, z is clipped at -w, and mapping it to the depth buffer rounds away the
    // small values. So the fragment shader is given it as it is.
    v_depth = gl_Position.z;
    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
#endif
    v_uv = a_uv;
    v_light_uv = a_light_uv;
    v_offset = a_position - u_eye;
    v_color = a_color * vec4(u_light, 1.0);
#ifdef OBJECT
    // An object's colours hold half of its light, so that it can be brightened as well as darkened.
    v_color.rgb *= 2.0;
#endif
}
