//! The values that go into and come out of a [`Room`](crate::Room).

mod action;
mod config;
mod event;
mod net;
mod result;
mod view;

pub use action::{Action, HostAction, Resume, Ticket};
pub use config::{Config, Entry};
pub use event::{DesyncReport, Event, Recording};
pub use net::{Channel, Endpoints, LinkId, NetEvent, ServerRole, Transmit};
pub use result::MatchResult;
pub(crate) use view::PATH_ADVICE;
pub use view::{
    Audience, Blocker, ChatLine, Closed, Control, Hold, LinkQuality, LobbyView, MemberView, Path,
    PlayView, SeatView, Status, View,
};
