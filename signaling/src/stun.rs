//! Answers STUN binding requests, which tell a peer its address outside its router.

use std::net::SocketAddr;

use prometheus_client::metrics::counter::Counter;
use rtc_stun::fingerprint::FINGERPRINT;
use rtc_stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Message};
use rtc_stun::xoraddr::XorMappedAddress;
use tokio::net::UdpSocket;

const DATAGRAM_BYTES: usize = 1500;

/// Answers on `socket` for ever.
pub async fn serve(socket: UdpSocket, answered: Counter) {
    let mut datagram = [0; DATAGRAM_BYTES];
    loop {
        // An error concerns one datagram: Windows reports an answer that bounced here.
        if let Ok((length, from)) = socket.recv_from(&mut datagram).await
            && let Some(answer) = answer(&datagram[..length], from)
            && socket.send_to(&answer, from).await.is_ok()
        {
            answered.inc();
        }
    }
}

fn answer(datagram: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
    let mut request = Message::new();
    request.unmarshal_binary(datagram).ok()?;
    if request.typ != BINDING_REQUEST {
        return None;
    }
    let address = XorMappedAddress { ip: from.ip().to_canonical(), port: from.port() };
    let mut answer = Message::new();
    let id = request.transaction_id;
    answer
        .build(&[Box::new(id), Box::new(BINDING_SUCCESS), Box::new(address), Box::new(FINGERPRINT)])
        .ok()?;
    Some(answer.raw)
}

#[cfg(test)]
mod tests {
    use super::answer;

    const REQUEST: &[u8] = b"\x00\x01\x00\x00\x21\x12\xa4\x42twelve bytes";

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
