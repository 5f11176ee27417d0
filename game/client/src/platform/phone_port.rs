//! Phones reach the desktop through the server inside it.

use std::net::SocketAddr;

use peercade_signaling::{Controller, ControllerPort};
use peercade_transport::OwnServer;

use super::Wake;
use crate::phones::{Link, Port};

/// Serves `page` to the phones that know `code`, and takes their connections.
pub fn take_phones(
    server: &OwnServer,
    code: &str,
    page: String,
    wake: Wake,
) -> Result<Box<dyn Port>, String> {
    let server = server.started().map_err(|error| error.to_string())?;
    Ok(Box::new(server.take_controllers(code.to_owned(), page, move || wake())))
}

impl Port for ControllerPort {
    fn address(&self) -> Option<SocketAddr> {
        ControllerPort::address(self)
    }

    fn accept(&mut self) -> Vec<Box<dyn Link>> {
        ControllerPort::accept(self).into_iter().map(|it| Box::new(it) as _).collect()
    }
}

impl Link for Controller {
    fn receive(&mut self) -> Option<Vec<String>> {
        Controller::receive(self)
    }

    fn show(&mut self, text: String) {
        Controller::show(self, text);
    }
}
