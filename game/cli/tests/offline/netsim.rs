//! `netsim`. It runs in virtual time, so its figures do not depend on the machine.

use crate::{failure, json};

fn figure(flags: &str, name: &str) -> f64 {
    let report = json(&format!("netsim --seconds 20 {flags}"));
    assert_eq!(report["desyncs"], 0, "{flags}");
    report[name].as_f64().unwrap()
}

#[test]
fn every_game_keeps_its_speed_on_a_poor_network_in_both_modes() {
    for (game, peers) in [("duel", 2), ("maze", 4), ("atoms", 4), ("conquest", 4)] {
        for mode in ["rollback", "lockstep"] {
            let flags = format!("--game {game} --peers {peers} --mode {mode} --rtt 150 --loss 5");
            let speed = figure(&flags, "speed");
            assert!((0.99..=1.01).contains(&speed), "{flags}: {speed}");
        }
    }
}

#[test]
fn rollback_is_quick_and_frugal_and_a_hopeless_network_shows() {
    for game in ["--game maze --peers 4", "--game atoms --peers 4"] {
        let poor = format!("{game} --rtt 150 --loss 5");
        assert!((1.0..=50.0).contains(&figure(&poor, "worst_input_latency_ms")));
        assert!((1000.0..=6000.0).contains(&figure(&poor, "payload_bytes_per_s")));
        assert!(figure(&format!("{game} --rtt 300 --loss 20"), "speed") >= 0.95);
        assert!(figure(&format!("{game} --rtt 1500"), "speed") < 0.7);
    }
}

#[test]
fn the_worst_networks_that_the_flags_allow_are_measured() {
    for worst in ["--rtt 2000", "--rtt 300 --loss 50"] {
        assert!((0.01..0.95).contains(&figure(&format!("--game maze --peers 4 {worst}"), "speed")));
    }
}

#[test]
fn crashes_show_as_stalls_of_about_a_second() {
    let stall = figure("--game conquest --peers 3 --churn 8", "longest_stall_ms");
    assert!((500.0..1500.0).contains(&stall), "{stall}");
}

#[test]
fn an_impossible_run_is_refused_with_its_cause() {
    assert!(failure("netsim --game duel --peers 4").contains("Duel takes 2 players"));
    assert!(failure("netsim --loss 101").contains("from 0 to 60"));
}
