//! Sound comes back after its device has gone.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::thread;
use std::time::Duration;

use peercade_tests::{isolated, scratch, wait_for};

/// The device is a pipe in a folder, and unplugging takes both away.
#[test]
fn the_desktop_plays_on_a_device_that_comes_late_and_on_the_next_one_too() {
    isolated(|host| {
        let (config, socket) = (scratch().join("alsa.conf"), scratch().join("socket"));
        let pipe = socket.join("headphones");
        let device =
            format!(r#"pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?} }}"#);
        fs::write(&config, device).unwrap();
        let _ann = host.desktop_with_env("Ann", "--fps 2", &[("ALSA_CONFIG_PATH", &config)]);
        for _ in 0..2 {
            let plug = scratch().join("plug");
            fs::create_dir(&plug).unwrap();
            assert!(
                Command::new("mkfifo").arg(plug.join("headphones")).status().unwrap().success()
            );
            fs::rename(plug, &socket).unwrap();
            let (pipe, socket) = (pipe.clone(), socket.clone());
            let listener = thread::spawn(move || {
                let (mut headphones, mut samples) = (File::open(pipe).unwrap(), [0; 4096]);
                while samples.iter().all(|&byte| byte == 0) {
                    headphones.read_exact(&mut samples).unwrap();
                }
                fs::remove_dir_all(socket).unwrap();
            });
            wait_for("music", || listener.is_finished().then_some(()));
            listener.join().unwrap();
            thread::sleep(Duration::from_secs(2));
        }
    });
}
