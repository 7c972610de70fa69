// On a software driver each line here is paid for at every pixel, so every extra is a variant.

uniform sampler2D u_texture;
uniform sampler2D u_lightmap;

in vec2 v_uv;
in vec2 v_light_uv;
in vec4 v_color;

out vec4 o_color;

void main() {
    vec4 texel = texture(u_texture, v_uv);
#ifdef CUT_OUT
    if (texel.a < 0.5) {
        discard;
    }
    texel.a = 1.0;
#endif
    o_color = texel * v_color;
#ifdef LIGHTMAP
    o_color.rgb *= texture(u_lightmap, v_light_uv).rgb;
#endif
}
