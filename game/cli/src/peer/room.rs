//! Which room `peer` goes to.

use anyhow::{Context, Result};
use peercade_profile::{LastRoom, Profile};
use peercade_transport::{IceServers, Invite, Network, RelayList, Server};

#[derive(clap::Args)]
#[command(next_help_heading = "Room")]
#[command(group = clap::ArgGroup::new("where").required(true).args(["server", "link", "relays"]))]
pub struct RoomFlags {
    /// The signaling server: ws://HOST:PORT/ws, or ws://HOST:PORT for a stock matchbox_server
    #[arg(long, value_name = "URL", requires = "room")]
    server: Option<Server>,
    /// The room's code on that server
    #[arg(long, value_name = "CODE", conflicts_with_all = ["link", "relays"])]
    room: Option<String>,
    /// Join by an invitation. A link to relays counts as consent to use them
    #[arg(long, value_name = "TEXT")]
    link: Option<String>,
    /// With --host: meet through these Nostr relays and no others
    #[arg(long, value_name = "URL,…", requires = "host")]
    relays: Option<RelayList>,
    /// For relays, or a server that names none: stun:HOST:PORT,turn:USER:PASSWORD@HOST:PORT
    #[arg(long, value_name = "URL,…")]
    ice: Option<IceServers>,
}

impl RoomFlags {
    /// The room that the flags name. A host on relays that was killed returns to the room it had.
    pub fn network(&self, profile: &Profile) -> Result<Network> {
        let settings = profile.settings();
        let ice = match &self.ice {
            // Only a new room on relays would fall back to a public server.
            None if self.relays.is_none() => settings.ice.parse().ok(),
            None if !settings.ice.is_empty() => {
                Some(settings.ice.parse().context("the setting `ice`")?)
            }
            given => given.clone(),
        };
        let invite = match (&self.server, &self.room, &self.link) {
            (Some(server), Some(room), _) => Invite::on_server(server.clone(), room.parse()?),
            (_, _, Some(link)) => Invite::parse(link, settings.server.parse().ok().as_ref())?,
            _ => {
                let new = Invite::on_relays(
                    self.relays.clone(),
                    ice.clone(),
                    settings.page.parse().ok(),
                )?;
                let last = profile.room().filter(|room| room.hosted);
                let code = last.and_then(|room| {
                    let same = Invite { code: room.code.parse().ok()?, ..new.clone() };
                    (same.to_string() == room.server).then_some(same.code)
                });
                let invite = Invite { code: code.unwrap_or(new.code), ..new };
                let (server, code) = (invite.to_string(), invite.code.to_string());
                profile.set_room(Some(&LastRoom { server, code, hosted: true, setup: None }));
                invite
            }
        };
        Ok(Network { invite, ice: ice.unwrap_or_default() })
    }

    /// Has the next start make a new room.
    pub fn forget(&self, profile: &Profile) {
        if self.relays.is_some() {
            profile.set_room(None);
        }
    }

    /// What `joined` calls the room: its code, as it was typed.
    pub fn name(&self, invite: &Invite) -> String {
        self.room.as_ref().map_or_else(|| invite.code.to_string(), |room| room.trim().to_owned())
    }
}
