//! The screens around the games. Each draws itself, and answers with what the player asks for.

mod cards;
mod chat_entry;
mod connecting;
pub mod consent;
mod context;
mod cup;
mod decor;
mod demo;
mod dialog;
mod files;
mod hints;
mod history;
mod home;
mod home_offers;
mod join_form;
mod link_news;
mod lobby;
mod name_box;
mod name_prompt;
mod navigation;
mod play;
mod qr;
mod readiness;
mod replay;
mod room;
mod rules;
mod saved;
mod settings;
mod stack;
#[cfg(test)]
mod tests;
mod toasts;
pub mod words;

pub use context::Context;
pub use decor::backdrop;
pub use home::Home;
pub use join_form::JoinForm;
pub use name_prompt::NamePrompt;
pub use navigation::{Request, Screen};
pub use room::RoomScreens;
pub use saved::SavedResult;
pub use settings::MAY_BE_CLEARED;
pub use stack::ScreenStack;
pub use toasts::Toasts;
