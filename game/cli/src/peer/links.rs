//! What `peer` says of the links that lead into its room.

use anyhow::{Result, bail};
use peercade_transport::{Invitations, OutsidePort, Reach};

use super::report::{Link, Report};

/// The links that have been printed.
#[derive(Default)]
pub struct Links(Option<Vec<Link>>);

impl Links {
    /// Whether `joined` has been printed.
    pub fn has_joined(&self) -> bool {
        self.0.is_some()
    }

    /// `joined` once it is known which links work, and after that each change. Fails if the room
    /// was meant for the internet, and never gets a link for it.
    pub fn report(&mut self, room: String, invitations: &Invitations) -> Result<Option<Report>> {
        let is_public =
            |reach: &Reach| matches!(reach, Reach::Relays | Reach::Internet | Reach::Ipv6);
        match &invitations.outside_port {
            Some(OutsidePort::Asking) => return Ok(None),
            _ if invitations.links.is_empty() && invitations.own_port.is_some() => return Ok(None),
            Some(OutsidePort::Closed(why))
                if !self.has_joined()
                    && !invitations.links.iter().any(|it| is_public(&it.reach)) =>
            {
                let advice = "meet through --relays, or name a port that is forwarded by hand with --forwarded";
                bail!("{why}; {}", invitations.relay_failure.as_deref().unwrap_or(advice));
            }
            _ => {}
        }
        let links = Vec::from_iter(invitations.links.iter().map(Link::from));
        let link = links.first().map(|it| it.link.clone());
        Ok(match self.0.replace(links.clone()) {
            None => Some(Report::Joined {
                room,
                link: link.unwrap_or(invitations.way_back.to_string()),
                links,
            }),
            Some(old) => (old != links).then_some(Report::Link { link, links }),
        })
    }
}

/// What keeps a link from working, though others may.
pub fn warnings(invitations: &Invitations) -> [Option<String>; 2] {
    let port = match &invitations.outside_port {
        Some(OutsidePort::Closed(why)) => Some(why.clone()),
        _ => None,
    };
    [port, invitations.relay_failure.clone()]
}
