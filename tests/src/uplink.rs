//! Delay and loss between a host and the test's network. The kernel may lack netem, so each frame
//! that the host sends passes through a queue in this process, between two TAP devices.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tun_tap::{Iface, Mode};

use crate::Host;
use crate::process::run;

const FRAME_BYTES: usize = 2048;
const ETHERNET_HEADER_BYTES: usize = 14;
/// How an Ethernet header ends if IPv4 follows.
const IPV4: [u8; 2] = [8, 0];

/// A network as two hosts find it when both have it on their [`Uplink`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// Each uplink delays by half of it.
    pub round_trip_ms: u32,
    /// The most that an uplink delays a packet further, which reorders them.
    pub jitter_ms: u32,
    /// The share of packets that are lost each way.
    pub loss_percent: u32,
    /// The mean length of an outage, in which all is lost. With 0, packets are lost one by one.
    pub burst_ms: u32,
}

impl Conditions {
    /// A steady delay, and packets lost one by one.
    pub const fn new(round_trip_ms: u32, loss_percent: u32) -> Conditions {
        Conditions { round_trip_ms, jitter_ms: 0, loss_percent, burst_ms: 0 }
    }
}

/// The way of all that one host sends.
pub struct Uplink(Arc<Mutex<Channel>>);

impl Host {
    /// Puts this host, the first or a [`Host::neighbour`], under `conditions`. Call it once.
    pub fn uplink(&self, conditions: Conditions) -> Uplink {
        let port = self.port();
        let [near, far] = ["near", "far"].map(|side| {
            let tap = Iface::without_packet_info(&format!("{port}{side}"), Mode::Tap);
            Arc::new(tap.expect("cannot make a TAP device with /dev/net/tun"))
        });
        run(Command::new("sh").arg("-ec").arg(format!(
            "ip link add {port}br type bridge mcast_snooping 0
             echo 1 > /proc/sys/net/ipv4/conf/{port}br/arp_ignore; ip link set {port}br up
             ip link set {port} master {port}br; ip link set {port}near master {port}br up
             ip link set {port}far master lan up"
        )));

        let seed = self.address.to_bits().into();
        let channel = Arc::new(Mutex::new(Channel::new(conditions, seed)));
        let (queue, queued) = mpsc::channel();
        let (shared, to_host, to_network) = (channel.clone(), near.clone(), far.clone());
        // The threads end with the test's process.
        thread::spawn(move || read(&far, |frame| _ = to_host.send(frame)));
        thread::spawn(move || write_when_due(&to_network, &queued));
        thread::spawn(move || {
            read(&near, |frame| {
                if let Some(due) = shared.lock().unwrap().pass(Instant::now(), frame) {
                    queue.send((due, frame.to_vec())).unwrap();
                }
            });
        });
        Uplink(channel)
    }
}

impl Uplink {
    /// Changes the conditions for what is sent from now on.
    pub fn set(&self, conditions: Conditions) {
        self.0.lock().unwrap().conditions = conditions;
    }

    /// The bytes of all IP packets that the host has sent, with their headers, lost or not.
    pub fn sent_bytes(&self) -> u64 {
        self.0.lock().unwrap().sent_bytes
    }
}

/// Decides each packet's fate.
struct Channel {
    conditions: Conditions,
    rng: Pcg64,
    /// Whether an outage is on, and until when that stays so.
    outage: (bool, Instant),
    sent_bytes: u64,
}

impl Channel {
    fn new(conditions: Conditions, seed: u64) -> Channel {
        let rng = Pcg64::seed_from_u64(seed);
        Channel { conditions, rng, outage: (true, Instant::now()), sent_bytes: 0 }
    }

    /// When `frame` arrives, if it does. ARP passes at once, as if every cache were warm.
    fn pass(&mut self, now: Instant, frame: &[u8]) -> Option<Instant> {
        let (header, packet) = frame.split_at(ETHERNET_HEADER_BYTES);
        if !header.ends_with(&IPV4) {
            return Some(now);
        }
        self.sent_bytes += packet.len() as u64;
        let Conditions { round_trip_ms, jitter_ms, .. } = self.conditions;
        let delay_ms =
            f64::from(round_trip_ms) / 2.0 + f64::from(jitter_ms) * self.rng.random::<f64>();
        (!self.loses(now)).then(|| now + Duration::from_secs_f64(delay_ms / 1000.0))
    }

    /// Outages follow Gilbert's model: they and the times between them are exponentially long.
    fn loses(&mut self, now: Instant) -> bool {
        let Conditions { loss_percent, burst_ms, .. } = self.conditions;
        let loss = f64::from(loss_percent) / 100.0;
        if burst_ms == 0 || loss_percent == 0 {
            return self.rng.random_bool(loss);
        }
        let (out, until) = &mut self.outage;
        while *until <= now {
            *out = !*out;
            let mean_ms = f64::from(burst_ms) * if *out { 1.0 } else { (1.0 - loss) / loss };
            let length_ms = -mean_ms * (1.0 - self.rng.random::<f64>()).ln();
            *until += Duration::from_secs_f64(length_ms / 1000.0);
        }
        *out
    }
}

fn read(tap: &Iface, mut take: impl FnMut(&[u8])) {
    let mut frame = [0; FRAME_BYTES];
    while let Ok(length) = tap.recv(&mut frame) {
        take(&frame[..length]);
    }
}

fn write_when_due(tap: &Iface, queued: &Receiver<(Instant, Vec<u8>)>) {
    let mut waiting = BTreeMap::<(Instant, u64), Vec<u8>>::new();
    for serial in 0.. {
        while let Some(first) = waiting.first_entry().filter(|it| it.key().0 <= Instant::now()) {
            tap.send(&first.remove()).unwrap();
        }
        let next = waiting.keys().next().map(|(due, _)| *due - Instant::now());
        match queued.recv_timeout(next.unwrap_or(Duration::MAX)) {
            Ok((due, frame)) => _ = waiting.insert((due, serial), frame),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stated_share_is_lost_one_by_one_or_in_bursts_of_the_stated_length() {
        for (burst_ms, mean_run) in [(0, 1.2..1.3), (100, 90.0..110.0)] {
            let mut channel = Channel::new(Conditions { burst_ms, ..Conditions::new(0, 20) }, 1);
            let start = channel.outage.1;
            let each_ms = (0..1_000_000).map(|ms| channel.loses(start + Duration::from_millis(ms)));
            let fates = Vec::from_iter(each_ms);
            let lost = fates.iter().filter(|&&lost| lost).count();
            let runs = fates.windows(2).filter(|pair| *pair == [false, true]).count();
            assert!((190_000..210_000).contains(&lost), "{lost}");
            assert!(mean_run.contains(&(lost as f64 / runs as f64)), "{lost} in {runs}");
        }
    }
}
