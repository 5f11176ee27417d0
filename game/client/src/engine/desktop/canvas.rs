//! Shows each frame's triangles, in one draw call over one texture.
//!
//! SVG art and text expect to be blended in sRGB, and a window blends in linear light. So the
//! triangles go onto a plain *sheet*, which is then copied to the window.

use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use bevy::render::camera::{CameraRenderGraph, ExtractedCamera};
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderGraph, RenderQueue};
use bevy::render::texture::TextureCache;
use bevy::render::view::ViewTarget;
use bevy::render::{MainWorld, RenderApp, RenderStartup};
use bevy::window::RequestRedraw;
use bytemuck::cast_slice;
use peercade_ui::{ATLAS_SIZE, Patch, theme};

use super::Client;

const PLAIN_BYTES: TextureFormat = TextureFormat::Rgba8Unorm;
/// A corner's position in clip space, its place in the atlas, and its colour: a buffer each.
const CORNER: [[VertexAttribute; 1]; 3] = [
    [VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 0 }],
    [VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 1 }],
    [VertexAttribute { format: VertexFormat::Float32x4, offset: 0, shader_location: 2 }],
];

#[derive(Resource)]
struct Canvas {
    shader: ShaderModule,
    paint: RenderPipeline,
    /// Made once the window's format is known.
    copy: Option<RenderPipeline>,
    atlas: Texture,
    atlas_binding: BindGroup,
    corners: [Buffer; 3],
    indices: Buffer,
    index_count: u32,
    /// Whether the atlas lacks what was drawn so far.
    is_blank: bool,
}

/// Draws [`Client::output`] in the window.
pub fn plugin(app: &mut App) {
    // Bevy opens a window's next picture only for a camera.
    let camera = (Camera::default(), Projection::default(), CameraRenderGraph::new(RenderGraph));
    app.world_mut().spawn((camera, Msaa::Off));
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, set_up)
        .add_systems(ExtractSchedule, upload)
        .add_systems(RenderGraph, draw.map(drop));
}

fn set_up(mut commands: Commands, device: Res<RenderDevice>) {
    let source = ShaderSource::Wgsl(include_str!("canvas.wgsl").into());
    let shader =
        device.create_and_validate_shader_module(ShaderModuleDescriptor { label: None, source });
    let corners = CORNER.each_ref().map(|attributes| RawVertexBufferLayout {
        array_stride: attributes[0].format.size(),
        step_mode: VertexStepMode::Vertex,
        attributes,
    });
    let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let target = ColorTargetState { blend, ..PLAIN_BYTES.into() };
    let paint = pipeline(&device, &shader, ["place", "paint"], &corners, target);

    let atlas = device.create_texture(&texture(ATLAS_SIZE, TextureUsages::COPY_DST));
    let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
    let sampler = device.create_sampler(&SamplerDescriptor { mag_filter, min_filter, ..default() });
    let atlas_binding = device.create_bind_group(
        None,
        &paint.get_bind_group_layout(0).into(),
        &BindGroupEntries::sequential((&atlas.create_view(&default()), &sampler)),
    );
    commands.insert_resource(Canvas {
        shader,
        paint,
        copy: None,
        atlas,
        atlas_binding,
        corners: CORNER.map(|_| buffer(&device, BufferUsages::VERTEX, 0)),
        indices: buffer(&device, BufferUsages::INDEX, 0),
        index_count: 0,
        is_blank: true,
    });
}

/// Lets go of all that belongs to a device that is lost. It is set up again on the next.
pub fn discard(render_world: &mut World) {
    render_world.remove_resource::<Canvas>();
}

/// Hands the GPU this frame's triangles, and the glyphs and art that are new in it.
fn upload(
    mut main: ResMut<MainWorld>,
    If(mut canvas): If<ResMut<Canvas>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let began = web_time::Instant::now();
    let mut client = main.resource_mut::<Client>();
    if std::mem::take(&mut canvas.is_blank) {
        client.ui.forget_texture();
        client.output = default();
        main.write_message(RequestRedraw);
        return;
    }
    for Patch { at: [x, y], bitmap } in client.output.patches.drain(..) {
        queue.write_texture(
            TexelCopyTextureInfo {
                origin: Origin3d { x, y, z: 0 },
                ..canvas.atlas.as_image_copy()
            },
            &bitmap.rgba,
            TexelCopyBufferLayout { bytes_per_row: Some(bitmap.size[0] * 4), ..default() },
            extent(bitmap.size),
        );
    }

    let scale = 2.0 / client.pixels.max(Vec2::ONE);
    let mesh = &mut client.output.mesh;
    for [x, y] in &mut mesh.positions {
        (*x, *y) = (*x * scale.x - 1.0, 1.0 - *y * scale.y);
    }
    let fill = |target: &mut Buffer, bytes: &[u8]| {
        if bytes.len() as u64 > target.size() {
            *target = buffer(&device, target.usage(), bytes.len() as u64);
        }
        queue.write_buffer(target, 0, bytes);
    };
    let [positions, uvs, colors] = &mut canvas.corners;
    fill(positions, cast_slice(&mesh.positions));
    fill(uvs, cast_slice(&mesh.uvs));
    fill(colors, cast_slice(&mesh.colors));
    fill(&mut canvas.indices, cast_slice(&mesh.indices));
    canvas.index_count = mesh.indices.len() as u32;

    let mesh = std::mem::take(mesh);
    client.ui.recycle(mesh);
    client.upload_time = began.elapsed();
}

/// With room to spare, since each growth is a new buffer.
fn buffer(device: &RenderDevice, usage: BufferUsages, bytes: u64) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: None,
        size: bytes.max(1024).next_power_of_two(),
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Gives nothing while the window has no picture to draw in.
fn draw(
    view: Single<(&ExtractedCamera, &ViewTarget)>,
    canvas: ResMut<Canvas>,
    mut textures: ResMut<TextureCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) -> Option<()> {
    let ((camera, window), canvas) = (*view, canvas.into_inner());
    let (size, format) = (camera.physical_target_size?, window.out_texture_view_format()?);
    let sheet = textures.get(&device, texture(size.into(), TextureUsages::RENDER_ATTACHMENT));
    let mut encoder = device.create_command_encoder(&default());

    let [red, green, blue] = theme::GROUND.rgb;
    let load = LoadOp::Clear(LinearRgba::rgb(red, green, blue).into());
    let onto_sheet = RenderPassColorAttachment {
        view: &sheet.default_view,
        depth_slice: None,
        resolve_target: None,
        ops: Operations { load, store: StoreOp::Store },
    };
    let mut pass = begin((&device, &mut encoder), onto_sheet, &canvas.paint, &canvas.atlas_binding);
    for (slot, buffer) in canvas.corners.iter().enumerate() {
        pass.set_vertex_buffer(slot, buffer.slice(..));
    }
    pass.set_index_buffer(canvas.indices.slice(..), IndexFormat::Uint32);
    pass.draw_indexed(0..canvas.index_count, 0, 0..1);
    drop(pass);

    let make = || pipeline(&device, &canvas.shader, ["cover", "copy"], &[], format.into());
    let copy = canvas.copy.get_or_insert_with(make);
    let entries = BindGroupEntries::single(&sheet.default_view);
    let binding = device.create_bind_group(None, &copy.get_bind_group_layout(0).into(), &entries);
    let onto_window = window.out_texture_color_attachment(Some(LinearRgba::BLACK))?;
    begin((&device, &mut encoder), onto_window, copy, &binding).draw(0..3, 0..1);
    queue.submit([encoder.finish()]);
    Some(())
}

fn begin<'a>(
    (device, encoder): (&RenderDevice, &'a mut CommandEncoder),
    target: RenderPassColorAttachment,
    pipeline: &'a RenderPipeline,
    binding: &'a BindGroup,
) -> TrackedRenderPass<'a> {
    let color_attachments = &[Some(target)];
    let pass = encoder.begin_render_pass(&RenderPassDescriptor { color_attachments, ..default() });
    let mut pass = TrackedRenderPass::new(device, pass);
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(0, binding, &[]);
    pass
}

fn pipeline(
    device: &RenderDevice,
    module: &ShaderModule,
    [vertex, fragment]: [&str; 2],
    buffers: &[RawVertexBufferLayout],
    target: ColorTargetState,
) -> RenderPipeline {
    device.create_render_pipeline(&RawRenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: RawVertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: default(),
            buffers,
        },
        fragment: Some(RawFragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: default(),
            targets: &[Some(target)],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}

fn texture(size: [u32; 2], usage: TextureUsages) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: PLAIN_BYTES,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}
