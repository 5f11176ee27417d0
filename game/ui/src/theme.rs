//! The one look that every screen and game shares.

use crate::Color;

/// Behind everything.
pub const GROUND: Color = Color::hex(0x0d0b21);
/// Outlines in art, and text on bright fills.
pub const INK: Color = Color::hex(0x14102e);
/// A panel on the ground.
pub const PANEL: Color = Color::hex(0x1b1740);
/// A button or a row on a panel.
pub const RAISED: Color = Color::hex(0x2e2866);
/// Borders and dividers.
pub const LINE: Color = Color::hex(0x453d8c);
/// Text.
pub const TEXT: Color = Color::hex(0xf6f3ff);
/// Text of second rank.
pub const MUTED: Color = Color::hex(0xaaa3d9);
/// What to press, and what was won.
pub const GOLD: Color = Color::hex(0xffc93c);
/// Ready, healthy, gained.
pub const GOOD: Color = Color::hex(0x3ddc97);
/// Failed, hurt, lost.
pub const BAD: Color = Color::hex(0xff5d73);
/// Links, selections and the keyboard's focus.
pub const INFO: Color = Color::hex(0x4cc9f0);

/// The corner radius of a panel.
pub const RADIUS: f32 = 14.0;
/// The space between neighbours.
pub const GAP: f32 = 10.0;
/// The height of a button or a row: enough for a finger.
pub const ROW: f32 = 44.0;

/// Each seat's colour. [`Ui::seat_color`](crate::Ui::seat_color) follows the player's preference.
pub(crate) const SEATS: [u32; 8] =
    [0xffc93c, 0x4cc9f0, 0xff5d8f, 0x3ddc97, 0xa78bfa, 0xff8c42, 0xf1eefc, 0x4361ee];
/// Seat colours that also differ in lightness, after Okabe and Ito.
pub(crate) const SEATS_COLOR_BLIND: [u32; 8] =
    [0xf0e442, 0x56b4e9, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0xffffff, 0x0072b2];
/// Each seat's shape, so that nothing rests on colour alone.
pub const EMBLEMS: [&str; 8] = [
    "ui/star",
    "ui/drop",
    "ui/heart",
    "ui/triangle",
    "ui/moon",
    "ui/square",
    "ui/bolt",
    "ui/diamond",
];

/// The ground and the ink of what belongs to a team: dark for the first, and light for the second.
pub fn team_shades(team: usize) -> (Color, Color) {
    if team.is_multiple_of(2) { (INK, TEXT) } else { (TEXT, INK) }
}
