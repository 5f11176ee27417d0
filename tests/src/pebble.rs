//! Pebble, a certificate authority for tests, and the names and trust of a test's machines.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::process::run;
use crate::{Host, Process, scratch};

const SYSTEM_STORE: &str = "/etc/ssl/certs";
const FETCH: &str =
    "import sys, urllib.request as web; print(web.urlopen(sys.argv[1]).read().decode())";

/// A running Pebble.
pub struct Pebble {
    /// What `--acme-directory` takes.
    pub directory: String,
    root: String,
    /// To read its log.
    pub process: Process,
}

impl Host {
    /// Starts Pebble, whose certificates last `seconds`. From then on the test's machines trust
    /// its own address, and no other.
    pub fn pebble(&self, seconds: u32) -> Pebble {
        let (at, [key, certificate, config]) = (
            self.address,
            ["key", "crt", "json"].map(|end| scratch().join("pebble").with_extension(end)),
        );
        let request = format!(
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -addext subjectAltName=IP:{at} \
            -addext basicConstraints=critical,CA:FALSE"
        );
        let mut openssl = Command::new("openssl");
        run(openssl
            .args(request.split_whitespace())
            .arg("-keyout")
            .arg(&key)
            .arg("-out")
            .arg(&certificate));
        run(Command::new("mount").args(["-t", "tmpfs", "none", SYSTEM_STORE]));
        fs::copy(&certificate, bundle()).unwrap();
        let settings = json!({"pebble": {
            "listenAddress": format!("{at}:14000"), "managementListenAddress": format!("{at}:15000"),
            "certificate": certificate, "privateKey": key, "httpPort": 80, "tlsPort": 443,
            "certificateValidityPeriod": seconds,
        }});
        fs::write(&config, settings.to_string()).unwrap();
        let mut command = self.command("pebble");
        command.arg("-config").arg(config).env("PEBBLE_VA_NOSLEEP", "1");
        let mut process = Process::start("pebble", &mut command);
        process.wait_for("its ports", |_| {
            (self.sh("ss -Hltn").matches("000 ").count() >= 2).then_some(())
        });
        let mut python = self.command("python3");
        let root = run(python
            .args(["-c", FETCH, &format!("https://{at}:15000/roots/0")])
            .env("SSL_CERT_FILE", bundle()));
        Pebble { directory: format!("https://{at}:14000/dir"), root, process }
    }
}

impl Pebble {
    /// Adds its root to the system's certificate store, as the test's machines see that.
    pub fn trust_root(&self) {
        fs::write(bundle(), fs::read_to_string(bundle()).unwrap() + &self.root).unwrap();
    }
}

fn bundle() -> PathBuf {
    PathBuf::from(SYSTEM_STORE).join("ca-certificates.crt")
}

/// Has `name` lead to `address` on all of the test's machines. A name that has none fails at once.
pub fn name_host(name: &str, address: impl std::fmt::Display) {
    let hosts = scratch().join("hosts");
    if !hosts.exists() {
        let resolver = scratch().join("resolv.conf");
        fs::write(&hosts, "127.0.0.1 localhost\n").unwrap();
        fs::write(&resolver, "nameserver 127.0.0.1\n").unwrap();
        for (file, place) in [(&hosts, "/etc/hosts"), (&resolver, "/etc/resolv.conf")] {
            // One that is missing, or leads into the hidden /run, has no effect either.
            if Path::new(place).exists() {
                run(Command::new("mount").arg("--bind").arg(file).arg(place));
            }
        }
    }
    // Chromium's WebRTC asks for it with a last dot.
    fs::write(&hosts, format!("{}{address} {name} {name}.\n", fs::read_to_string(&hosts).unwrap()))
        .unwrap();
}
