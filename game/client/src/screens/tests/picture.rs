//! Draws a frame's triangles in software, so that a screen can be looked at without a window.

use std::path::Path;

use peercade_ui::{ATLAS_SIZE, Mesh, Patch, Vec2, theme, vec2};

/// The texture, as the GPU would hold it.
pub struct Painter(Vec<u8>);

const WIDTH: usize = ATLAS_SIZE[0] as usize;
const HEIGHT: usize = ATLAS_SIZE[1] as usize;

impl Painter {
    pub fn new() -> Painter {
        Painter(vec![0; 4 * WIDTH * HEIGHT])
    }

    pub fn patch(&mut self, Patch { at, bitmap }: &Patch) {
        for (row, bytes) in bitmap.rgba.chunks(4 * bitmap.size[0].max(1) as usize).enumerate() {
            let start = 4 * ((at[1] as usize + row) * WIDTH + at[0] as usize);
            self.0[start..start + bytes.len()].copy_from_slice(bytes);
        }
    }

    /// Writes a PPM file.
    pub fn write(&self, mesh: &Mesh, size: Vec2, path: &Path) {
        let (width, height) = (size.x as usize, size.y as usize);
        let mut pixels = vec![theme::GROUND.rgb; width * height];
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| index as usize);
            let [a, b, c] = corners.map(|at| Vec2::from(mesh.positions[at]));
            let (low, high, area) =
                (a.min(b).min(c), a.max(b).max(c).ceil().min(size), (b - a).perp_dot(c - a));
            for y in low.y as usize..high.y as usize {
                for x in low.x as usize..high.x as usize {
                    // A little off the middle, so that no pixel lies on an edge that two triangles share.
                    let at = vec2(x as f32 + 0.503, y as f32 + 0.507);
                    let (u, v) = ((c - b).perp_dot(at - b) / area, (a - c).perp_dot(at - c) / area);
                    if u >= 0.0 && v >= 0.0 && u + v <= 1.0 {
                        self.blend(mesh, corners, [u, v, 1.0 - u - v], &mut pixels[y * width + x]);
                    }
                }
            }
        }
        let bytes = pixels.iter().flatten().map(|channel| (channel * 255.0) as u8);
        let file = Vec::from_iter(format!("P6 {width} {height} 255\n").bytes().chain(bytes));
        std::fs::write(path, file).unwrap();
    }

    fn blend(&self, mesh: &Mesh, [a, b, c]: [usize; 3], [u, v, w]: [f32; 3], pixel: &mut [f32; 3]) {
        let mix = |a: f32, b: f32, c: f32| a * u + b * v + c * w;
        let [s, t] =
            [0, 1].map(|axis| mix(mesh.uvs[a][axis], mesh.uvs[b][axis], mesh.uvs[c][axis]));
        let [column, row] = [(s, WIDTH), (t, HEIGHT)]
            .map(|(share, all)| ((share * all as f32) as usize).min(all - 1));
        let channel = |at: usize| {
            let texel = if s < 0.0 { 255 } else { self.0[4 * (row * WIDTH + column) + at] };
            mix(mesh.colors[a][at], mesh.colors[b][at], mesh.colors[c][at]) * f32::from(texel)
                / 255.0
        };
        let opacity = channel(3);
        *pixel = [0, 1, 2].map(|at| channel(at) + pixel[at] * (1.0 - opacity));
    }
}
