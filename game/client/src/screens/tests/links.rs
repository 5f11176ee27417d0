//! Lobbies with each kind of link. They are only drawn: nothing is contacted.

use peercade_signaling::PortError;
use peercade_transport::{Invitation, Invitations, Invite, OutsidePort, Reach};
use peercade_ui::{Device, vec2};

use super::rig::Rig;
use crate::platform::NearbyRoom;
use crate::room::Address;
use crate::screens::Request;

const LINK: &str = "http://192.168.178.200:3000/#WWMMWWMM";

pub fn on_server() -> Address {
    Invite::parse(LINK, None).unwrap().into()
}

pub fn on_relays() -> Invite {
    Invite::on_relays(None, None, "https://a-longish-name.github.io/peercade/".parse().ok())
        .unwrap()
}

fn link(address: &str, reach: Reach) -> Invitation {
    let invite = Invite::parse(&format!("http://{address}/#K7QMX3PD"), None).unwrap();
    Invitation { invite, reach, has_page: true }
}

fn lan() -> Invitation {
    link("192.168.178.123:3000", Reach::Lan)
}

/// A room on this program's own server.
fn own(links: Vec<Invitation>, outside_port: Option<OutsidePort>) -> Address {
    let invitations =
        Invitations { links, own_port: Some(3000), outside_port, ..on_server().invitations };
    Address { invitations, ..on_server() }
}

fn closed(why: &PortError) -> Address {
    own(vec![lan()], Some(OutsidePort::Closed(why.to_string())))
}

/// Checks the layout of each.
pub fn check(rig: &mut Rig) {
    let all = vec![
        link("144.128.100.200:43210", Reach::Internet),
        on_relays().into(),
        link("[2001:db8:1234:5678:9abc:def0:1234:5678]:3000", Reach::Ipv6),
        lan(),
        link("100.100.100.100:3000", Reach::Interface("tailscale0, IPv6".into())),
    ];
    let mut gone = on_server();
    (gone.invitations.links, gone.invitations.first_is_gone) = (Vec::new(), true);
    let addresses = [
        ("server", on_server()),
        ("relays", on_relays().into()),
        ("pageless", Invite::on_relays(None, None, None).unwrap().into()),
        ("own", own(vec![Invitation { has_page: false, ..lan() }], None)),
        ("asking", own(Vec::new(), Some(OutsidePort::Asking))),
        ("second nat", closed(&PortError::SecondNat)),
        ("relays stand in", Address { relays: Some(on_relays()), ..closed(&PortError::Refused) }),
        ("internet", own(all, Some(OutsidePort::Open(43210)))),
        ("gone", gone),
    ];
    for (name, address) in addresses {
        let links = address.invitations.links.len();
        rig.enter(Some(address));
        rig.check(&format!("{name} lobby"));
        for at in 0..links {
            rig.visit(if at == 0 { "qr" } else { "for-more" }, &format!("{name} code {at}"));
        }
    }
}

#[test]
fn a_lobby_without_a_port_says_why_and_offers_the_relays() {
    let mut rig = Rig::new(vec2(1100.0, 680.0), Device::Keys);
    for (why, words) in [
        (PortError::NoAnswer, "No router answers"),
        (PortError::Refused, "refuses to open a port"),
        (PortError::SecondNat, "behind another one"),
    ] {
        rig.enter(Some(closed(&why)));
        assert!(rig.shows(words), "{:?}", rig.output.texts);
        rig.click("use-relays");
        assert!(matches!(rig.requests.pop(), Some(Request::AddRelays)));
    }
}

#[test]
fn another_link_can_be_picked_and_one_that_has_gone_gives_way() {
    let mut rig = Rig::new(vec2(1100.0, 680.0), Device::Keys);
    rig.enter(Some(own(vec![lan(), link("10.8.0.2:3000", Reach::Interface("tun0".into()))], None)));
    for id in ["other-links", "for-more", "close"] {
        rig.click(id);
    }
    assert!(rig.shows("10.8.0.2") && !rig.shows("192.168."));
    rig.client().address = Some(own(vec![link("192.168.5.5:3000", Reach::Lan)], None));
    rig.settle();
    assert!(rig.shows("192.168.5.5"));
}

#[test]
fn an_outside_link_to_a_room_on_this_network_leads_there_from_inside() {
    let mut rig = Rig::new(vec2(1100.0, 680.0), Device::Keys);
    rig.nearby = vec![NearbyRoom { invite: lan().invite, label: "Ann".into() }];
    rig.click("join");
    rig.type_text(&link("44.128.0.2:3000", Reach::Internet).invite.to_string());
    rig.click("join-room");
    assert!(matches!(&rig.requests[..], [Request::Join(to)] if *to == lan().invite));
}
