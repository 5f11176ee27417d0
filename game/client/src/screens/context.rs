//! What the screens of a room work with.

use peercade_profile::Profile;

use super::join_form::JoinForm;
use super::saved::SavedResult;
use super::toasts::Toasts;
use crate::controls::Devices;

/// What outlives a room, lent to its screens for a frame.
pub struct Context<'a> {
    pub devices: &'a mut Devices,
    pub profile: &'a Profile,
    /// What the match that has just finished left in the profile.
    pub saved: Option<&'a mut SavedResult>,
    pub toasts: &'a mut Toasts,
    pub join_form: &'a mut JoinForm,
}
