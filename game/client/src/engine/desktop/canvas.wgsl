// The atlas while painting, and the sheet while copying.
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn place(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
) -> Corner {
    return Corner(vec4(position, 0.0, 1.0), uv, color);
}

// Colours are sRGB and premultiplied throughout.
@fragment
fn paint(in: Corner) -> @location(0) vec4<f32> {
    if in.uv.x < 0.0 {
        return in.color;
    }
    return in.color * textureSampleLevel(source, smooth_sampler, in.uv, 0.0);
}

// One triangle that covers the window.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// The window takes linear light, and turns it back into sRGB.
@fragment
fn copy(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let srgb = textureLoad(source, vec2<i32>(position.xy), 0).rgb;
    let curve = pow((srgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, srgb / 12.92, srgb <= vec3(0.04045)), 1.0);
}
