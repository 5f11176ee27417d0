//! `peercade-cli peer` as a process.

use serde_json::Value;

use crate::{Host, Process, scratch};

/// A running headless player.
pub struct Peer {
    /// To signal it, or read its errors.
    pub process: Process,
    /// How many events [`Peer::expect`] has gone past.
    seen: usize,
}

impl Host {
    /// Starts a player called `name` in `room` on the server at `url`, with the space-separated
    /// `flags`. The same name has the same `PEERCADE_HOME`, and so is the same player.
    pub fn peer(&self, name: &str, url: &str, room: &str, flags: &str) -> Peer {
        self.start_peer(name, &["--server", url, "--room", room], flags)
    }

    /// The same, in the room of a `link` that a host hands out.
    pub fn peer_by_link(&self, name: &str, link: &str, flags: &str) -> Peer {
        self.start_peer(name, &["--link", link], flags)
    }

    /// The same, as the host of a room on `relays`, with `stun` as its only STUN server.
    pub fn peer_on_relays(&self, name: &str, relays: &str, stun: &str, flags: &str) -> Peer {
        self.start_peer(name, &["--relays", relays, "--ice", stun], flags)
    }

    /// The same, as a host that runs the room's server for `who`: `lan` or `internet`.
    pub fn peer_serving(&self, name: &str, who: &str, flags: &str) -> Peer {
        self.start_peer(name, &["--serve", who], flags)
    }

    fn start_peer(&self, name: &str, room: &[&str], flags: &str) -> Peer {
        let mut command = self.program("peercade-cli");
        command.args(["peer", "--json", "--name", name]).args(room).args(flags.split_whitespace());
        command.env("PEERCADE_HOME", scratch().join(name));
        Peer { process: Process::start(name, &mut command), seen: 0 }
    }
}

impl Peer {
    /// All events so far.
    pub fn events(&self) -> Vec<Value> {
        events(&self.process)
    }

    /// The events of this kind so far.
    pub fn all(&self, kind: &str) -> Vec<Value> {
        self.events().into_iter().filter(|event| event["event"] == kind).collect()
    }

    /// Waits for the next event of this kind, after the last one that was expected.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        let (index, event) = self.process.wait_for(&format!("the event `{kind}`"), |process| {
            let mut unseen = events(process).into_iter().enumerate().skip(self.seen);
            unseen.find(|(_, event)| event["event"] == kind)
        });
        self.seen = index + 1;
        event
    }

    /// Waits until it is in the lobby, and gives the link that it hands out.
    #[track_caller]
    pub fn link(&mut self) -> String {
        self.expect("joined")["link"].as_str().unwrap().to_owned()
    }

    /// Waits until the link that it hands out has changed and holds `part`, and gives that link.
    #[track_caller]
    pub fn expect_new_link(&mut self, part: &str) -> String {
        self.process.wait_for(&format!("a link with `{part}`"), |process| {
            let last = events(process).into_iter().rfind(|it| it["event"] == "link")?;
            last["link"].as_str().filter(|link| link.contains(part)).map(String::from)
        })
    }

    /// Waits for a warning that holds `words`.
    #[track_caller]
    pub fn expect_warning(&mut self, words: &str) {
        self.process.wait_for(&format!("the warning `{words}`"), |process| {
            let mut warnings = events(process).into_iter().filter(|it| it["event"] == "warning");
            warnings.find(|it| it["text"].as_str().is_some_and(|text| text.contains(words)))
        });
    }

    /// The link for `reach` that it has named in `joined`.
    #[track_caller]
    pub fn link_for(&self, reach: &str) -> String {
        let links = self.all("joined")[0]["links"].take();
        let link = links.as_array().unwrap().iter().find(|it| it["reach"] == reach);
        link.unwrap_or_else(|| panic!("none is for {reach}: {links}"))["link"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Waits until the last that it has said of the way to `name` is `via`.
    #[track_caller]
    pub fn expect_path(&mut self, name: &str, via: &str) {
        self.process.wait_for(&format!("the path `{via}` to {name}"), |process| {
            let mut paths = events(process).into_iter().filter(|it| it["event"] == "path");
            paths.rfind(|path| path["name"] == name).filter(|path| path["via"] == via)
        });
    }

    /// Waits for the match to end, without a desync, and the program with it. Gives the result.
    #[track_caller]
    pub fn finish(&mut self) -> Value {
        let result = self.expect("finished");
        assert!(self.process.wait().success());
        assert_eq!(self.events().iter().find(|event| event["event"] == "desync"), None);
        result
    }
}

fn events(process: &Process) -> Vec<Value> {
    let output = process.stdout();
    let whole_lines = output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    whole_lines.map(|line| serde_json::from_str(line).expect(line)).collect()
}
