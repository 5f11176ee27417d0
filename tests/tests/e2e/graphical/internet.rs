//! Friends in different homes play from one link, through a real relay and with no server.

use peercade_tests::{Host, Key, Page, Player, isolated, write_settings};

use crate::party::{conquest, expect_seat};
use crate::picture::expect_a_picture;

/// Counts what leaves a machine for the test's relay and STUN server.
fn watch_traffic(machine: &Host) -> impl Fn() -> bool + use<> {
    let rule = "meta l4proto { tcp, udp } th dport { 3478, 7000 } counter";
    machine.sh(&format!(
        "nft 'table ip watch {{ chain out {{ type filter hook output priority 0; {rule}; }}; }}'"
    ));
    let machine = machine.clone();
    move || !machine.sh("nft list table ip watch").contains("packets 0 ")
}

#[test]
fn two_pages_from_a_static_host_and_a_desktop_peer_finish_a_match_and_one_reloads() {
    isolated(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let site = internet.site("http", 8000);
        let [(one_home, _), (other_home, _)] = [(); 2].map(|()| internet.behind_router());
        write_settings("Ann", &format!("page = {:?}", site.page));
        let mut ann =
            one_home.peer_on_relays("Ann", &relay.url, &internet.stun_url(), &conquest(3, 45));
        let link = ann.link();
        assert!(link.starts_with(&site.page), "{link}");

        let bob_has_sent = watch_traffic(&other_home);
        let [mut bob, mut cleo] =
            [(&other_home, "Bob"), (&one_home, "Cleo")].map(|(home, name)| {
                let mut page = home.chromium(name);
                page.open(&link);
                page.wait_text("will see your IP address");
                page.screenshot("consent");
                assert!(name != "Bob" || !bob_has_sent(), "somebody was contacted without consent");
                page.click("agree");
                assert_eq!(page.wait_screen("lobby")["link"], link);
                page.screenshot("lobby");
                page.click("ready");
                page
            });
        bob.wait("play", &|probe| probe["seat"] == 1 && probe["tick"].as_u64() > Some(20));
        bob.reload();
        expect_seat(&mut ann, "left", 1);
        expect_seat(&mut ann, "rejoined", 1);
        bob.wait("its seat", &|probe| probe["seat"] == 1 && probe["screen"] == "match");

        let result = ann.finish();
        assert_eq!(result["counts"], true);
        for page in [&mut bob, &mut cleo] {
            assert_eq!(page.wait_screen("result")["result"]["hash"], result["hash"]);
        }
        expect_a_picture(&mut bob, "result");
    });
}

#[test]
fn a_desktop_host_chooses_the_internet_agrees_once_falls_back_on_relays_and_sees_each_players_path()
{
    isolated(|internet| {
        let (relay, _stun) = (internet.relay(7000), internet.coturn(&["--stun-only"]));
        let [anns, bobs] = [(); 2].map(|()| internet.behind_symmetric_nat());
        write_settings(
            "Ann",
            &format!("relays = {:?}\nice = {:?}", relay.url, internet.stun_url()),
        );
        let has_sent = watch_traffic(&anns);

        let mut ann = anns.desktop("Ann", "");
        ann.click("the-internet");
        ann.click("create");
        ann.click("refuse");
        ann.wait_screen("home");
        expect_a_picture(&mut ann, "home");
        ann.click("create");
        ann.wait_screen("consent");
        ann.screenshot("consent");
        assert!(!has_sent(), "somebody was contacted without consent");
        ann.click("only-port");
        ann.wait_text("No router answers");
        ann.screenshot("no-port");
        assert!(!has_sent(), "somebody was contacted without consent");
        ann.click("use-relays");
        ann.click("agree");
        ann.wait_text("paste this link into their desktop game");
        assert!(has_sent());
        ann.click("leave");
        ann.click("confirm");
        ann.wait_screen("home");
        drop(ann);

        let mut ann = anns.desktop("Ann", "--create --game maze");
        let link = ann.wait("a link", &|probe| probe["link"].is_string())["link"]
            .as_str()
            .unwrap()
            .to_owned();
        assert!(link.starts_with("peercade:#"), "{link}");
        let mut cleo = internet.neighbour().peer_by_link("Cleo", &link, "");
        cleo.expect("joined");
        let _bob = bobs.peer_by_link("Bob", &link, "");
        ann.wait_text("via Cleo");
        ann.screenshot("lobby");
        ann.click("qr");
        ann.locate("close");
        ann.screenshot("qr");
        ann.press(Key::Escape);
        ann.click("start");
        ann.wait_screen("match");
        ann.click("network");
        ann.wait_text("via Cleo");
        ann.wait_text("direct");
        ann.screenshot("paths");
    });
}
