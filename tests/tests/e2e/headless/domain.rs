//! `peercade-signaling --domain`, with Pebble as its certificate authority.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use peercade_tests::{Host, Pebble, Process, Server, isolated_internet, name_host, scratch};

use crate::party::{ROOM, conquest, failure, finish, play, status};

pub const DOMAIN: &str = "play.example.org";
const URL: &str = "wss://play.example.org/ws";
const DAY: u32 = 24 * 60 * 60;

pub fn start(machine: &Host, pebble: &Pebble, domain: &str) -> Server {
    machine.server(&["--domain", domain, "--acme-directory", &pebble.directory])
}

#[test]
fn one_command_gets_a_certificate_and_a_match_is_played_over_wss_once_the_system_trusts_it() {
    isolated_internet(|internet| {
        let (pebble, machine) = (internet.pebble(DAY), internet.neighbour());
        name_host(DOMAIN, machine.address);
        let mut server = start(&machine, &pebble, " HTTPS://Play.Example.org/");
        assert_eq!(server.process.wait_for_line("play at "), format!("https://{DOMAIN}/"));
        let redirect = status(&format!("http://{DOMAIN}/a/b?c")).unwrap();
        assert_eq!(redirect, (308, Some(format!("https://{DOMAIN}/a/b?c"))));
        let complaint = failure(&mut internet.peer("Eve", URL, ROOM, ""));
        assert!(complaint.contains("does not trust the server's certificate"), "{complaint}");

        // The stored certificate serves without the authority.
        pebble.trust_root();
        let directory = pebble.directory.clone();
        drop((server, pebble));
        let mut server = machine.server(&["--domain", DOMAIN, "--acme-directory", &directory]);
        server.process.wait_for_line("play at ");
        let [anns, bobs] = [(); 2].map(|()| internet.behind_router().0);
        let mut peers = play([&anns, &bobs], URL, &conquest(2, 5));
        finish(&mut peers);
        assert_eq!(peers[0].all("joined")[0]["link"], format!("https://{DOMAIN}/#{ROOM}"));
        let folder = scratch().join(format!("server/certificates/{}", internet.address));
        let modes = fs::read_dir(folder)
            .unwrap()
            .map(|it| it.unwrap().metadata().unwrap().permissions().mode());
        assert_eq!(Vec::from_iter(modes.map(|mode| mode & 0o777)), [0o600; 2]);
    });
}

#[test]
fn the_certificate_is_renewed_while_the_server_runs() {
    isolated_internet(|internet| {
        let pebble = internet.pebble(15);
        pebble.trust_root();
        name_host(DOMAIN, internet.address);
        let mut server = start(internet, &pebble, DOMAIN);
        // The first has run out by then.
        server.process.wait_for("two renewals", |it| {
            (it.stderr().matches("renewed").count() >= 2).then_some(())
        });
        internet.peer("Ann", URL, ROOM, &conquest(2, 5)).expect("joined");
    });
}

#[test]
fn a_wrong_domain_a_closed_port_and_an_absent_authority_are_each_named() {
    isolated_internet(|internet| {
        let (pebble, [machine, other]) =
            (internet.pebble(DAY), [(); 2].map(|()| internet.neighbour()));
        name_host(DOMAIN, machine.address);
        name_host("other.example.org", other.address);
        let mut openssl = other.command("openssl");
        openssl.args("s_server -www -accept 443 -cert pebble.crt -key pebble.key".split(' '));
        let mut site = Process::start("site", openssl.current_dir(scratch()));
        site.wait_for_line("ACCEPT");
        let expect = |domain, words| {
            let mut server = start(&machine, &pebble, domain);
            assert_eq!(server.process.wait().code(), Some(1));
            let log = server.process.stderr();
            assert!(log.lines().last().unwrap().contains(words), "{log}");
        };
        expect("paly.example.org", "paly.example.org leads nowhere");
        expect("other.example.org", "another server answers on port 443");
        machine.sh("nft 'table inet closed { chain in { type filter hook input priority 0; tcp dport 443 reject; }; }'");
        expect(DOMAIN, "cannot reach port 443 of play.example.org");
        pebble.process.signal("KILL");
        expect(DOMAIN, "cannot talk to the certificate authority");
    });
}
