//! The desktop's WebSocket.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use async_io::Timer;
use async_net::TcpStream;
use async_tungstenite::smol::client_async_tls_with_connector_and_config;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures::{Sink, Stream, StreamExt, future, sink};
use rustls::ClientConfig;
use rustls_platform_verifier::BuilderVerifierExt;
use url::Url;

/// The most bytes in a frame that comes in.
const FRAME_BYTES: usize = 64 << 10;
/// How soon another TCP connection is begun beside those that have had no answer.
const REDIAL: Duration = Duration::from_millis(250);
/// The most that are begun for one WebSocket.
const DIALS: u32 = 16;

/// Trusts the system's certificate authorities, which are read once.
static TLS: LazyLock<Result<Arc<ClientConfig>, String>> = LazyLock::new(|| {
    let builder = ClientConfig::builder_with_provider(peercade_signaling::ciphers());
    let builder =
        builder.with_safe_default_protocol_versions().and_then(|it| it.with_platform_verifier());
    builder.map(|it| Arc::new(it.with_no_client_auth())).map_err(|error| error.to_string())
});

/// Opens a WebSocket of text frames.
pub(crate) async fn websocket(
    url: &str,
) -> Result<(impl Sink<String> + use<>, impl Stream<Item = String> + use<>), String> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(FRAME_BYTES))
        .max_frame_size(Some(FRAME_BYTES));
    let tcp = dial(url).await.map_err(|error| error.to_string())?;
    let tls = url.starts_with("wss:").then(|| TLS.clone()).transpose()?.map(Into::into);
    let (socket, _) = client_async_tls_with_connector_and_config(url, tcp, tls, Some(config))
        .await
        .map_err(|error| match error {
            Error::Io(error) => error.to_string(),
            Error::Http(response) => format!("it answers {}", response.status()),
            other => other.to_string(),
        })?;
    let (writer, reader) = socket.split();
    let sink = sink::unfold(writer, |mut writer, text: String| async move {
        writer.send(Message::text(text)).await.map(|()| writer)
    });
    let stream = reader.take_while(|frame| future::ready(frame.is_ok())).filter_map(|frame| {
        future::ready(match frame {
            Ok(Message::Text(text)) => Some(text.to_string()),
            _ => None,
        })
    });
    Ok((sink, stream))
}

/// Connects to the server of `url`. TCP waits a second or more for a lost first packet, and is slow
/// to repeat the next ones too, so fresh connections are begun meanwhile. The first to end counts.
async fn dial(url: &str) -> io::Result<TcpStream> {
    let url = Url::parse(url).map_err(io::Error::other)?;
    let host = url.host_str().unwrap_or_default();
    let port = url.port_or_known_default().unwrap_or_default();
    let addresses = &async_net::resolve(format!("{host}:{port}")).await?;
    let dials = (0..DIALS).map(|earlier| {
        Box::pin(async move {
            Timer::after(REDIAL * earlier).await;
            // Every other one begins with IPv4, as a network may drop all IPv6, or all IPv4.
            let mut addresses = addresses.clone();
            addresses.sort_by_key(|it| it.is_ipv6() == (earlier % 2 == 1));
            TcpStream::connect(addresses.as_slice()).await
        })
    });
    let tcp = future::select_all(dials).await.0?;
    // Messages are small, and a handshake waits for each.
    tcp.set_nodelay(true)?;
    Ok(tcp)
}
