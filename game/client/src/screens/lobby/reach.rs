//! Who can get into a room, and what keeps the others out.

use peercade_transport::{Invitation, OutsidePort, Reach};
use peercade_ui::{Button, Rect, Text, Ui, theme};

use crate::platform;
use crate::room::Address;
use crate::screens::navigation::Request;
use crate::screens::words;

/// Whom a link is for, in a word or two.
pub fn name(reach: &Reach) -> &str {
    match reach {
        Reach::Server | Reach::Internet => "Anyone",
        Reach::Relays => "Anyone, by relay",
        Reach::Ipv6 => "IPv6",
        Reach::Lan => "This network",
        Reach::Interface(name) => name,
    }
}

/// Who can use `link`, or why there is none.
pub fn sentence(ui: &mut Ui, address: &Address, link: Option<&Invitation>) -> &'static str {
    let is_own = address.invitations.own_port.is_some();
    let Some(Invitation { reach, has_page, .. }) = link else {
        return match address.invitations.outside_port {
            Some(OutsidePort::Asking) => "Asking your router for a port…",
            _ if is_own => "Reaching the relays…",
            _ => "No link leads here just now.",
        };
    };
    if is_own && *reach != Reach::Relays && platform::is_web_building() {
        ui.redraw_in(1.0);
        return "Browsers can join in a few minutes: their page is being built.";
    }
    match (reach, has_page) {
        (Reach::Relays, false) => {
            "Friends paste this link into their desktop game. For browsers, name a page in the settings."
        }
        (Reach::Lan, false) => {
            "For the desktop game on this network only: this build has no browser client."
        }
        (_, false) => "For the desktop game only: this build has no browser client.",
        (Reach::Server, true) => "Send the link, or let them scan the code.",
        (Reach::Relays, true) => {
            "Send the link, or let them scan the code. It works from anywhere."
        }
        (Reach::Internet, true) => {
            "It leads straight here, from anywhere else. This network has a link of its own."
        }
        (Reach::Ipv6, true) => "For friends who have IPv6, if your router lets them in.",
        (Reach::Lan, true) => "This link works on this network only. It opens in any browser.",
        (Reach::Interface(_), true) => {
            "For friends on another of this computer's networks, such as a VPN."
        }
    }
}

/// Draws what the player can do to let more friends in, or to be able to reload.
pub fn offers(ui: &mut Ui, column: &mut Rect, address: &Address) -> Option<Request> {
    let note = Text::new(12.0).color(theme::INFO);
    if address.new_page().is_some() {
        ui.prose(
            column,
            "This page came from a game that has gone. Reload it here, not with the browser.",
            note,
        );
        let reload = Button::new("Reload").icon("ui/again").irreversible();
        return ui.button(column.row(theme::ROW), reload).then_some(Request::Reload);
    }
    address.port_failure()?;
    let relays = Button::new("Use public relays").id("use-relays").color(theme::GOLD);
    (address.relays.is_none() && ui.button(column.row(theme::ROW), relays))
        .then_some(Request::AddRelays)
}

/// Says why a room that relays keep open has no link without them.
pub fn note(ui: &mut Ui, column: &mut Rect, address: &Address) {
    if let (Some(OutsidePort::Closed(why)), None) =
        (&address.invitations.outside_port, address.port_failure())
    {
        let text = words::sentence(&format!("Friends far away come through relays, since {why}"));
        ui.prose(column, &text, Text::new(12.0).color(theme::MUTED));
    }
}
