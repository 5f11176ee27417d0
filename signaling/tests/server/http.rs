//! The page, the health check, and starting up.

use crate::rig::{PAGE, Server, program};

#[test]
fn health_answers_200() {
    assert_eq!(Server::start(&[]).get("/health", &[]).status(), 200);
}

#[test]
fn the_page_comes_compressed_and_only_once() {
    let server = Server::start(&["--web", PAGE]);
    assert_eq!(server.get("/", &[]).body(), include_bytes!("../page/index.html"));

    let gzip = ("accept-encoding", "gzip, deflate");
    let packed = server.get("/", &[gzip]);
    assert_eq!(packed.headers()["content-encoding"], "gzip");
    assert_eq!(packed.headers()["cache-control"], "no-cache");
    assert_eq!(packed.body(), include_bytes!("../page/index.html.gz"));

    let known = ("if-none-match", packed.headers()["etag"].to_str().unwrap());
    assert_eq!(server.get("/", &[gzip, known]).status(), 304);
}

#[test]
fn nothing_outside_the_pages_folder_is_served() {
    let server = Server::start(&["--web", PAGE]);
    for path in ["/../server/main.rs", "/%2e%2e/server/main.rs"] {
        assert_eq!(server.get(path, &[]).status(), 404);
    }
}

#[test]
fn a_failure_to_start_is_one_line_that_names_the_cause() {
    let other = Server::start(&[]);
    let taken = other.address.port().to_string();
    for (flags, cause) in [
        (["--port", &taken], "cannot listen on"),
        (["--port", "many"], "--port"),
        (["--web", env!("CARGO_MANIFEST_DIR")], "no index.html"),
        (["--stun-url", "http://a.example"], "stun:HOST:PORT"),
        (["--domain", "10.0.0.1"], "a name such as"),
        (["--domain", "a.example:8443"], "no port or path"),
        (["--http-port", "8080"], "--domain"),
        (["--public", "192.168.1.2:3000"], "inside a network"),
        (["--turn-url", "turn:a.example:3478"], "--turn-secret"),
    ] {
        expect_failure(&flags, cause);
    }
}

#[test]
fn no_limit_may_be_zero() {
    let help = String::from_utf8(program().arg("--help").output().unwrap().stdout).unwrap();
    let numbers = help.lines().filter_map(|line| Some(line.split_once(" <N>")?.0.trim()));
    let limits: Vec<_> = numbers.filter(|flag| *flag != "--port").collect();
    assert!(limits.contains(&"--max-peers"), "{help}");
    for flag in limits {
        expect_failure(&[flag, "0"], &format!("'{flag} <N>': it must be at least 1"));
    }
}

fn expect_failure(flags: &[&str], cause: &str) {
    let output = program().args(flags).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
}
