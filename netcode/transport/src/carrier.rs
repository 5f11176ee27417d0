//! WebRTC as the carrier of links, with the STUN and TURN servers that it uses.

use std::task::{Context, Poll, Waker};

use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use peercade_session::links::{Carrier, Signal};

use crate::matchbox::{self, WebRtcLink};
use crate::{IceServers, stun};

pub(crate) struct WebRtc {
    /// The player's own, for a server that names none.
    own_ice: IceServers,
    ice: IceServers,
    /// Each ends with whether its STUN server answers.
    stun_checks: FuturesUnordered<LocalBoxFuture<'static, bool>>,
    /// The first STUN server, until one has answered.
    silent_stun: Option<String>,
}

impl WebRtc {
    /// Fails, with advice, where WebRTC cannot work.
    pub(crate) fn new(own_ice: IceServers) -> Result<WebRtc, &'static str> {
        matchbox::prepare()?;
        let (ice, stun_checks) = (IceServers::default(), FuturesUnordered::new());
        Ok(WebRtc { own_ice, ice, stun_checks, silent_stun: None })
    }

    /// Goes on checking the STUN servers, and names one if none answers.
    pub(crate) fn poll_warning(&mut self) -> Option<String> {
        let checked = self.stun_checks.poll_next_unpin(&mut Context::from_waker(Waker::noop()));
        self.silent_stun.take_if(|_| checked == Poll::Ready(Some(true)));
        let url = self.silent_stun.as_ref().filter(|_| self.stun_checks.is_empty())?;
        Some(format!(
            "the STUN server {url} does not answer, so this network may block UDP; if friends cannot get in, try another"
        ))
    }
}

impl Carrier for WebRtc {
    type Hints = IceServers;
    type Link = WebRtcLink;

    fn configure(&mut self, offered: IceServers) {
        let offered = offered.usable();
        self.ice = if offered.urls.is_empty() { self.own_ice.clone() } else { offered };
        let urls = self.ice.urls.iter().filter(|url| url.starts_with("stun:")).cloned();
        self.silent_stun = urls.clone().next();
        let check = |url: String| async move { stun::answers(&url).await };
        self.stun_checks = urls.map(|url| check(url).boxed_local()).collect();
    }

    fn open(&mut self, offer: Option<String>) -> Option<WebRtcLink> {
        WebRtcLink::new(&self.ice, offer)
    }

    fn accepts(&self, signal: &Signal) -> bool {
        matchbox::is_usable(signal)
    }
}
