//! The link that brings a friend into a room.

use std::fmt;

use super::pasted::{self, Link, NO_PAGE, SEPARATOR};
use super::{AddressError, Page, RelayList, RoomCode, Server, defaults};
use crate::IceServers;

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

    /// Reads a link, whatever a chat program has put around it or into it, or a code on the `usual` server.
    pub fn parse(text: &str, usual: Option<&Server>) -> Result<Invite, AddressError> {
        let Some(Link { address, code, names }) = pasted::find(text) else {
            if text.contains('/') {
                return Err(AddressError::NoCode);
            }
            let code = text.parse()?;
            return Ok(Invite::on_server(usual.ok_or(AddressError::NoServer)?.clone(), code));
        };
        let (code, has_page) = (code.parse::<RoomCode>()?, !address.eq_ignore_ascii_case(NO_PAGE));
        match names {
            Some(names) => {
                Invite::read_relays(has_page.then(|| address.parse()).transpose()?, code, &names)
            }
            None if !has_page || code.secret().is_some() => Err(AddressError::Damaged),
            None => Ok(Invite::on_server(address.parse()?, code)),
        }
    }

    fn read_relays(
        page: Option<Page>,
        code: RoomCode,
        names: &str,
    ) -> Result<Invite, AddressError> {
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

    /// Its server, unless it is on relays.
    pub fn server(&self) -> Option<&Server> {
        match &self.meeting {
            Meeting::Server(server) => Some(server),
            Meeting::Relays { .. } => None,
        }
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
    fn a_link_leads_to_its_room_whatever_a_chat_program_has_done_to_it() {
        let on_server = Invite::parse("http://10.0.0.2:3000/#K7QMX3PD", None).unwrap();
        let page = Some("ann.example/play/");
        let invites = [
            on_server,
            on_relays("nos.lol", "stun:stun.l.google.com:19302", page),
            on_relays("a.test/v2 ws://[::1]", "", page),
            on_relays("ws://10.0.0.2:7000", "", None),
        ];
        for invite in invites {
            let link = invite.to_string();
            let (page, fragment) = link.split_once('#').unwrap();
            let escaped =
                percent_encoding::utf8_percent_encode(&link, percent_encoding::NON_ALPHANUMERIC);
            let spread =
                |filler: &str| String::from_iter(link.chars().map(|c| format!("{c}{filler}")));
            let mut forms = vec![
                format!("{page}?fbclid=x#{fragment}"),
                format!("{link}?fbclid=x"),
                format!("{link}&utm_source=chat&amp;x=1"),
                format!("{page}%23{fragment}"),
                format!("{page}%2523{fragment}?fbclid=x"),
                format!("[Join me]({link})"),
                format!("[{link}]({link})"),
                format!("[url={link}]here[/url]"),
                format!("[url]{link}[/url]"),
                format!("<{link}|join>"),
                format!("<a href=\"{link}\">join</a>"),
                format!("**{link}** _now_"),
                format!("`{link}`"),
                format!("_{link}_"),
                format!("Game no.#2 is on? Here:{link}, come!\r\n"),
                format!("来玩{link}吧。"),
                format!("„{link}“"),
                format!("{link}%20see%20you"),
                format!("{link}%E2%80%8B."),
                format!("\u{feff}\u{202a}{}", spread("\u{200b}")),
                spread("\u{ad}"),
                format!("https://out.example/l.php?u={escaped}&h=x"),
            ];
            if page != NO_PAGE {
                forms.push(format!("{page}?fbclid=x%23{fragment}"));
                forms.push(format!("{page}?ref=https://chat.example/#{fragment}"));
            }
            for form in forms {
                assert_eq!(Invite::parse(&form, None).as_ref(), Ok(&invite), "{form}");
            }
        }
        let spaced = Invite::parse("(10.0.0.2:3000/#k7qm%20x3pd)", None);
        assert_eq!(spaced.unwrap().to_string(), "http://10.0.0.2:3000/#K7QMX3PD");
    }

    #[test]
    fn no_part_of_a_link_causes_a_panic() {
        let text = format!("é[x](https://ü.test/?a=%#%E2{CODE}+A+ws://[::1]:7+[é]%2) ");
        let cuts = Vec::from_iter(text.char_indices().map(|(at, _)| at));
        let parts = cuts.iter().flat_map(|&a| cuts.iter().map(move |&b| a.min(b)..b));
        assert!(parts.filter(|part| Invite::parse(&text[part.clone()], None).is_err()).count() > 0);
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
