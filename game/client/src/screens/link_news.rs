//! Tells the player when the game that served their room goes, on whichever screen they are.

use peercade_ui::Ui;

use super::toasts::Toasts;
use crate::platform;
use crate::room::Address;

/// How long another desktop has to take over before the room is said to have none.
const PATIENCE_SECONDS: f32 = 6.0;

/// What is known of the room's server.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LinkNews {
    #[default]
    None,
    /// It has been gone since then.
    Gone(f32),
    ToldOfNoLink,
    ToldOfNewLink,
}

impl LinkNews {
    /// Call it every frame.
    pub fn follow(&mut self, ui: &mut Ui, address: &Address, toasts: &mut Toasts) {
        *self = match (*self, address.link()) {
            _ if !address.invitations.first_is_gone => LinkNews::None,
            (LinkNews::ToldOfNewLink, Some(_)) | (LinkNews::ToldOfNoLink, None) => return,
            (_, Some(_)) => {
                toasts.warn(match address.new_page() {
                    Some(_) => "The room has a new link. To reload, use Reload in the game's menu, not the browser's.",
                    None if platform::IS_WEB => "The room has a new link, for desktops. This page cannot be reloaded.",
                    None => "The game that served this room is out of reach, so the room has a new link.",
                });
                LinkNews::ToldOfNewLink
            }
            (LinkNews::Gone(since), None) if ui.time() >= since + PATIENCE_SECONDS => {
                toasts.warn(
                    "The game that served this room is out of reach, so nobody can join or reload.",
                );
                LinkNews::ToldOfNoLink
            }
            (LinkNews::Gone(since), None) => LinkNews::Gone(since),
            (_, None) => LinkNews::Gone(ui.time()),
        };
        if let LinkNews::Gone(_) = self {
            ui.redraw_in(1.0);
        }
    }
}
