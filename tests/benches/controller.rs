//! What a phone as a controller costs. It prints a table of docs/performance.md.
#![cfg(target_os = "linux")]

use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use peercade_session::replay::Replay;
use peercade_sim::Tick;
use peercade_tests::{Controller, Desktop, Key, Page, Player, isolated, scratch, wait_for};

const LOADS: usize = 10;
const PRESSES: u64 = 60;

#[test]
fn controller() {
    isolated(|host| {
        let mut ann = host.desktop("Ann", "--size 480x480 --fps 60");
        ann.click("play-atoms");
        ann.click("phones");
        let link =
            ann.wait("a link", &|probe| probe["phone_link"].is_string())["phone_link"].take();
        let mut bo = host.neighbour().controller("Bo", link.as_str().unwrap()).join();
        let (bytes, ready_ms) = controller_page(&mut bo);
        ["done", "start"].into_iter().for_each(|id| ann.click(id));
        ann.wait("play", &|probe| probe["tick"].as_u64() > Some(0) && probe["hold"].is_null());
        let [key, phone] = press_ticks(&mut ann, &mut bo);
        let later =
            |percent: usize| phone[phone.len() * percent / 100] - key[key.len() * percent / 100];
        println!("\n| a phone as a controller | |\n| --- | --- |");
        println!("| its page | {:.1} kB |", bytes / 1000.0);
        println!("| from loading it to a working pad, the slowest of {LOADS} | {ready_ms:.0} ms |");
        println!("| its press reaches the match after a key's, median | {:.1} ticks |", later(50));
        println!("| the same, 95th percentile | {:.1} ticks |", later(95));
    });
}

/// Its size, and the most milliseconds from the start of a load until the desktop has sent the pad.
fn controller_page(phone: &mut Controller) -> (f64, f64) {
    phone.browser.preload(
        "new MutationObserver(() => window.player?.textContent && (window.readyMs ??= performance.now()))
            .observe(document, { subtree: true, childList: true })",
    );
    let loads = (0..LOADS).map(|_| {
        phone.browser.reload();
        phone.wait_until_connected();
        phone.browser.eval("readyMs").as_f64().unwrap()
    });
    let slowest = loads.fold(0.0, f64::max);
    let bytes = phone
        .browser
        .eval("performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)");
    (bytes.as_f64().unwrap(), slowest)
}

/// For the keyboard and the phone, sorted: the tick that has each press in the replay, less the time
/// at which it was made. Only their differences mean anything.
fn press_ticks(desktop: &mut Desktop, phone: &mut Controller) -> [Vec<f64>; 2] {
    phone.browser.eval(
        "(window.pressed = [], addEventListener('pointerdown', it => pressed.push(performance.timeOrigin + it.timeStamp), true))",
    );
    let mut keys = Vec::new();
    for press in 0..PRESSES {
        // Off the beat of ticks and frames.
        let pause = || thread::sleep(Duration::from_millis(70 + press * 7 % 17));
        desktop.set_key(Key::Char('a'), true);
        keys.push(UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0);
        pause();
        desktop.set_key(Key::Char('a'), false);
        phone.hold(Some("left"));
        pause();
        phone.hold(None);
    }
    desktop.press(Key::Escape);
    let touches: Vec<f64> = serde_json::from_value(phone.browser.eval("pressed")).unwrap();
    let made = [keys, touches];
    let landed = wait_for("the replay", || {
        let file = fs::read_dir(scratch().join("Ann/replays")).ok()?.next()?.ok()?.path();
        let timeline = Replay::read(&fs::read(file).ok()?).ok()?.timeline;
        let is_held =
            |seat: usize, tick: u32| timeline.inputs(Tick(tick)).unwrap()[seat].buttons != 0;
        let ticks = [0, 1].map(|seat| {
            Vec::from_iter(
                (1..timeline.end().0).filter(|&it| is_held(seat, it) && !is_held(seat, it - 1)),
            )
        });
        ticks.iter().all(|ticks| ticks.len() == PRESSES as usize).then_some(ticks)
    });
    [0, 1].map(|seat| {
        let pairs = landed[seat].iter().zip(&made[seat]);
        let mut ticks = Vec::from_iter(pairs.map(|(&tick, ms)| f64::from(tick) - ms * 0.06));
        ticks.sort_by(f64::total_cmp);
        ticks
    })
}
