//! A room's code, its links, and a link as a QR code.

use peercade_transport::Invitation;
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::reach;
use crate::phones::Phones;
use crate::platform;
use crate::room::Address;
use crate::screens::qr::Qr;

const COPIED_SECONDS: f32 = 2.0;

/// The ways to invite a friend.
#[derive(Default)]
pub struct Inviting {
    qr: Qr,
    /// The link that the player has picked in place of the best.
    picked: Option<Invitation>,
    /// Whether a link is shown large.
    pub enlarged: bool,
    /// When the link was last to be copied, and whether that worked.
    copied: Option<(f32, bool)>,
}

impl Inviting {
    /// The link on show.
    pub fn link<'a>(&self, address: &'a Address) -> Option<&'a Invitation> {
        let links = &address.invitations.links;
        links.iter().find(|&link| Some(link) == self.picked.as_ref()).or(links.first())
    }

    /// Draws the code, and buttons that copy the link and show it large.
    pub fn header(&mut self, ui: &mut Ui, mut row: Rect, address: &Address) {
        let link = self.link(address).map(|it| it.invite.to_string());
        let qr =
            Button::symbol("qr", "ui/qr", "Show the link and its QR code").enabled(link.is_some());
        self.enlarged |= ui.button(row.cut_right(theme::ROW), qr);
        row.cut_right(8.0);
        let narrow = row.w < 420.0;
        let width = if narrow { 88.0 } else { 130.0 };
        if platform::can_share() {
            let share = Button::new("Share").id("share-link").icon("ui/share").color(theme::INFO);
            if ui.button(row.cut_right(width), share.enabled(link.is_some())) {
                link.iter().for_each(|link| platform::share(link));
            }
            row.cut_right(8.0);
        }
        // A narrow screen that can share copies from the large code.
        if !(narrow && platform::can_share()) {
            self.copy_button(ui, row.cut_right(width), link.as_deref(), narrow);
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
    pub fn panel(&mut self, ui: &mut Ui, panel: Rect, address: &Address, phones: &Phones) {
        ui.panel(panel);
        let (mut inner, shown) = (panel.inset(12.0), self.link(address));
        let link = shown.map(|it| it.invite.to_string());
        if let Some(shown) = shown {
            let side = inner.h.min(inner.w * 0.42);
            let mut left = inner.cut_left(side);
            self.qr.show(ui, left.cut_top(side), &to_scan(shown, phones));
            if phones.choosing_link(shown).is_some() && left.h >= 30.0 {
                let style = Text::new(12.0).center().color(theme::MUTED);
                ui.label("Also for a phone as a controller", left, style);
            }
            inner.cut_left(12.0);
        }
        ui.label("Invite friends", inner.cut_top(26.0), Text::new(18.0).title());
        // A long link cannot be read off, and is shown with the large code.
        if let Some(link) = link.filter(|link| is_short(link)) {
            let (page, code) = link.split_at(link.find('#').unwrap_or(0));
            for line in [page, code] {
                ui.whole_label(line, inner.cut_top(19.0), Text::SMALL.color(theme::INFO));
            }
            inner.cut_top(4.0);
        }
        let text = reach::sentence(ui, address, shown);
        ui.label(text, inner.cut_top(66.0), Text::new(12.0).color(theme::MUTED));
    }

    /// Draws the QR code large, if that was asked for, with a way to the other links.
    pub fn dialog(&mut self, ui: &mut Ui, address: &Address, phones: &Phones) {
        let Some(shown) = self.link(address).filter(|_| self.enlarged) else {
            self.enlarged = false;
            return;
        };
        let (link, links) = (shown.invite.to_string(), &address.invitations.links);
        let chooser = if links.len() > 1 { theme::ROW + theme::GAP } else { 0.0 };
        let upright = ui.screen().h > 520.0;
        let mut room =
            if upright { ui.dialog(340.0, 490.0 + chooser) } else { ui.dialog(580.0, 260.0) };
        let square = match upright {
            true => room.row((room.h - 190.0 - chooser).min(300.0)),
            false => room.cut_left(room.h.min(room.w * 0.42) + 14.0).pad(7.0, 0.0),
        };
        self.qr.show(ui, square, &to_scan(shown, phones));
        if links.len() > 1 {
            let step = ui.stepper(room.row(theme::ROW), "For", reach::name(&shown.reach));
            let at = links.iter().position(|it| it == shown).unwrap_or(0) as i32;
            if step != 0 {
                self.picked =
                    Some(links[(at + step).rem_euclid(links.len() as i32) as usize].clone());
                self.copied = None;
            }
        }
        let [copy, close] = room.cut_bottom(theme::ROW).columns(theme::GAP);
        let style = if is_short(&link) { Text::BODY } else { Text::new(12.0) };
        ui.prose(&mut room, &link, style.center().color(theme::INFO));
        let text = reach::sentence(ui, address, Some(shown));
        ui.paragraph(text, room, Text::SMALL.center());
        self.copy_button(ui, copy, Some(&link), false);
        self.enlarged = !ui.button(close, Button::new("Close").primary().key(Key::Escape));
    }

    fn copy_button(&mut self, ui: &mut Ui, rect: Rect, link: Option<&str>, narrow: bool) {
        self.copied.take_if(|(at, _)| ui.time() > *at + COPIED_SECONDS);
        let button = match self.copied {
            Some((_, true)) => Button::new("Copied").icon("ui/check").color(theme::GOOD),
            Some((_, false)) => Button::new("Not copied").color(theme::BAD),
            None => Button::new(if narrow { "Link" } else { "Copy link" })
                .spoken("Copy link")
                .icon("ui/copy")
                .color(theme::INFO),
        };
        if ui.button(rect, button.id("copy-link").enabled(link.is_some())) {
            let worked = link.is_some_and(platform::copy);
            // Shown large, the link can at least be read off or scanned.
            self.enlarged |= !worked;
            self.copied = Some((ui.time(), worked));
            ui.announce(if worked { "Copied" } else { "Not copied" });
        }
        if self.copied.is_some() {
            ui.redraw_in(0.25);
        }
    }
}

/// Whoever scans a code is at this screen, and so may use their phone as a controller instead.
fn to_scan(invitation: &Invitation, phones: &Phones) -> String {
    phones.choosing_link(invitation).unwrap_or_else(|| invitation.invite.to_string())
}

/// Whether somebody could read it off and type it.
fn is_short(link: &str) -> bool {
    link.len() <= 44 && !link.contains(['+', '['])
}
