//! The link that brings a friend into a room.

use std::fmt;

use super::{AddressError, RoomCode, Server};

/// A room on a server. It displays as the link to hand out, `http://HOST:PORT/#CODE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// Who introduces the players.
    pub server: Server,
    /// Which room.
    pub code: RoomCode,
}

impl Invite {
    /// Reads a link, alone or in the message that it came with, or a code on the `usual` server.
    pub fn parse(pasted: &str, usual: Option<&Server>) -> Result<Invite, AddressError> {
        let is_address = |text: &str| text.contains(['/', ':', '.']);
        let link = pasted.split_whitespace().find_map(|word| {
            let (server, code) = word.split_once('#')?;
            is_address(server).then_some((server, code))
        });
        let Some((server, code)) = link else {
            if pasted.contains('/') {
                return Err(AddressError::NoCode);
            }
            let code = pasted.parse()?;
            return Ok(Invite { server: usual.ok_or(AddressError::NoServer)?.clone(), code });
        };
        // Sentences and chat programs put punctuation around a link.
        let server = server.trim_start_matches(['<', '(', '"', '\'', '“']).parse()?;
        let code = code.trim_end_matches(|c: char| !c.is_alphanumeric()).replace("%20", "");
        Ok(Invite { server, code: code.parse()? })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.server.page(), self.code)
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
            let invite = Invite { server: server.parse().unwrap(), code: "K7QM".parse().unwrap() };
            assert_eq!(invite.to_string(), link);
            assert_eq!(Invite::parse(link, None), Ok(invite));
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
