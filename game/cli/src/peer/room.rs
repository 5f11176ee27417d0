//! Which room `peer` goes to.

use anyhow::{Context, Result, bail};
use peercade_profile::{InternetAccess, LastRoom, Preferences, Profile};
use peercade_transport::{
    Exposure, IceServers, Invitations, Invite, Network, OutsidePort, OwnServer, PublicAddress,
    RelayList, RoomCode, Server,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Room")]
#[command(group = clap::ArgGroup::new("where").required(true).multiple(true).args(["server", "link", "serve", "relays"]))]
pub struct RoomFlags {
    /// The signaling server: ws://HOST:PORT/ws, or ws://HOST:PORT for a stock matchbox_server
    #[arg(long, value_name = "URL", requires = "room", conflicts_with_all = ["link", "serve", "relays"])]
    server: Option<Server>,
    /// The room's code on that server
    #[arg(long, value_name = "CODE", conflicts_with_all = ["link", "serve", "relays"])]
    room: Option<String>,
    /// Join by an invitation. A link to relays counts as consent to use them
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["serve", "relays"])]
    link: Option<String>,
    /// With --host: run the room's own server, as the desktop game does
    #[arg(long, value_name = "WHO", requires = "host", ignore_case = true)]
    serve: Option<Serve>,
    /// With --serve internet: do not ask the router, since this leads to the same port here, for TCP and UDP
    #[arg(long, value_name = "HOST:PORT", requires = "serve")]
    forwarded: Option<PublicAddress>,
    /// With --host: meet through these Nostr relays and no others
    #[arg(long, value_name = "URL,…", requires = "host")]
    relays: Option<RelayList>,
    /// For relays, or a server that names none: stun:HOST:PORT,turn:USER:PASSWORD@HOST:PORT
    #[arg(long, value_name = "URL,…")]
    ice: Option<IceServers>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Serve {
    /// For this network
    Lan,
    /// For anyone, through a port that the router is asked for
    Internet,
}

impl RoomFlags {
    /// The room that the flags name. A host that was killed returns to the room that it made, and a
    /// guest to where its room has moved.
    pub fn network(&self, profile: &Profile) -> Result<Network> {
        let (settings, own_server) = (profile.settings(), OwnServer::default());
        let ice = match &self.ice {
            // Only a new room on relays would fall back to a public server.
            None if self.relays.is_none() => settings.ice.parse().ok(),
            None if !settings.ice.is_empty() => {
                Some(settings.ice.parse().context("the setting `ice`")?)
            }
            given => given.clone(),
        };
        let last = profile
            .room()
            .filter(|it| it.hosted && it.own_port().is_some() == self.serve.is_some());
        let mut relays = self.on_relays(&settings, ice.clone(), last.as_ref())?;
        let invite = match (&self.server, &self.room, &self.link, self.serve) {
            (Some(server), Some(room), ..) => Invite::on_server(server.clone(), room.parse()?),
            (_, _, Some(link), _) => {
                let invite = Invite::parse(link, settings.server.parse().ok().as_ref())?;
                invite
                    .server()
                    .and_then(|_| moved(profile, &invite.code, &own_server))
                    .unwrap_or(invite)
            }
            (.., Some(serve)) => {
                let code = last.as_ref().and_then(|room| room.code.parse().ok());
                let exposure = self.exposure(serve, &settings, last.as_ref())?;
                let port = last.as_ref().and_then(LastRoom::own_port);
                own_server.open(code.unwrap_or_else(RoomCode::random), port, exposure)?
            }
            _ => relays.take().context("no room is named")?,
        };
        Ok(Network { invite, ice: ice.unwrap_or_default(), own_server, relays })
    }

    fn on_relays(
        &self,
        settings: &Preferences,
        ice: Option<IceServers>,
        last: Option<&LastRoom>,
    ) -> Result<Option<Invite>> {
        let Some(relays) = &self.relays else { return Ok(None) };
        let new = Invite::on_relays(Some(relays.clone()), ice, settings.page.parse().ok())?;
        let link = last.map(|room| room.internet.relays.as_ref().unwrap_or(&room.server));
        let old = link.and_then(|link| Invite::parse(link, None).ok()).filter(Invite::uses_relays);
        Ok(Some(Invite { code: old.map_or(new.code, |old| old.code), ..new }))
    }

    fn exposure(
        &self,
        serve: Serve,
        settings: &Preferences,
        last: Option<&LastRoom>,
    ) -> Result<Exposure> {
        Ok(match (serve, self.forwarded.clone(), &*settings.forwarded) {
            (Serve::Lan, Some(_), _) => bail!("--forwarded needs --serve internet"),
            (Serve::Lan, None, _) => Exposure::Lan,
            (Serve::Internet, Some(address), _) => Exposure::Forwarded(address),
            (Serve::Internet, None, "") => {
                Exposure::Router(last.and_then(|room| room.internet.port))
            }
            (Serve::Internet, None, setting) => Exposure::Forwarded(
                setting.parse().map_err(anyhow::Error::msg).context("the setting `forwarded`")?,
            ),
        })
    }

    /// Notes a room that the flags alone would not lead back to.
    pub fn remember(&self, profile: &Profile, invitations: &Invitations, relays: Option<&Invite>) {
        let Invitations { way_back, own_port, outside_port, .. } = invitations;
        let hosted = self.serve.is_some() || self.relays.is_some();
        let internet = InternetAccess {
            wants_port: outside_port.is_some(),
            port: outside_port.as_ref().and_then(OutsidePort::number),
            relays: relays.map(Invite::to_string),
        };
        let server = way_back.server().map_or_else(|| way_back.to_string(), Server::to_string);
        let (server, code) =
            (own_port.map_or(server, LastRoom::own_server), way_back.code.to_string());
        let is_noted =
            hosted || invitations.first_is_gone || profile.room().is_some_and(|it| it.code == code);
        if is_noted {
            profile.set_room(Some(&LastRoom {
                server,
                code,
                hosted,
                setup: None,
                internet,
                cup: None,
            }));
        }
    }

    /// What `joined` calls the room: its code, as it was typed.
    pub fn name(&self, invite: &Invite) -> String {
        self.room.as_ref().map_or_else(|| invite.code.to_string(), |room| room.trim().to_owned())
    }
}

/// The room `code` where this guest last was in it, after another game had taken it over.
fn moved(profile: &Profile, code: &RoomCode, own_server: &OwnServer) -> Option<Invite> {
    let last = profile.room().filter(|room| !room.hosted && room.code == code.to_string())?;
    match last.own_port() {
        None => Some(Invite::on_server(last.server.parse().ok()?, code.clone())),
        port => own_server.open(code.clone(), port, Exposure::Lan).ok(),
    }
}
