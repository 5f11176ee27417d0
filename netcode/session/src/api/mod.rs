//! The values that go into and come out of a [`Room`](crate::Room).

mod action;
mod config;
mod event;
mod lobby_view;
mod net;
mod result;
mod view;

pub use action::{Action, HostAction, Reaction, Resume, Rotation, Ticket, Wins};
pub use config::{Config, Entry};
pub use event::{DesyncReport, Event, Recording};
pub use lobby_view::{Blocker, CupView, LobbyView, MemberView, Place, PlayerView};
pub use net::{Channel, Endpoints, LinkId, NetEvent, ServerRole, Transmit};
pub use result::MatchResult;
pub(crate) use view::PATH_ADVICE;
pub use view::{
    Audience, ChatLine, Closed, Control, Hold, LinkQuality, Path, PlayView, SeatView, Status, View,
};
