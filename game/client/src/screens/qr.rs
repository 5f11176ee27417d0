//! A link as a QR code.

use peercade_ui::{Color, Rect, Ui, theme};
use qrcode::{EcLevel, QrCode};

/// The clear modules that a scanner needs round a code.
const QUIET_ZONE: f32 = 3.0;

/// The link that was drawn last, and its code unless it is too long for one.
#[derive(Default)]
pub struct Qr(Option<(String, Option<QrCode>)>);

impl Qr {
    /// Draws the code of `link` as large as fits in `area`.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, link: &str) {
        self.0.take_if(|(drawn, _)| drawn != link);
        let made = || (link.to_owned(), QrCode::with_error_correction_level(link, EcLevel::L).ok());
        let (_, Some(code)) = self.0.get_or_insert_with(made) else { return };
        let (width, pixel) = (code.width(), ui.pixel());
        let across = width as f32 + 2.0 * QUIET_ZONE;
        // Whole pixels keep every module the same size.
        let module = (area.size().min_element() / across / pixel).floor().max(1.0) * pixel;
        let paper = area.centered(module * across, module * across);
        ui.round_rect(paper, module * 2.0, Color::WHITE);
        let corner = ((paper.min() + module * QUIET_ZONE) / pixel).round() * pixel;
        let cells = Rect::between(corner, corner + module * width as f32).grid(width, width, 0.0);
        for (cell, _) in cells.zip(code.to_colors()).filter(|(_, it)| *it == qrcode::Color::Dark) {
            ui.rect(cell, theme::INK);
        }
    }
}
