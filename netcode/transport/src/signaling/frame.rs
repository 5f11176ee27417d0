//! What passes between a peer and the signaling server.

use matchbox_protocol::PeerId;
use peercade_session::links::PeerMessage;
use serde::Deserialize;

use crate::ice::Hints;

/// A frame to the server.
pub(super) type Request = matchbox_protocol::PeerRequest<PeerMessage>;

/// A frame from the server: matchbox's events, and the three that a Peercade server adds.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Frame {
    Welcome(Welcome),
    Ice(Hints),
    Refused { reason: String, retry: bool },
    IdAssigned(PeerId),
    NewPeer(PeerId),
    PeerLeft(PeerId),
    Signal { sender: PeerId, data: PeerMessage },
}

/// What a Peercade server says first.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Welcome {
    /// How many others are there.
    pub peers: u32,
    pub ice: Hints,
    /// Set if the server runs inside a player's game.
    pub game: Option<Game>,
    /// For a peer on the server's own network: its page as the internet reaches it.
    pub public: Option<String>,
}

/// The game that a server runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Game {
    pub peer: PeerId,
    /// Whether it has a browser client to serve.
    pub page: bool,
}

/// Released builds send and read exactly these texts. Never edit them.
#[cfg(test)]
mod tests {
    use peercade_session::links::Signal;

    use super::*;

    const ID: &str = "00000000-0000-0000-0000-000000000007";
    const PEER: PeerId = PeerId(uuid::Uuid::from_u128(7));

    fn read(text: &str) -> Frame {
        serde_json::from_str(&text.replace("ID", ID)).unwrap()
    }

    #[test]
    fn messages_between_peers_keep_their_released_form() {
        for (data, json) in [
            (PeerMessage::Here, r#""Here""#),
            (PeerMessage::Call(5, Signal::Offer("o".into())), r#"{"Call":[5,{"Offer":"o"}]}"#),
            (PeerMessage::Call(5, Signal::Answer("a".into())), r#"{"Call":[5,{"Answer":"a"}]}"#),
            (
                PeerMessage::Call(5, Signal::IceCandidate("c".into())),
                r#"{"Call":[5,{"IceCandidate":"c"}]}"#,
            ),
            (PeerMessage::Ready(5), r#"{"Ready":5}"#),
        ] {
            let sent =
                serde_json::to_string(&Request::Signal { receiver: PEER, data: data.clone() });
            assert_eq!(
                sent.unwrap(),
                format!(r#"{{"Signal":{{"receiver":"{ID}","data":{json}}}}}"#)
            );
            let received = read(&format!(r#"{{"Signal":{{"sender":"ID","data":{json}}}}}"#));
            assert_eq!(received, Frame::Signal { sender: PEER, data });
        }
    }

    #[test]
    fn a_released_servers_frames_are_read() {
        let welcome = r#"{"Welcome":{"peers":2,"ice":{"urls":["turn:a.test"],"username":"u","credential":"c"}}}"#;
        let ice = "turn:u:c@a.test".parse::<crate::IceServers>().unwrap().into();
        assert_eq!(read(welcome), Frame::Welcome(Welcome { peers: 2, ice, ..Welcome::default() }));
        let refused = read(r#"{"Refused":{"reason":"No.","retry":true}}"#);
        assert_eq!(refused, Frame::Refused { reason: "No.".into(), retry: true });
        assert_eq!(read(r#"{"IdAssigned":"ID"}"#), Frame::IdAssigned(PEER));
        assert_eq!(read(r#"{"NewPeer":"ID"}"#), Frame::NewPeer(PEER));
        assert_eq!(read(r#"{"PeerLeft":"ID"}"#), Frame::PeerLeft(PEER));
    }
}
