#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas_sampler: sampler;

// Colours are sRGB and premultiplied throughout, so they blend as the SVG art expects.
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    if in.uv.x < 0.0 {
        return in.color;
    }
    return in.color * textureSampleLevel(atlas, atlas_sampler, in.uv, 0.0);
}
