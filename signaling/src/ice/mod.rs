//! Tells a client how to get through routers, and tells it again when that changes.

mod servers;

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant, SystemTime};

use matchbox_protocol::PeerId;
use tokio::sync::watch;
use tokio::time;
use url::Host;

pub use self::servers::IceServers;
use crate::connection::Caller;
use crate::game::Outside;
use crate::rooms::Membership;
use crate::shared::Shared;
use crate::wire::{self, Notice};
use crate::{interfaces, public};

/// Looks after one peer.
pub struct Advisor<'a> {
    shared: &'a Shared,
    caller: &'a Caller,
    member: &'a Membership,
    /// The peer that is the server's own game.
    owner: Option<PeerId>,
    outside: watch::Receiver<Option<Outside>>,
    public_name: watch::Receiver<Option<Host>>,
    told: IceServers,
}

impl<'a> Advisor<'a> {
    pub fn new(
        shared: &'a Shared,
        caller: &'a Caller,
        member: &'a Membership,
        owner: Option<PeerId>,
    ) -> Advisor<'a> {
        let name = caller.host.as_ref().map(|(name, _)| name).filter(|it| public::is_public(it));
        let (outside, public_name) = (shared.outside.subscribe(), member.public_name(name));
        Advisor { shared, caller, member, owner, outside, public_name, told: IceServers::default() }
    }

    /// Whether the peer is on the server's own side of any router.
    pub fn is_inside(&self) -> bool {
        interfaces::is_local(self.caller.address)
    }

    /// What can be said without looking up a name.
    pub fn first_offer(&mut self) -> IceServers {
        let outside = self
            .outside_name()
            .and_then(|it| if let Host::Ipv4(ip) = it { Some(ip) } else { None });
        self.told = self.offer(outside);
        self.told.clone()
    }

    /// Sends the peer each change, and new TURN credentials when half of their time is over.
    pub async fn keep_current(&mut self) -> Infallible {
        let ice = &self.shared.config.ice;
        let renewal = Duration::from_secs(ice.turn_seconds.get().into()) / 2;
        let (mut is_first, is_inside) = (true, self.is_inside());
        loop {
            let name = self.outside_name();
            let outside =
                if let Some(name) = name { Box::pin(public::resolve(&name)).await } else { None };
            let offer = self.offer(outside);
            let is_news =
                if is_first { offer.outside != self.told.outside } else { offer != self.told };
            if is_news {
                self.member.queue.push(wire::encode(&Notice::Ice(offer.clone())), Instant::now());
            }
            (self.told, is_first) = (offer, false);
            tokio::select! {
                Ok(()) = self.outside.changed() => {}
                Ok(()) = self.public_name.changed(), if is_inside => {}
                () = time::sleep(renewal) => {}
            }
        }
    }

    /// For a peer that is inside: what the internet calls the router that it shares with the server.
    fn outside_name(&self) -> Option<Host> {
        let known = self.outside.borrow().as_ref().map(|it| it.address.host.clone());
        known.or_else(|| self.public_name.borrow().clone()).filter(|_| self.is_inside())
    }

    fn offer(&self, outside: Option<Ipv4Addr>) -> IceServers {
        let (config, host) = (&self.shared.config.ice, self.caller.host.as_ref());
        let is_called = |it: &Outside| host.is_some_and(|(name, _)| *name == it.address.host);
        let mapped = self.outside.borrow().clone().filter(is_called).and_then(|it| it.udp);
        let own_stun = host.zip(self.shared.stun_port).map(|((name, called), own)| {
            // A router may forward another port, for UDP as for TCP.
            let forwarded = called.filter(|&port| port != own && config.stun_bind.is_none());
            let forwarded =
                forwarded.filter(|_| public::is_public(name) && !self.caller.is_proxied);
            let guessed = || forwarded.into_iter().chain([own]).collect();
            (name, mapped.map_or_else(guessed, |it| vec![it.port()]))
        });
        let mut offer = IceServers::offer(config, own_stun, self.member.id, SystemTime::now());
        (offer.outside, offer.shared_with) = (outside, mapped.and(self.owner));
        offer
    }
}
