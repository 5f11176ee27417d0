//! The signaling server as a program of its own.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;
use peercade_signaling::{Config, Error, Server, own_addresses};
use tracing::{info, warn};
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    let config = match Config::try_parse() {
        Ok(config) => config,
        Err(help) if matches!(help.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
            help.exit()
        }
        Err(error) => {
            let error = error.to_string();
            let cause = error.split("\n\n").next().unwrap_or_default();
            eprintln!("{}", cause.split_whitespace().collect::<Vec<_>>().join(" "));
            return ExitCode::from(2);
        }
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into()))
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .init();
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.max_blocking_threads(Server::BLOCKING_THREADS).enable_all().build();
    match runtime.map_err(Error::from).and_then(|runtime| runtime.block_on(serve(config))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(config: Config) -> Result<(), Error> {
    let stop = stop_signal()?;
    let (has_domain, public) = (config.tls.domain.is_some(), config.public.clone());
    let server = Server::bind(config)?;
    let mut address = server.address();
    info!("listening on {address}");
    if address.ip().is_unspecified() {
        address.set_ip(own_addresses()[0].ip);
    }
    if server.serves_web() {
        // With a domain that is said once there is a certificate.
        if !has_domain {
            info!("play at http://{}/", public.map_or(address.to_string(), |it| it.to_string()));
        }
    } else {
        warn!("no browser client is built in, so only desktop players can join; see --web");
    }
    server.run(stop).await?;
    info!("stopped");
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
