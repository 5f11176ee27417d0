//! Candidates that WebRTC cannot find by itself, since no STUN server outside the router tells it.

use std::any::Any;
use std::collections::{BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;

use peercade_session::links::Signal;
use serde_json::{Value, json};

use crate::own_server::Served;

/// That of the best server-reflexive candidate.
const PRIORITY: u32 = 100 << 24 | 0xff_ffff;
/// The most ports that are guessed at.
const GUESSES: usize = 4;

/// Reads what one end of a link sends, and adds to it.
pub(crate) struct Candidates {
    /// The router's outside address. Most routers keep a socket's port there.
    outside: Option<Ipv4Addr>,
    /// The room whose forwarded port leads here.
    served: Option<Rc<Served>>,
    fragment: Option<String>,
    guessed: BTreeSet<u16>,
    shared: Option<Box<dyn Any>>,
    added: VecDeque<SocketAddr>,
}

impl Candidates {
    pub fn new(outside: Option<Ipv4Addr>, served: Option<Rc<Served>>) -> Candidates {
        let (guessed, added) = Default::default();
        Candidates { outside, served, fragment: None, guessed, shared: None, added }
    }

    /// Takes a signal of this end's.
    pub fn note(&mut self, signal: &Signal) {
        match signal {
            Signal::Offer(sdp) | Signal::Answer(sdp) => {
                let attributes = || sdp.lines().filter_map(|line| line.strip_prefix("a="));
                self.fragment =
                    attributes().find_map(|it| it.strip_prefix("ice-ufrag:")).map(Into::into);
                attributes().for_each(|attribute| self.note_candidate(attribute));
            }
            Signal::IceCandidate(json) => {
                let candidate = serde_json::from_str::<Value>(json).unwrap_or_default();
                self.note_candidate(candidate["candidate"].as_str().unwrap_or_default());
            }
        }
    }

    /// The next one to send.
    pub fn pop(&mut self) -> Option<Signal> {
        let address = self.added.pop_front()?;
        let (ip, port) = (address.ip(), address.port());
        let line = format!(
            "candidate:outside{port} 1 udp {PRIORITY} {ip} {port} typ srflx raddr 0.0.0.0 rport 0"
        );
        Some(Signal::IceCandidate(json!({ "candidate": line, "sdpMLineIndex": 0 }).to_string()))
    }

    fn note_candidate(&mut self, line: &str) {
        let [_, _, "udp" | "UDP", _, host, port, "typ", "host", ..] =
            Vec::from_iter(line.split(' '))[..]
        else {
            return;
        };
        // A browser gives an mDNS name in place of its address.
        let ip = host.parse::<IpAddr>().ok();
        let (Ok(port), None | Some(IpAddr::V4(_))) = (port.parse::<u16>(), ip) else { return };
        if self.shared.is_none()
            && let (Some(served), Some(fragment), Some(ip)) = (&self.served, &self.fragment, ip)
            && let Some((outside, shared)) = served.share_port(fragment.clone(), (ip, port).into())
        {
            self.shared = Some(shared);
            self.added.push_back(outside);
        }
        let is_new =
            self.shared.is_none() && self.guessed.len() < GUESSES && self.guessed.insert(port);
        self.added.extend(self.outside.filter(|_| is_new).map(|ip| SocketAddr::from((ip, port))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ipv4_socket_is_guessed_to_keep_its_port_outside() {
        let mut candidates = Candidates::new(Some(Ipv4Addr::new(44, 128, 0, 2)), None);
        let sdp = "a=candidate:1 1 udp 9 f00d.local 5001 typ host generation 0\r\n\
            a=candidate:2 1 udp 9 192.168.1.2 5001 typ srflx raddr 0.0.0.0 rport 0\r\n\
            a=candidate:3 1 tcp 9 192.168.1.2 9 typ host\r\na=candidate:4 1 udp 9 fd00::1 5002 typ host\r\n";
        candidates.note(&Signal::Offer(sdp.into()));
        for json in [r#"{"candidate":"candidate:5 1 udp 9 192.168.1.2 5003 typ host"}"#, "null", ""]
        {
            candidates.note(&Signal::IceCandidate(json.into()));
        }
        let added = Vec::from_iter(candidates.added.iter().map(SocketAddr::to_string));
        assert_eq!(added, ["44.128.0.2:5001", "44.128.0.2:5003"]);
    }
}
