//! The link that brings a friend into a room.

use std::fmt;

use percent_encoding::percent_decode_str;

use super::{AddressError, Page, RelayList, RoomCode, Server, defaults};
use crate::IceServers;

/// Stands before the `#` in the link to a room on relays, if there is no page.
const NO_PAGE: &str = "peercade:";
/// Stands before each relay or STUN server in a link, or before the letters of the public ones.
const SEPARATOR: char = '+';

/// A room, and how to find it. It displays as the link to hand out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// Who introduces the players.
    pub meeting: Meeting,
    /// Which room.
    pub code: RoomCode,
}

/// Who introduces a room's players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meeting {
    /// A signaling server. The link is `http://HOST:PORT/#CODE`.
    Server(Server),
    /// Nostr relays. The link is `PAGE#CODE+RELAY+…`, and names all that a guest will contact.
    Relays {
        /// Where the players meet.
        relays: RelayList,
        /// For those who name none of their own.
        stun: IceServers,
        /// What the link opens in a browser. Without one it has to be pasted into the game.
        page: Option<Page>,
    },
}

impl Invite {
    /// The room `code` on `server`.
    pub fn on_server(server: Server, code: RoomCode) -> Invite {
        Invite { meeting: Meeting::Server(server), code }
    }

    /// A new room on relays. For each `None` the build's default is taken.
    pub fn on_relays(
        relays: Option<RelayList>,
        ice: Option<IceServers>,
        page: Option<Page>,
    ) -> Result<Invite, AddressError> {
        let meeting = Meeting::Relays {
            relays: relays.map_or_else(|| defaults::relays().parse(), Ok)?,
            stun: ice.map_or_else(|| defaults::ice().parse(), Ok)?.without_turn(),
            page: page.map(Ok).or_else(|| defaults::page().map(str::parse)).transpose()?,
        };
        Ok(Invite { meeting, code: RoomCode::long() })
    }

    /// Reads a link, alone or in the message that it came with, or a code on the `usual` server.
    pub fn parse(pasted: &str, usual: Option<&Server>) -> Result<Invite, AddressError> {
        let is_address = |text: &str| text.contains(['/', ':', '.']);
        let link = pasted.split_whitespace().find_map(|word| {
            let (address, fragment) = word.split_once('#')?;
            is_address(address).then_some((address, fragment))
        });
        let Some((address, fragment)) = link else {
            if pasted.contains('/') {
                return Err(AddressError::NoCode);
            }
            let code = pasted.parse()?;
            return Ok(Invite::on_server(usual.ok_or(AddressError::NoServer)?.clone(), code));
        };
        // Sentences and chat programs put punctuation around a link.
        let address = address.trim_start_matches(['<', '(', '"', '\'', '“']);
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let ends_link = |c: char| c.is_alphanumeric() || c == ']' && fragment.contains('[');
        let fragment = fragment.trim_end_matches(|c| !ends_link(c));
        match (fragment.split_once(SEPARATOR), address.eq_ignore_ascii_case(NO_PAGE)) {
            (Some((code, names)), true) => Invite::read_relays(None, code, names),
            (Some((code, names)), false) => {
                Invite::read_relays(Some(address.parse()?), code, names)
            }
            (None, true) => Err(AddressError::Damaged),
            (None, false) => Ok(Invite::on_server(address.parse()?, fragment.parse()?)),
        }
    }

    fn read_relays(page: Option<Page>, code: &str, names: &str) -> Result<Invite, AddressError> {
        let code: RoomCode = code.parse()?;
        let mut urls = Vec::new();
        for name in names.split(SEPARATOR) {
            if name.chars().all(|c| c.is_ascii_alphabetic()) {
                let letters = name.to_ascii_uppercase();
                let public =
                    defaults::PUBLIC.iter().filter(|(letter, _)| letters.contains(*letter));
                urls.extend(public.map(|(_, url)| *url));
            } else {
                urls.push(name);
            }
        }
        let (stun, relays): (Vec<_>, Vec<_>) =
            urls.into_iter().partition(|url| url.to_ascii_lowercase().starts_with("stun:"));
        if code.secret().is_none() || relays.is_empty() {
            return Err(AddressError::Damaged);
        }
        let stun = stun.join(",").parse::<IceServers>()?.without_turn();
        Ok(Invite {
            meeting: Meeting::Relays { relays: relays.join(",").parse()?, stun, page },
            code,
        })
    }

    /// Whether it leads through third parties, which needs the player's consent.
    pub fn uses_relays(&self) -> bool {
        matches!(self.meeting, Meeting::Relays { .. })
    }

    /// The part of the link after the `#`.
    pub fn fragment(&self) -> String {
        let Meeting::Relays { relays, stun, .. } = &self.meeting else {
            return self.code.to_string();
        };
        let (mut letters, mut names) = (String::new(), Vec::new());
        for url in relays.urls().iter().chain(&stun.urls) {
            match defaults::PUBLIC.iter().find(|(_, public)| public == url) {
                Some((letter, _)) => letters.push(*letter),
                None => names
                    .push(url.strip_prefix("wss://").filter(|it| it.contains('.')).unwrap_or(url)),
            }
        }
        let parts = Some(&*letters).filter(|it| !it.is_empty()).into_iter().chain(names);
        parts.fold(self.code.to_string(), |fragment, part| format!("{fragment}{SEPARATOR}{part}"))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = match &self.meeting {
            Meeting::Server(server) => server.page(),
            Meeting::Relays { page, .. } => {
                page.as_ref().map_or(NO_PAGE.to_owned(), Page::to_string)
            }
        };
        write!(f, "{address}#{}", self.fragment())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_leads_back_to_its_room() {
        for (server, link) in [
            ("ws://10.0.0.2:3000/ws", "http://10.0.0.2:3000/#K7QM"),
            ("wss://example.org/play/ws", "https://example.org/play/#K7QM"),
            ("ws://example.org:3536", "ws://example.org:3536/#K7QM"),
            ("ws://ws", "ws://ws/#K7QM"),
        ] {
            let invite = Invite::on_server(server.parse().unwrap(), "K7QM".parse().unwrap());
            assert_eq!(invite.to_string(), link);
            assert_eq!(Invite::parse(link, None), Ok(invite));
        }
    }

    const CODE: &str = "AAAQEAYEAUDAOCAJBIFQYDIOB4";

    fn on_relays(relays: &str, ice: &str, page: Option<&str>) -> Invite {
        let page = page.map(|page| page.parse().unwrap());
        let invite = Invite::on_relays(relays.parse().ok(), ice.parse().ok(), page).unwrap();
        Invite { code: CODE.parse().unwrap(), ..invite }
    }

    #[test]
    fn a_link_to_relays_names_all_that_a_guest_will_contact_and_no_password() {
        let page = Some("ann.example/peercade/?from=chat");
        for (invite, link) in [
            (
                on_relays("nos.lol nostr.mom", "stun:stun.l.google.com:19302", page),
                "https://ann.example/peercade/#_+AET",
            ),
            (
                on_relays("nos.lol, a.test/v2", "turn:ann:secret@a.test", None),
                "peercade:#_+A+a.test/v2",
            ),
            (on_relays("wss://den ws://[::1]", "", None), "peercade:#_+wss://den+ws://[::1]"),
            (
                on_relays("ws://10.0.0.2:7000", "stun:10.0.0.2:3", None),
                "peercade:#_+ws://10.0.0.2:7000+stun:10.0.0.2:3",
            ),
        ] {
            let link = link.replace('_', CODE);
            assert_eq!(invite.to_string(), link);
            for pasted in
                [format!("Come! ({link})."), link.to_lowercase(), link.replace('+', "%2B")]
            {
                assert_eq!(Invite::parse(&pasted, None).as_ref(), Ok(&invite), "{pasted}");
            }
            assert_eq!(invite.code.secret(), Some(std::array::from_fn(|at| at as u8)));
        }
    }

    /// A QR code of version 4, with 33 modules to a side, holds 78 bytes.
    #[test]
    fn the_usual_link_fits_a_small_qr_code_and_each_room_has_its_own() {
        let page = || "https://a-longish-name.github.io/peercade/".parse().ok();
        let [one, other] = [(); 2].map(|()| Invite::on_relays(None, None, page()).unwrap());
        assert!(one.to_string().len() <= 78 && one.fragment().ends_with("+ABCDEST"), "{one}");
        assert_ne!(one.code.secret().unwrap(), other.code.secret().unwrap());
    }

    #[test]
    fn a_link_to_relays_that_was_cut_or_has_a_short_code_is_refused() {
        for fragment in
            [CODE.to_owned(), format!("{CODE}+ST"), format!("{CODE}+Z"), "K7QMX3PD+AB".into()]
        {
            assert_eq!(
                Invite::parse(&format!("peercade:#{fragment}"), None),
                Err(AddressError::Damaged)
            );
        }
    }

    #[test]
    fn a_link_is_found_in_the_message_around_it() {
        let invite = Invite::parse("Game #2 is on: <http://10.0.0.2:3000/#k7%20qm>!\r\n", None);
        assert_eq!(invite.unwrap().to_string(), "http://10.0.0.2:3000/#K7QM");
    }

    #[test]
    fn a_code_alone_needs_a_usual_server() {
        let usual = "example.org".parse().unwrap();
        let invite = Invite::parse(" k7 qm ", Some(&usual));
        assert_eq!(invite.unwrap().to_string(), "https://example.org/#K7QM");
        assert_eq!(Invite::parse("k7qm", None), Err(AddressError::NoServer));
        assert_eq!(Invite::parse("https://example.org/", Some(&usual)), Err(AddressError::NoCode));
    }
}
