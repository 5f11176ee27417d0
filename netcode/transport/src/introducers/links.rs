//! Which links to hand out, given which introducers work.

use super::routes::Via;
use super::{FIRST, Introducers};
use crate::signaling::Signaling;
use crate::{Invitation, Invitations, Invite, OutsidePort, Reach};

impl Introducers {
    pub fn invitations(&self) -> Invitations {
        let first = self.servers.get(&FIRST);
        let first_is_gone =
            self.is_guest_of_a_game() && first.is_some_and(|it| it.standing.is_lost);
        let mut others = self.servers.range(FIRST..Via::Relays).map(|(_, it)| it);
        // A server of its own is expected back. A game is not.
        let current = first
            .filter(|_| !first_is_gone)
            .or_else(|| others.find(|it| it.standing.is_connected()));
        let invitations = match (current, &self.served) {
            (Some(current), _) => self.on_server(&current.introducer),
            (None, Some(served)) => self.with_relays(served.invitations()),
            (None, None) if first_is_gone => {
                Invitations { links: Vec::new(), ..self.invite.clone().into() }
            }
            (None, None) => self.invite.clone().into(),
        };
        Invitations { first_is_gone, ..invitations }
    }

    fn on_server(&self, signaling: &Signaling) -> Invitations {
        let (server, code) = (&signaling.server, &self.invite.code);
        let link = |server, reach| Invitation {
            invite: Invite::on_server(server, code.clone()),
            reach,
            has_page: signaling.has_page(),
        };
        let public = signaling.public().filter(|public| public != server);
        let is_lan = server.is_local() && (public.is_some() || signaling.owner().is_some());
        let own = link(server.clone(), if is_lan { Reach::Lan } else { Reach::Server });
        let links =
            public.map(|it| link(it, Reach::Server)).into_iter().chain([own.clone()]).collect();
        Invitations { links, ..own.invite.into() }
    }

    fn with_relays(&self, mut own: Invitations) -> Invitations {
        let relays = self
            .relays
            .as_ref()
            .map(|(invite, it)| (Invitation::from(invite.clone()), &it.standing));
        own.relay_failure = relays.as_ref().and_then(|(_, standing)| standing.failure.clone());
        let is_direct = own.links.first().is_some_and(|it| it.reach == Reach::Internet);
        let mut is_settled = own.outside_port != Some(OutsidePort::Asking);
        if let Some((link, standing)) = relays.filter(|(_, it)| it.failure.is_none()) {
            // Browsers warn of a plain-HTTP page at a public address, so a page elsewhere goes first.
            let is_first = link.has_page || !is_direct;
            is_settled = (is_settled || link.has_page) && (standing.is_connected() || !is_first);
            own.links.insert(usize::from(!is_first), link);
        }
        // The first link is the one that gets sent, so there is none while a better one may follow.
        own.links.retain(|_| is_settled);
        own
    }
}
