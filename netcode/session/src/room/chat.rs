//! The chat, with the room's own notices among its lines.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::limits::{CHAT_BURST, CHAT_CHARS, CHAT_LINES, CHAT_LINES_PER_SECOND};
use crate::protocol::LobbyState;
use crate::rate_limit::RateLimit;
use crate::{Audience, ChatLine, PlayerKey, text};

#[derive(Default)]
pub(super) struct Chat {
    lines: Vec<ChatLine>,
    /// The lines without those of muted members.
    pub shown: Arc<[ChatLine]>,
    pub muted: Vec<PlayerKey>,
    rate_limits: BTreeMap<PlayerKey, RateLimit>,
    /// Who was here, and who hosted, when notices were last made.
    last_seen: Option<(Vec<(PlayerKey, String)>, PlayerKey)>,
}

impl Chat {
    /// The line that a member's `words` make, unless they are writing too fast.
    pub fn line(
        &mut self,
        now: Duration,
        lobby: &LobbyState,
        (key, own): (PlayerKey, bool),
        to: Audience,
        words: &str,
    ) -> Option<ChatLine> {
        let from = Some((key, lobby.person(key)?.name().to_owned()));
        // Lines may arrive closer together than they were sent.
        let burst = if own { CHAT_BURST } else { 2 * CHAT_BURST };
        let fresh = || RateLimit::new(CHAT_LINES_PER_SECOND, burst);
        let allowed = self.rate_limits.entry(key).or_insert_with(fresh).spend(now);
        allowed.then(|| ChatLine { from, to, text: text::clean(words, CHAT_CHARS) })
    }

    /// Adds a line, and says whether it shows.
    pub fn add(&mut self, line: ChatLine) -> bool {
        let shows = self.shows(&line);
        if self.lines.len() >= CHAT_LINES {
            self.lines.remove(0);
        }
        self.lines.push(line);
        self.refresh();
        shows
    }

    pub fn mute(&mut self, key: PlayerKey, muted: bool) {
        self.muted.retain(|&other| other != key);
        self.muted.extend(muted.then_some(key));
        self.refresh();
    }

    /// What has changed in the room since the last call.
    pub fn notices(&mut self, lobby: &LobbyState) -> Vec<String> {
        self.rate_limits.retain(|&key, _| lobby.person(key).is_some());
        let here: Vec<_> =
            lobby.here().map(|person| (person.key, person.name().to_owned())).collect();
        let Some((before, host)) = self.last_seen.replace((here.clone(), lobby.host)) else {
            return Vec::new();
        };
        let only = |these: &[(PlayerKey, String)], those: &[(PlayerKey, String)], verb: &str| {
            let missing =
                these.iter().filter(|(key, _)| those.iter().all(|(other, _)| other != key));
            missing.map(|(_, name)| format!("{name} {verb}")).collect::<Vec<_>>()
        };
        let mut notices = [only(&before, &here, "left"), only(&here, &before, "joined")].concat();
        let successor = lobby.person(lobby.host).filter(|person| person.key != host);
        notices.extend(successor.map(|person| format!("{} is the host now", person.name())));
        notices
    }

    fn shows(&self, line: &ChatLine) -> bool {
        line.from.as_ref().is_none_or(|(key, _)| !self.muted.contains(key))
    }

    fn refresh(&mut self) {
        self.shown = self.lines.iter().filter(|line| self.shows(line)).cloned().collect();
    }
}
