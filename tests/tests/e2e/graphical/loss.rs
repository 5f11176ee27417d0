//! A browser's links lose and reorder packets as the network does.

use peercade_tests::{Browser, Conditions, Host, Page, Player, isolated};

use crate::faults::{FAULTS, expect_link, set_all};
use crate::party::{ROOM, conquest};

fn drops_and_reorders_each_way_with(host: &Host, mut bob: Browser) {
    let (server, machine) = (host.server(&[]), host.neighbour());
    let uplinks = [host, &machine].map(|host| host.uplink(Conditions::default()));
    let mut ann = machine.peer("Ann", &server.url(), ROOM, &(conquest(2, 600) + " --stats"));
    ann.expect("joined");
    bob.open(&server.link(ROOM));
    bob.click("ready");
    ann.expect("checkpoint");
    let name = ann.expect("stats")["name"].take();
    for (conditions, shows) in FAULTS {
        set_all(&uplinks, conditions);
        expect_link(&ann, name.as_str().unwrap(), shows);
        bob.wait("the fault on the link from Ann", &|probe| shows(&probe["links"][0]));
    }
}

#[test]
fn the_unreliable_channel_drops_and_reorders_each_way_with_chromium() {
    isolated(|host| drops_and_reorders_each_way_with(host, host.chromium("Bob")));
}

/// Further browsers.
mod full {
    use super::*;

    #[test]
    fn the_unreliable_channel_drops_and_reorders_each_way_with_firefox() {
        isolated(|host| drops_and_reorders_each_way_with(host, host.firefox("Bob")));
    }
}
