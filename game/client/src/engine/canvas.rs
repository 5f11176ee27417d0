//! Shows each frame's triangles as one mesh over one texture.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::CompositingSpace;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, Extent3d, Origin3d, RenderPipelineDescriptor,
    SpecializedMeshPipelineError, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension,
    TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use peercade_ui::{ATLAS_SIZE, Patch, theme};

use super::Client;

const SHADER: Handle<Shader> = uuid_handle!("6f0c2f0e-52c1-4b0b-9a57-0e6d1c1f7a01");
const ATLAS: Handle<Image> = uuid_handle!("6f0c2f0e-52c1-4b0b-9a57-0e6d1c1f7a02");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Paint {
    #[texture(0)]
    #[sampler(1)]
    atlas: Handle<Image>,
}

/// What is still to be written into the texture.
#[derive(Default, Resource)]
struct Patches(Vec<Patch>);

pub fn plugin(app: &mut App) {
    let [red, green, blue] = theme::GROUND.rgb;
    app.add_plugins(Material2dPlugin::<Paint>::default())
        .insert_resource(ClearColor(Color::srgb(red, green, blue)))
        .add_systems(Startup, spawn);
    app.sub_app_mut(RenderApp)
        .init_resource::<Patches>()
        .add_systems(ExtractSchedule, collect_patches)
        .add_systems(Render, write_patches.in_set(RenderSystems::PrepareResources));
}

fn spawn(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<Paint>>,
) -> Result {
    shaders.insert(&SHADER, Shader::from_wgsl(include_str!("canvas.wgsl"), "canvas.wgsl"))?;
    let (format, usage) = (TextureFormat::Rgba8Unorm, RenderAssetUsages::default());
    images.insert(
        &ATLAS,
        Image::new_uninit(extent(ATLAS_SIZE), TextureDimension::D2, format, usage),
    )?;
    commands.spawn((Camera2d, Msaa::Off, CompositingSpace::Srgb));
    commands.spawn((
        Mesh2d(meshes.add(Mesh::new(PrimitiveTopology::TriangleList, usage))),
        MeshMaterial2d(paints.add(Paint { atlas: ATLAS })),
        NoFrustumCulling,
    ));
    Ok(())
}

/// Replaces the mesh with this frame's.
pub(super) fn show(
    mut client: ResMut<Client>,
    window: Single<&Window>,
    canvas: Single<(&Mesh2d, &mut Transform)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (handle, mut transform) = canvas.into_inner();
    let pixel = window.scale_factor().recip();
    *transform = Transform::from_xyz(-window.width() / 2.0, window.height() / 2.0, 0.0)
        .with_scale(Vec3::new(pixel, -pixel, 1.0));

    let peercade_ui::Mesh { positions, uvs, colors, indices, .. } =
        std::mem::take(&mut client.output.mesh);
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(indices));
    Ok(meshes.insert(&handle.0, mesh)?)
}

fn collect_patches(mut main: ResMut<MainWorld>, mut patches: ResMut<Patches>) {
    if let Some(mut client) = main.get_resource_mut::<Client>() {
        patches.0.append(&mut client.output.patches);
    }
}

/// Changing the image asset instead would upload the whole texture for each new glyph.
fn write_patches(
    mut patches: ResMut<Patches>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    let Some(atlas) = images.get(&ATLAS) else { return };
    for Patch { at: [x, y], bitmap } in patches.0.drain(..) {
        queue.write_texture(
            TexelCopyTextureInfo {
                origin: Origin3d { x, y, z: 0 },
                ..atlas.texture.as_image_copy()
            },
            &bitmap.rgba,
            TexelCopyBufferLayout { bytes_per_row: Some(bitmap.size[0] * 4), ..default() },
            extent(bitmap.size),
        );
    }
}

fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}

impl Material2d for Paint {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Paint>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for target in descriptor.fragment.iter_mut().flat_map(|it| &mut it.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}
