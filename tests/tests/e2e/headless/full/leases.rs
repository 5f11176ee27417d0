//! What routers and TURN servers grant for a few minutes lasts as long as it is needed, and no longer.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use peercade_tests::{Protocol, isolated, isolated_internet, wait_for};

use crate::headless::turn;
use crate::party::conquest;

#[test]
fn a_mapping_is_renewed_while_its_host_runs_and_runs_out_after_a_crash() {
    isolated_internet(|internet| {
        let homes = [Protocol::Pcp, Protocol::NatPmp, Protocol::Upnp].map(|protocol| {
            [true, false].map(|runs| {
                let (machine, router) = internet.behind_router();
                let daemon = router.miniupnpd(protocol, "");
                let mut host = machine.peer_serving(
                    &format!("{protocol:?}-{runs}"),
                    "internet",
                    &conquest(2, 5),
                );
                host.expect("joined");
                (daemon, runs.then_some(host))
            })
        });
        thread::sleep(Duration::from_secs(100));
        for [_, (crashed, _)] in &homes {
            wait_for("the lease's end", || (crashed.mappings() == 0).then_some(()));
        }
        assert!(homes.iter().all(|[(running, _), _]| running.mappings() == 2));
    });
}

/// With coturn's usual lifetimes, a permission lasts 5 minutes, and a channel and an allocation 10.
#[test]
fn turn_carries_a_link_for_longer_than_anything_that_it_grants() {
    isolated(|internet| {
        let coturn = turn::coturn(internet, &["--stale-nonce=45"]);
        let server = turn::server(internet, "turn:HOST:3478", &["--turn-seconds", "60"]);
        // No match lasts so long. The host waits for a third, and names whom it hears each second.
        let [ann, _bob] =
            turn::pair(internet, &server, &format!("{} --stats", conquest(3, 5)), &[]);
        thread::sleep(Duration::from_secs(20));
        let in_use = open_sessions(&coturn.stdout());
        thread::sleep(Duration::from_secs(640));
        assert!(ann.all("stats").len() > 600, "the guest was not heard all the time");
        let kept = in_use.intersection(&open_sessions(&coturn.stdout())).count();
        assert_eq!(kept, 2, "the link's allocations have ended");
        assert!(coturn.stdout().contains("error 438"), "no nonce turned stale");
    });
}

/// The sessions in coturn's `log` that have an allocation.
fn open_sessions(log: &str) -> BTreeSet<String> {
    let with = |words: &str| {
        let lines = log.lines().filter(|line| line.contains(words));
        BTreeSet::from_iter(
            lines.filter_map(|it| Some(it.split_once("session ")?.1.split(':').next()?.to_owned())),
        )
    };
    &with("ALLOCATE processed, success") - &with(": closed")
}
