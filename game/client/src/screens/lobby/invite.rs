//! A room's code, its link, and the link as a QR code.

use peercade_ui::{Button, Color, Key, Rect, Text, Ui, theme};
use qrcode::{EcLevel, QrCode};

use crate::platform::{self, WebClient};
use crate::room::Address;

/// The clear modules that a scanner needs round a code.
const QUIET_ZONE: f32 = 3.0;
const COPIED_SECONDS: f32 = 2.0;

/// The ways to invite a friend.
#[derive(Default)]
pub struct Invitation {
    /// Inside, none if the link is too long for one.
    code: Option<Option<QrCode>>,
    enlarged: bool,
    /// When the link was last to be copied, and whether that worked.
    copied: Option<(f32, bool)>,
}

impl Invitation {
    /// Draws the code, and buttons that copy the link and show it large.
    pub fn header(&mut self, ui: &mut Ui, mut row: Rect, address: &Address) {
        self.enlarged |= ui.button(row.cut_right(theme::ROW), Button::symbol("qr", "ui/qr"));
        row.cut_right(8.0);
        let narrow = row.w < 420.0;
        let width = if narrow { 88.0 } else { 130.0 };
        if platform::can_share() {
            let share = Button::new("Share").id("share-link").icon("ui/share").color(theme::INFO);
            if ui.button(row.cut_right(width), share) {
                platform::share(&address.link);
            }
            row.cut_right(8.0);
        }
        // A narrow screen that can share copies from the large code.
        if !(narrow && platform::can_share()) {
            self.copy_button(ui, row.cut_right(width), address, narrow);
            row.cut_right(8.0);
        }
        let style = Text::new(if narrow { 23.0 } else { 28.0 }).title();
        let Some(code) = address.spoken_code() else {
            return ui.label("Internet room", row, style);
        };
        if row.w > 300.0 {
            ui.label("Room", row.cut_left(ui.measure("Room ", style) + 2.0), style);
        }
        ui.label(&code, row, style.color(theme::GOLD));
    }

    /// Draws the QR code beside the link.
    pub fn panel(&mut self, ui: &mut Ui, panel: Rect, address: &Address) {
        ui.panel(panel);
        let mut inner = panel.inset(12.0);
        let side = inner.h.min(inner.w * 0.42);
        self.qr(ui, Rect { h: side, ..inner.cut_left(side) }, &address.link);
        inner.cut_left(12.0);
        ui.label("Invite friends", inner.cut_top(26.0), Text::new(18.0).title());
        // A link to relays is too long to read off, and is shown with the large code.
        if !address.invite.uses_relays() {
            let link = address.link.replace('#', "\n#");
            let height = ui.paragraph(&link, inner, Text::SMALL.color(theme::INFO));
            inner.cut_top(height + 4.0);
        }
        ui.label(reach(address), inner.cut_top(66.0), Text::new(12.0).color(theme::MUTED));
    }

    /// Draws the QR code large, if that was asked for.
    pub fn dialog(&mut self, ui: &mut Ui, address: &Address) {
        if !self.enlarged {
            return;
        }
        let upright = ui.screen().h > 520.0;
        let mut room = if upright { ui.dialog(340.0, 470.0) } else { ui.dialog(580.0, 260.0) };
        let square =
            if upright { room.row(300.0) } else { room.cut_left(room.h + 14.0).pad(7.0, 0.0) };
        self.qr(ui, square, &address.link);
        let [copy, close] = room.cut_bottom(theme::ROW).columns(theme::GAP);
        let style = if address.invite.uses_relays() { Text::new(12.0) } else { Text::BODY };
        ui.prose(&mut room, &address.link, style.center().color(theme::INFO));
        ui.paragraph(reach(address), room, Text::SMALL.center());
        self.copy_button(ui, copy, address, false);
        self.enlarged = !ui.button(close, Button::new("Close").primary().key(Key::Escape));
    }

    fn copy_button(&mut self, ui: &mut Ui, rect: Rect, address: &Address, narrow: bool) {
        self.copied.take_if(|(at, _)| ui.time() > *at + COPIED_SECONDS);
        let button = match self.copied {
            Some((_, true)) => Button::new("Copied").icon("ui/check").color(theme::GOOD),
            Some((_, false)) => Button::new("Not copied").color(theme::BAD),
            None => Button::new(if narrow { "Link" } else { "Copy link" })
                .icon("ui/copy")
                .color(theme::INFO),
        };
        if ui.button(rect, button.id("copy-link")) {
            let worked = platform::copy(&address.link);
            // Shown large, the link can at least be read off or scanned.
            self.enlarged |= !worked;
            self.copied = Some((ui.time(), worked));
        }
        if self.copied.is_some() {
            ui.redraw_in(0.25);
        }
    }

    fn qr(&mut self, ui: &mut Ui, area: Rect, link: &str) {
        let made = || QrCode::with_error_correction_level(link, EcLevel::L).ok();
        let Some(code) = self.code.get_or_insert_with(made) else { return };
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

/// Who can use the link.
pub fn reach(address: &Address) -> &'static str {
    match (address.own_port, address.web) {
        (None, WebClient::Absent) => {
            "Friends paste this link into their desktop game. For browsers, name a page in the settings."
        }
        (None, _) if address.invite.uses_relays() => {
            "Send the link, or let them scan the code. It works from anywhere."
        }
        (None, _) => "Send the link, or let them scan the code.",
        (Some(_), WebClient::Ready) => {
            "This link works on this network only. It opens in any browser."
        }
        (Some(_), WebClient::Building) => {
            "For this network only. Browsers can join in a few minutes: their page is being built."
        }
        (Some(_), WebClient::Absent) => {
            "For the desktop game on this network only: this build has no browser client."
        }
    }
}
