//! The server's UDP port. It answers STUN, and in a game also leads to that game's own WebRTC.

mod sharing;
mod socket;
mod stun;

use std::sync::Arc;

pub use self::sharing::{SharedPort, Sharing};
pub use self::socket::Socket;
use self::stun::Request;
use crate::shared::Shared;

/// Serves `socket` for ever.
pub async fn serve(socket: Socket, shared: Arc<Shared>) {
    let (socket, mut buffer) = (Arc::new(socket), vec![0; socket::BUFFER_BYTES]);
    loop {
        // An error concerns one datagram: Windows reports an answer that bounced here.
        let Ok((sender, datagrams)) = socket.receive(&mut buffer).await else { continue };
        for datagram in datagrams.filter(|_| shared.admits(sender.address.ip().to_canonical())) {
            match (stun::read(datagram), &shared.game) {
                (Some(Request::Address(id)), _) => {
                    let answer = stun::answer(id, sender.address);
                    if answer.is_some_and(|answer| socket.reply(sender, &answer).is_ok()) {
                        shared.metrics.stun_answers.inc();
                    }
                }
                (request, Some(game)) => {
                    if let Some(Request::Check(fragment)) = request {
                        game.sharing.note_check(&socket, sender, fragment);
                    }
                    game.sharing.pass_on(sender, datagram);
                }
                (_, None) => {}
            }
        }
    }
}
