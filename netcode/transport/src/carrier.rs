//! WebRTC as the carrier of links, with the STUN and TURN servers that it uses.

use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use peercade_session::links::{Carrier, PeerId, Signal};

use crate::ice::Hints;
use crate::matchbox::{self, Candidates, WebRtcLink};
use crate::own_server::Served;
use crate::{IceServers, stun};

pub(crate) struct WebRtc {
    is_available: bool,
    is_configured: bool,
    /// The player's own, for a server that names none.
    own_ice: IceServers,
    hints: Hints,
    /// The room that was opened in this program, whose port may be forwarded.
    served: Option<Rc<Served>>,
    /// Each ends with whether its STUN server answers.
    stun_checks: FuturesUnordered<LocalBoxFuture<'static, bool>>,
    /// The first STUN server, until one has answered.
    silent_stun: Option<String>,
}

impl WebRtc {
    pub(crate) fn new(own_ice: IceServers, served: Option<Rc<Served>>) -> WebRtc {
        let (hints, stun_checks) = Default::default();
        let is_available = matchbox::prepare();
        WebRtc {
            is_available,
            is_configured: false,
            own_ice,
            hints,
            served,
            stun_checks,
            silent_stun: None,
        }
    }

    /// Whether links have been asked for in a browser that has no WebRTC.
    pub(crate) fn is_missed(&self) -> bool {
        self.is_configured && !self.is_available
    }

    /// Goes on checking the STUN servers, and names one if none answers.
    pub(crate) fn poll_stun_warning(&mut self) -> Option<String> {
        let checked = self.stun_checks.poll_next_unpin(&mut Context::from_waker(Waker::noop()));
        self.silent_stun.take_if(|_| checked == Poll::Ready(Some(true)));
        let url = self.silent_stun.as_ref().filter(|_| self.stun_checks.is_empty())?;
        Some(format!(
            "the STUN server {url} does not answer, so this network may block UDP; if friends cannot get in, try another"
        ))
    }

    /// Says so if TURN is offered only over TLS, which only a browser can use.
    pub(crate) fn turn_warning(&self) -> Option<String> {
        let find = |scheme| self.hints.servers.urls.iter().find(|url| url.starts_with(scheme));
        let url =
            find("turns:").filter(|_| !cfg!(target_arch = "wasm32") && find("turn:").is_none())?;
        Some(format!(
            "the desktop game cannot use the TURN server {url}; name it as turn:HOST:PORT?transport=tcp too"
        ))
    }
}

impl Carrier for WebRtc {
    type Hints = Hints;
    type Link = WebRtcLink;

    fn configure(&mut self, hints: Hints) {
        self.is_configured = true;
        if !self.is_available {
            return;
        }
        let offered = hints.servers.usable();
        let servers = if offered.urls.is_empty() { self.own_ice.clone() } else { offered };
        let urls = servers.urls.iter().filter(|url| is_stun(url)).cloned();
        self.silent_stun = urls.clone().next();
        let check = |url: String| async move { stun::answers(&url).await };
        self.stun_checks = urls.map(|url| check(url).boxed_local()).collect();
        self.hints = Hints { servers, ..hints };
    }

    fn open(&mut self, peer: PeerId, offer: Option<String>) -> Option<WebRtcLink> {
        if !self.is_available {
            return None;
        }
        let Hints { mut servers, outside, shared_with } = self.hints.clone();
        // WebRTC takes all that comes from a STUN server's address for that server's answers.
        if shared_with.is_some_and(|id| id.as_u128() == peer.0) {
            servers.urls.retain(|url| !is_stun(url));
        }
        WebRtcLink::new(servers, Candidates::new(outside, self.served.clone()), offer)
    }

    fn accepts(&self, signal: &Signal) -> bool {
        matchbox::is_usable(signal)
    }
}

fn is_stun(url: &str) -> bool {
    url.starts_with("stun:")
}
