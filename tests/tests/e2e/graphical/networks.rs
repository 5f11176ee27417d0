//! Windows and browsers on hard networks, and in a room whose game goes.

use peercade_tests::{
    Key, Page, Player, Protocol, Upgrade, isolated, isolated_internet, wait_for, write_settings,
};
use serde_json::json;

use crate::party::{ROOM, conquest, expect_no_bot, expect_seat};

#[test]
fn a_desktop_behind_its_router_a_browser_behind_a_symmetric_nat_and_a_guest_without_udp_finish_a_match()
 {
    isolated_internet(|internet| {
        let (anns, router) = internet.behind_router();
        let daemon = router.miniupnpd(Protocol::Upnp, "");
        write_settings("Ann", "internet = true");
        let mut ann = anns.desktop(
            "Ann",
            "--size 900x600 --create --game maze --set mode=hunt --set hunt_minutes=1",
        );
        ann.wait_text("has your router open a port");
        ann.screenshot("consent");
        ann.click("only-port");
        let link = ann.wait("a link", &|probe| probe["link"].is_string())["link"].take();
        let link = link.as_str().unwrap();
        assert!(link.starts_with(&format!("http://{}:3000/#", router.address)), "{link}");

        let mut bob = internet.behind_symmetric_nat().chromium("Bob");
        bob.open(link);
        bob.click("ready");
        let (cleos, filter) = internet.behind_router();
        filter.block(&["meta l4proto udp"]);
        let mut cleo = cleos.peer_by_link("Cleo", link, "");
        cleo.expect_path("Ann", "socket");
        ann.wait_text("via TCP");
        ann.screenshot("lobby");
        ["other-links", "for-more"].into_iter().for_each(|id| ann.click(id));
        ann.wait_text(&format!("http://{}:3000/", anns.address));
        ann.screenshot("links");
        ann.press(Key::Escape);
        ann.wait_text("Everyone is ready");
        ann.click("start");
        ann.wait("play", &|probe| probe["tick"].as_u64() > Some(60));
        bob.click("network");
        for path in ["direct", "via Ann"] {
            bob.wait_text(path);
        }
        bob.screenshot("paths");

        let result = cleo.finish();
        expect_no_bot([&cleo]);
        for player in [&mut ann as &mut dyn Player, &mut bob] {
            assert_eq!(player.wait_screen("result")["result"]["hash"], result["hash"]);
        }
        ann.click("leave");
        wait_for("the port to close", || (daemon.mappings() == 0).then_some(()));
    });
}

#[test]
fn a_page_follows_its_room_to_the_desktop_that_takes_over_and_is_told_when_none_is_left() {
    isolated(|lan| {
        let [anns, bobs] = [(); 2].map(|()| lan.neighbour());
        let mut ann = anns.peer_serving("Ann", "lan", &conquest(4, 600));
        let old = ann.link();
        let mut bob = bobs.desktop("Bob", &old);
        bob.click("ready");
        let mut cleo = lan.chromium("Cleo");
        cleo.open(&old);
        cleo.click("ready");
        let mut dev = lan.neighbour().peer_by_link("Dev", &old, "");
        let before = cleo.wait("play", &|probe| probe["tick"].as_u64() > Some(20));
        drop(ann);

        let new = old.replace(&anns.address.to_string(), &bobs.address.to_string());
        cleo.wait_text("The room has a new link");
        cleo.screenshot("told");
        for player in [&mut bob as &mut dyn Player, &mut cleo] {
            player.wait("the new link", &|probe| probe["link"] == new);
        }
        cleo.press(Key::Escape);
        ["reload", "confirm"].into_iter().for_each(|id| cleo.click(id));
        expect_seat(&mut dev, "rejoined", 2);
        // At its new address the browser's own Reload works again.
        assert_eq!(cleo.eval("location.host"), format!("{}:3000", bobs.address));
        cleo.reload();
        expect_seat(&mut dev, "rejoined", 2);
        cleo.wait("its seat", &|probe| probe["seat"] == 2 && probe["screen"] == "match");
        // The host's list can come after the match.
        let members = json!(["Bob", before["members"][2], "Dev"]);
        cleo.wait("its old place", &|probe| probe["members"] == members);

        dev.process.signal("KILL");
        drop(bob);
        cleo.wait_text("nobody can join or reload");
        cleo.screenshot("alone");
        assert!(cleo.probe()["link"].is_null());
    });
}

#[test]
fn the_page_works_under_a_path_with_or_without_the_last_slash() {
    isolated(|host| {
        let server = host.server(&[]);
        let page = format!("http://{}/play", server.behind_proxy(Upgrade::UnderPath));
        let mut ann = host.peer_by_link("Ann", &format!("{page}#{ROOM}"), &conquest(3, 5));
        ann.expect("joined");
        let mut bob = host.chromium("Bob");
        for slash in ["", "/"] {
            bob.open("about:blank");
            bob.open(&format!("{page}{slash}#{ROOM}"));
            assert_eq!(bob.wait_screen("lobby")["link"], format!("{page}/#{ROOM}"));
        }
    });
}
