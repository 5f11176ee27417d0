//! A GPU that can be lost.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::run;
use crate::{Desktop, Host, scratch};

impl Host {
    /// As [`Host::desktop`], with a GPU that [`Desktop::lose_gpu`] resets.
    pub fn desktop_with_shaky_gpu(&self, name: &str, flags: &str) -> Desktop {
        let folder = scratch().join("vulkan");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("lost_gpu.c"), include_str!("lost_gpu.c")).unwrap();
        let compile = ["-shared", "-fPIC", "-w", "-o", "libvulkan.so.1", "lost_gpu.c"];
        run(Command::new("cc").args(compile).current_dir(&folder));
        let loader = run(Command::new("cc").arg("-print-file-name=libvulkan.so.1"));
        let env = [
            ("LD_LIBRARY_PATH", folder.as_path()),
            ("VULKAN_LOADER", Path::new(loader.trim())),
            ("GPU_RESET_FILE", &reset_file()),
        ];
        self.desktop_with_env(name, flags, &env)
    }
}

impl Desktop {
    /// Has the GPU of [`Host::desktop_with_shaky_gpu`] fail, and waits until the game has met that.
    pub fn lose_gpu(&mut self) {
        fs::write(reset_file(), "").unwrap();
        // A window that is at rest would not notice.
        self.xdotool(&["mousemove", "2", "2", "mousemove", "1", "1"]);
        self.process.wait_for("the failure", |_| (!reset_file().exists()).then_some(()));
    }
}

fn reset_file() -> PathBuf {
    scratch().join("reset-gpu")
}
