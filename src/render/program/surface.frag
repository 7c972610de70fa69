// On a software driver each line here is paid for at every pixel, so every extra is a variant.

uniform sampler2D u_texture;
uniform sampler2D u_lightmap;
uniform sampler2D u_emission_texture;
uniform vec3 u_emission;
// The nearest of the palette's colours: 32 squares in a row, with blue choosing the square.
uniform sampler2D u_palette;
uniform float u_seconds;
uniform float u_layer;
uniform float u_gamma;
// The colour, and one over the distance.
uniform vec4 u_fog;
// For each flash: its offset from the eye and one over its radius, and then its colour.
uniform vec4 u_flashes[2 * FLASH_COUNT];

in vec2 v_uv;
#ifdef MULTISAMPLED
centroid
#endif
in vec2 v_light_uv;
in vec4 v_color;
in vec3 v_offset;
in float v_depth;

out vec4 o_color;

const float TURN = 6.2831853;

vec4 filtered(sampler2D image, vec2 uv) {
#ifdef SHARP_TEXELS
    // The sampler is linear. Squeezing each blend of two texels into one pixel keeps them square.
    vec2 size = vec2(textureSize(image, 0));
    vec2 place = uv * size;
    vec2 seam = round(place);
    vec2 pixel = clamp(fwidth(place), 1e-5, 1.0);
    vec2 squeezed = seam + clamp((place - seam) / pixel, -0.5, 0.5);
    return textureGrad(image, squeezed / size, dFdx(uv), dFdy(uv));
#else
    return texture(image, uv);
#endif
}

// How far a direction is from -Z towards +X, in half turns, wrapped to run from 0 to 1. A polynomial
// is within 0.00004 of `atan`, and costs a software driver much less.
float half_turns(vec2 xz) {
    vec2 size = abs(xz);
    float tangent = (size.x - size.y) / (size.x + size.y + 1e-9);
    float square = tangent * tangent;
    float from_diagonal = tangent * (0.31803 + square * (-0.10222 + square * (0.04656 - 0.01237 * square)));
    return xz.x * xz.y > 0.0 ? 0.75 - from_diagonal : 0.25 + from_diagonal;
}

vec4 texel(sampler2D image) {
#if defined(SKY)
    // The panorama goes twice round, and rises from the horizon.
    float height = clamp(normalize(v_offset).y * 1.2, 0.01, 0.99);
    return textureLod(image, vec2(half_turns(v_offset.xz), height), 0.0);
#elif defined(RIPPLES)
    return filtered(image, v_uv + 0.05 * sin(v_uv.yx * TURN + 1.4 * u_seconds));
#else
    return filtered(image, v_uv);
#endif
}

vec3 light() {
    // A lightmap holds half the light, so that it can brighten as well as darken.
    vec3 sum = 2.0 * texture(u_lightmap, v_light_uv).rgb;
#ifdef FLASHES
    for (int flash = 0; flash < 2 * FLASH_COUNT; flash += 2) {
        float left = max(1.0 - distance(v_offset, u_flashes[flash].xyz) * u_flashes[flash].w, 0.0);
        sum += u_flashes[flash + 1].rgb * left * left;
    }
#endif
    return sum;
}

float fog_share() {
#ifdef SKY
    return clamp(1.0 - 3.0 * normalize(v_offset).y, 0.0, 1.0);
#else
    float depth = min(u_fog.w / gl_FragCoord.w, 1.0);
    return depth * (0.5 + 0.5 * depth);
#endif
}

// A 4 x 4 ordered pattern, from -0.5 to 0.5.
float dither() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int crossed = pixel.x ^ pixel.y;
    int rank = (crossed & 1) * 8 + (pixel.y & 1) * 4 + (crossed & 2) + (pixel.y & 2) / 2;
    return (float(rank) + 0.5) / 16.0 - 0.5;
}

// Brings a decal forward by more than rounding can move its wall, in depth and across the screen.
float raised(float depth) {
#ifdef MULTISAMPLED
    // The wall has a depth for each sample, and the decal only one for the whole pixel.
    const float PIXELS = 0.6;
#else
    const float PIXELS = 1.0 / 32.0;
#endif
    return depth + u_layer * (2e-4 * depth + PIXELS * fwidth(depth));
}

void main() {
#if defined(DECAL) && defined(WRITES_DEPTH)
    gl_FragDepth = raised(v_depth * gl_FragCoord.w);
#elif defined(DECAL)
    gl_FragDepth = raised(gl_FragCoord.z);
#elif defined(WRITES_DEPTH)
    gl_FragDepth = v_depth * gl_FragCoord.w;
#endif
    o_color = texel(u_texture);
#ifdef CUT_OUT
    if (o_color.a < 0.5) {
        discard;
    }
    o_color.a = 1.0;
#endif
#ifdef MODULATED_EMISSION
    vec3 emitted = u_emission * o_color.rgb;
#elif defined(EMISSION_TEXTURE)
    vec3 emitted = u_emission * texel(u_emission_texture).rgb;
#elif defined(EMISSION)
    vec3 emitted = u_emission;
#endif
#ifdef TINTED
    o_color *= v_color;
#endif
#ifdef LIGHTMAP
    o_color.rgb *= light();
#endif
#ifdef MODULATED_EMISSION
    o_color.rgb += emitted;
#elif defined(EMISSION)
    // Colours are gamma-encoded, and it is nearly their squares that add up as light does.
    o_color.rgb = sqrt(o_color.rgb * o_color.rgb + emitted * emitted);
#endif
#ifdef FOG
    o_color.rgb = mix(min(o_color.rgb, 1.0), u_fog.rgb, fog_share());
#endif
#ifdef GAMMA
    o_color.rgb = pow(max(o_color.rgb, 0.0), vec3(u_gamma));
#endif
#ifdef DITHER
    o_color.rgb += dither() / 15.0;
#endif
#if defined(PALETTE)
    ivec3 cell = ivec3(clamp(o_color.rgb, 0.0, 1.0) * 31.0 + 0.5);
    o_color.rgb = texelFetch(u_palette, ivec2(cell.r + 32 * cell.b, cell.g), 0).rgb;
#elif defined(DITHER)
    o_color.rgb = round(o_color.rgb * 15.0) / 15.0;
#endif
}
