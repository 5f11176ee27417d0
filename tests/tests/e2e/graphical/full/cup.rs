//! A whole cup: a desktop with a keyboard and two phones, against a browser elsewhere.

use std::thread;
use std::time::{Duration, Instant};

use peercade_tests::{Browser, Controller, Desktop, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use crate::graphical::controllers::phone_link;

const ROUNDS: [&str; 3] = ["Conquest", "Duel", "Atoms"];
/// The longest that a match may take.
const MATCH: Duration = Duration::from_secs(600);

struct Party {
    ann: Desktop,
    phones: [Controller; 2],
    dee: Browser,
    /// The ids of what the phones have chosen.
    chosen: Vec<&'static str>,
}

#[test]
fn a_desktop_with_two_phones_and_a_remote_browser_finish_a_cup_with_equal_standings() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--create --size 1100x720");
        let link =
            ann.wait("a link", &|it| it["link"].is_string())["link"].as_str().unwrap().to_owned();
        let pad = phone_link(&mut ann);
        let neighbour = host.neighbour();
        let phones = ["Bo", "Cy"].map(|name| neighbour.controller(name, &pad).join());
        ann.click("done");
        let mut dee = host.neighbour().chromium("Dee");
        dee.open(&link);
        dee.wait("all four", &|probe| probe["players"] == json!(["Ann", "Bo", "Cy", "Dee"]));
        let mut party = Party { ann, phones, dee, chosen: Vec::new() };
        party.screenshot("lobby");
        party.plan();

        party.begin("conquest");
        party.ping();
        party.phones[1].browser.reload();
        party.phones[1].wait_until_connected();
        party.play("conquest", Party::end_turn);
        for heat in ["duel-1", "duel-2"] {
            party.begin(heat);
            party.play(heat, Party::fight);
        }
        party.begin("atoms");
        party.shoot();
        party.play("atoms", |_| ());

        let cup = party.ann.wait_screen("podium")["cup"].take();
        assert_eq!(party.dee.wait_screen("podium")["cup"], cup);
        let standings = cup["standings"].as_array().unwrap();
        assert!(
            standings.len() == 4 && standings.iter().all(|line| line[1].as_u64() >= Some(6)),
            "{cup}"
        );
        for phone in &mut party.phones {
            let line = standings.iter().find(|line| line[0] == phone.browser.name()).unwrap();
            phone.wait(&format!("text.textContent.includes('with {} points')", line[1]));
        }
        assert!(
            ["#choices-end-turn", "#choices-attack"].iter().all(|it| party.chosen.contains(it))
        );
        party.dee.reload();
        assert_eq!(party.dee.wait_screen("podium")["cup"], cup);
        party.screenshot("podium");

        for id in ["lobby", "leave", "confirm", "history", "cups"] {
            party.ann.click(id);
        }
        party.ann.locate("heat-3");
        party.ann.screenshot("history");
        party.ann.click("heat-2");
        party.ann.wait_screen("replay");
    });
}

impl Party {
    fn screenshot(&mut self, label: &str) {
        // The probe is ahead of the window, and a table takes a moment to add up.
        thread::sleep(Duration::from_millis(1500));
        self.ann.screenshot(label);
        self.dee.screenshot(label);
        self.phones.iter_mut().for_each(|phone| _ = phone.browser.screenshot(label));
    }

    fn plan(&mut self) {
        self.ann.click("game");
        self.ann.wait_text("Fits all 4");
        self.ann.screenshot("picker");
        ["cup", "rounds-less"].into_iter().for_each(|id| self.ann.click(id));
        self.ann.wait_text("About 12 minutes");
        for (round, game) in (1..).zip(ROUNDS) {
            let shown = |probe: &Value| {
                let texts = probe["texts"].as_array().unwrap();
                texts.iter().skip_while(|&text| *text != format!("Round {round}")).nth(1).cloned()
            };
            while let Some(other) = shown(&self.ann.probe()).filter(|shown| shown != game) {
                self.ann.click(&format!("round-{round}-more"));
                self.ann
                    .wait("another game", &|probe| shown(probe).is_some_and(|now| now != other));
            }
        }
        self.ann.screenshot("plan");
        self.ann.click("start-cup");
    }

    /// From the card of a round or a heat into its match.
    fn begin(&mut self, label: &str) {
        self.ann.wait_screen("round");
        let is_asked = has(&self.dee.wait_screen("round"), "ready");
        self.screenshot(&format!("{label}-card"));
        if is_asked {
            self.dee.click("ready");
        }
        self.ann.click("start");
        self.ann.wait("play", &|it| {
            it["screen"] == "match" && it["hold"].is_null() && it["result"].is_null()
        });
    }

    /// Has everybody `act` until the match is over, and waits for its points.
    fn play(&mut self, label: &str, act: fn(&mut Party)) {
        let began = Instant::now();
        self.screenshot(label);
        while self.ann.probe()["result"].is_null() {
            assert!(began.elapsed() < MATCH, "{label} does not end");
            act(self);
            thread::sleep(Duration::from_millis(200));
        }
        let cups = [&mut self.ann as &mut dyn Player, &mut self.dee].map(|player| {
            player.wait("the points", &|it| it["screen"] == "standings" || it["screen"] == "podium")
                ["cup"]
                .take()
        });
        assert_eq!(cups[0], cups[1]);
        self.screenshot(&format!("{label}-standings"));
    }

    fn choose(&mut self, selector: &'static str) {
        for phone in &mut self.phones {
            if let Some((x, y)) = phone.find(selector) {
                phone.browser.click_at(x, y);
                self.chosen.push(selector);
            }
        }
    }

    fn ping(&mut self) {
        ["react", "ping"].into_iter().for_each(|id| self.dee.click(id));
        let territory = |probe: &Value| {
            let widgets = probe["widgets"].as_array()?.iter();
            let near_middle = |it: &&Value| (it["y"].as_f64().unwrap() - 220.0).abs() < 60.0;
            widgets
                .filter(near_middle)
                .find_map(|it| it["id"].as_str()?.strip_prefix("territory-")?.parse::<u8>().ok())
        };
        let id = wait_for("a territory", || territory(&self.dee.probe()));
        self.dee.click(&format!("territory-{id}"));
        self.ann.wait("the ping", &|probe| probe["game"]["pings"] == json!([id]));
        thread::sleep(Duration::from_millis(700));
        self.ann.screenshot("ping");
    }

    /// Each phone attacks once from where its cursor begins, if that is allowed.
    fn end_turn(&mut self) {
        let turn = self.ann.probe()["game"]["turn"]["seat"].as_u64();
        match turn {
            Some(0) => self.ann.press(Key::Char('e')),
            Some(seat @ (1 | 2)) => {
                let phone = &mut self.phones[seat as usize - 1];
                for control in ["primary", "primary", "right", "primary"] {
                    let place = phone.find(&format!("[data-control={control}]"));
                    place.into_iter().for_each(|(x, y)| phone.browser.click_at(x, y));
                }
                phone.browser.screenshot("conquest-turn");
                thread::sleep(Duration::from_millis(600));
                self.choose("#choices-cancel");
                self.choose("#choices-end-turn");
            }
            _ => self.dee.press(Key::Char('e')),
        }
    }

    /// Whoever's turn it is moves by the first way that is open, or takes the first choice.
    fn fight(&mut self) {
        ["#choices-attack", "#choices-swap"].into_iter().for_each(|it| self.choose(it));
        let mut on_phone = false;
        for phone in &mut self.phones {
            let ways = ["up", "left", "down", "right"];
            let first = self.ann.probe()["game"]["acts"].as_u64().unwrap_or(0) as usize / 2;
            for control in
                ways.into_iter().cycle().skip(first).take(4).flat_map(|way| [way, "primary"])
            {
                let Some((x, y)) = phone.find(&format!("[data-control={control}]")) else { break };
                phone.browser.click_at(x, y);
            }
            on_phone |=
                phone.browser.eval("!stick.hidden || choices.children.length === 2") == true;
        }
        for player in [&mut self.ann as &mut dyn Player, &mut self.dee] {
            let probe = player.probe();
            let id = probe["game"]["default"].as_str().filter(|id| !on_phone && has(&probe, id));
            id.into_iter().for_each(|id| player.click(id));
        }
    }

    fn shoot(&mut self) {
        let ship = |probe: &Value| probe["game"]["ships"][1].as_f64();
        let from = wait_for("Bo's ship", || ship(&self.ann.probe()));
        self.phones[0].hold(Some("left"));
        self.ann.wait("it to move", &|probe| ship(probe).is_some_and(|now| now < from - 10.0));
        self.phones[0].hold(None);
        self.phones[0].press("primary");
        self.phones[1].browser.resize(640, 320, 1.0);
    }
}

fn has(probe: &Value, id: &str) -> bool {
    probe["widgets"].as_array().unwrap().iter().any(|widget| widget["id"] == id)
}
