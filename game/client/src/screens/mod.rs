//! The screens around the games. Each draws itself, and answers with what the player asks for.

mod cards;
mod connecting;
pub mod consent;
mod decor;
mod demo;
mod dialog;
mod files;
mod hints;
mod history;
mod home;
mod lobby;
mod name_box;
mod navigation;
mod play;
mod replay;
mod room;
mod rules;
mod settings;
mod stack;
mod toasts;
mod words;

pub use decor::backdrop;
pub use home::Home;
pub use navigation::{Request, Screen};
pub use play::SavedResult;
pub use room::RoomScreens;
pub use stack::ScreenStack;
pub use toasts::Toasts;
