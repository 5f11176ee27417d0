//! A TCP stream that gives up on a client that reads too slowly.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{self, Instant, Sleep};

use crate::Limits;

/// Left alone, Linux takes megabytes for each client that does not read, outside every limit.
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 64 * 1024;

/// Fails a write once the client has kept the server waiting for longer than the bytes that it
/// took are worth. A timeout on each write would let one that reads a drop at a time stay for ever.
pub struct TimedStream {
    tcp: TcpStream,
    bytes_per_second: u32,
    idle: Duration,
    /// How long writes may still wait, at most `idle`.
    allowance: Duration,
    /// Set while a write waits.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl TimedStream {
    /// Takes over a connection that was just accepted.
    pub fn new(tcp: TcpStream, limits: &Limits) -> Self {
        // Signals are small, and a handshake waits for each.
        tcp.set_nodelay(true).ok();
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&tcp).set_tcp_notsent_lowat(UNSENT_BYTES).ok();
        let (bytes_per_second, idle) = (limits.min_bytes_per_second.get(), limits.idle());
        Self { tcp, bytes_per_second, idle, allowance: idle, deadline: None }
    }

    fn account(
        &mut self,
        context: &mut Context,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        let Poll::Ready(bytes) = written? else {
            let deadline =
                self.deadline.get_or_insert_with(|| Box::pin(time::sleep(self.allowance)));
            ready!(deadline.as_mut().poll(context));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        };
        if let Some(deadline) = self.deadline.take() {
            self.allowance = deadline.deadline().saturating_duration_since(Instant::now());
        }
        let earned = Duration::from_secs(bytes as u64) / self.bytes_per_second;
        self.allowance = self.idle.min(self.allowance + earned);
        Poll::Ready(Ok(bytes))
    }
}

impl Drop for TimedStream {
    fn drop(&mut self) {
        // After an orderly close the system would go on holding what the client does not read.
        if self.deadline.is_some() {
            self.tcp.set_zero_linger().ok();
        }
    }
}

impl AsyncRead for TimedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.tcp).poll_read(context, buffer)
    }
}

impl AsyncWrite for TimedStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.tcp).poll_write(context, bytes);
        self.account(context, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.tcp).poll_write_vectored(context, slices);
        self.account(context, written)
    }

    /// Without this, hyper would copy a whole built-in file for each download.
    fn is_write_vectored(&self) -> bool {
        self.tcp.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.tcp).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.tcp).poll_shutdown(context)
    }
}
