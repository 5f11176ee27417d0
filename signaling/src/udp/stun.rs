//! The two kinds of STUN request that come to the server's UDP port.

use std::net::SocketAddr;

use rtc_stun::attributes::ATTR_USERNAME;
use rtc_stun::fingerprint::FINGERPRINT;
use rtc_stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Message, TransactionId};
use rtc_stun::textattrs::TextAttribute;
use rtc_stun::xoraddr::XorMappedAddress;

/// A binding request.
pub enum Request {
    /// From a peer that wants to know its address outside its router.
    Address(TransactionId),
    /// An ICE check, for the WebRTC connection that has this username fragment.
    Check(String),
}

/// The request that `datagram` is, if any.
pub fn read(datagram: &[u8]) -> Option<Request> {
    let mut request = Message::new();
    request.unmarshal_binary(datagram).ok().filter(|()| request.typ == BINDING_REQUEST)?;
    Some(match TextAttribute::get_from_as(&request, ATTR_USERNAME) {
        Ok(username) => Request::Check(username.text.split_once(':')?.0.to_owned()),
        Err(_) => Request::Address(request.transaction_id),
    })
}

/// Tells the sender of the request `id` where it came from.
pub fn answer(id: TransactionId, from: SocketAddr) -> Option<Vec<u8>> {
    let address = XorMappedAddress { ip: from.ip().to_canonical(), port: from.port() };
    let mut answer = Message::new();
    answer
        .build(&[Box::new(id), Box::new(BINDING_SUCCESS), Box::new(address), Box::new(FINGERPRINT)])
        .ok()?;
    Some(answer.raw)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REQUEST: &[u8] = b"\x00\x01\x00\x00\x21\x12\xa4\x42twelve bytes";

    fn answer(datagram: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
        let Request::Address(id) = read(datagram)? else { return None };
        super::answer(id, from)
    }

    #[test]
    fn the_answer_names_the_senders_address() {
        for from in ["192.0.2.1:32853", "[::ffff:192.0.2.1]:32853"] {
            let answer = answer(REQUEST, from.parse().unwrap()).unwrap();
            assert_eq!(answer[..2], [1, 1]);
            assert_eq!(answer[4..20], REQUEST[4..]);
            // XOR-MAPPED-ADDRESS: port and address, each masked with the magic cookie.
            assert_eq!(answer[20..32], [0, 0x20, 0, 8, 0, 1, 0xa1, 0x47, 0xe1, 0x12, 0xa6, 0x43]);
        }
    }

    #[test]
    fn only_whole_requests_are_answered() {
        let from = "192.0.2.1:1".parse().unwrap();
        for length in 0..REQUEST.len() {
            assert_eq!(answer(&REQUEST[..length], from), None);
        }
        assert_eq!(answer(&answer(REQUEST, from).unwrap(), from), None);
    }
}
