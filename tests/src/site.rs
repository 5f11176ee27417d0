//! The browser client on a static host: Python's file server, which knows nothing of Peercade.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::run;
use crate::{Host, Process, scratch};

/// Where the page lies below the host's root.
const FOLDER: &str = "games/peercade";
/// Takes the port, and a certificate for HTTPS. Like some hosts, it knows no type for wasm.
const SERVE: &str = "
import http.server, ssl, sys
files = http.server.SimpleHTTPRequestHandler
files.extensions_map['.wasm'] = 'application/octet-stream'
server = http.server.ThreadingHTTPServer(('', int(sys.argv[1])), files)
for certificate in sys.argv[2:]:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
print('serving', flush=True)
server.serve_forever()";

/// A running static host.
pub struct Site {
    /// The browser client's address.
    pub page: String,
    /// Its files, to change them.
    pub folder: PathBuf,
    _process: Process,
}

impl Host {
    /// Serves a copy of the browser client under a sub-path, by the `scheme` http or https.
    pub fn site(&self, scheme: &str, port: u16) -> Site {
        let root = scratch().join(format!("site-{port}"));
        let folder = root.join(FOLDER);
        if !folder.exists() {
            std::fs::create_dir_all(&folder).unwrap();
            let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../dist/web/.");
            run(Command::new("cp").arg("-r").arg(built).arg(&folder));
        }
        let mut python = self.command("python3");
        python.args(["-c", SERVE, &port.to_string()]).current_dir(root);
        if scheme == "https" {
            let pem = scratch().join("site.pem");
            let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=site";
            let mut openssl = Command::new("openssl");
            run(openssl.args(request.split(' ')).arg("-keyout").arg(&pem).arg("-out").arg(&pem));
            python.arg(pem);
        }
        let mut process = Process::start("site", &mut python);
        process.wait_for_line("serving");
        Site {
            page: format!("{scheme}://{}:{port}/{FOLDER}/", self.address),
            folder,
            _process: process,
        }
    }
}
