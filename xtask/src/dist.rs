//! Packs one archive to hand out.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::archive::{self, Entry};
use crate::shell::{self, PROGRAMS, Run, cargo, root};
use crate::target::Target;
use crate::web::{self, Effort};

/// The profile of what players get.
pub const PROFILE: &str = "dist";
const PAPERS: [&str; 5] = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"];
const VERSION: &str = env!("CARGO_PKG_VERSION");
const APP: &str = "Peercade.app/Contents";

/// Builds `programs` as players get them, with the browser client inside them.
pub fn build_release(target: &Target, effort: Effort, programs: &[&str]) -> Result<()> {
    target.install()?;
    web::build(effort)?;
    // This crate takes in dist/web as it compiles, and cargo does not notice new files there.
    let (page, stamp) = (
        fs::read(web::folder().join("build.txt"))?,
        target.binary(PROFILE, "page").with_extension("txt"),
    );
    if fs::read(&stamp).ok().as_ref() != Some(&page) {
        cargo("clean --package peercade-signaling --profile")
            .arg(PROFILE)
            .args(target.flags())
            .run()?;
    }
    target.build(PROFILE, programs)?;
    Ok(fs::write(stamp, page)?)
}

/// Writes `dist/peercade-VERSION-OS-ARCH`, as a `.zip` for Windows and otherwise a `.tar.xz`.
pub fn build(target: &Target) -> Result<()> {
    let os = target.os()?;
    build_release(target, Effort::Small, &PROGRAMS)?;
    let name = format!("peercade-{VERSION}-{os}-{}", target.arch());
    let folder = shell::target_dir().join("packed").join(&name);
    fs::remove_dir_all(&folder).ok();
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot pack {}", path.display()));
    let programs = PROGRAMS.map(|program| target.binary(PROFILE, program));
    let mut entries = Vec::new();
    for path in &programs {
        let path_in = path.file_name().context("a program has a name")?.to_string_lossy().into();
        entries.push(Entry { path: path_in, bytes: read(path)?, is_program: true });
    }
    for file in PAPERS.iter().flat_map(|paper| WalkDir::new(root().join(paper)).sort_by_file_name())
    {
        let file = file?;
        if file.file_type().is_file() {
            let path = file.path().strip_prefix(root())?.to_string_lossy().replace('\\', "/");
            entries.push(Entry { path, bytes: read(file.path())?, is_program: false });
        }
    }
    if os == "macos" {
        make_app(&mut entries)?;
        sign_app(&mut entries, &folder)?;
    }
    let path = archive::write(&root().join("dist"), &name, os == "windows", &entries)?;
    eprintln!("Wrote {} ({:.1} MB)", path.display(), fs::metadata(&path)?.len() as f64 / 1e6);
    Ok(())
}

/// Moves the game into an app. Only an app's `Info.plist` lets it ask for the local network.
fn make_app(entries: &mut Vec<Entry>) -> Result<()> {
    let packaging = root().join("game/client/packaging");
    let game = entries
        .iter_mut()
        .find(|entry| entry.path == "peercade")
        .context("the game is not built")?;
    game.path = format!("{APP}/MacOS/peercade");
    let plist = fs::read_to_string(packaging.join("Info.plist"))?.replace("{{VERSION}}", VERSION);
    let icon = fs::read(packaging.join("peercade.icns"))?;
    for (file, bytes) in [("Info.plist", plist.into()), ("Resources/peercade.icns", icon)] {
        entries.push(Entry { path: format!("{APP}/{file}"), bytes, is_program: false });
    }
    Ok(())
}

/// Signs the app with no identity, in `folder`. macOS calls one without any signature damaged.
fn sign_app(entries: &mut Vec<Entry>, folder: &Path) -> Result<()> {
    ensure!(cfg!(target_os = "macos"), "only a Mac can sign the app");
    let seal = format!("{APP}/_CodeSignature/CodeResources");
    for entry in entries.iter().filter(|entry| entry.path.starts_with(APP)) {
        let path = folder.join(&entry.path);
        fs::create_dir_all(path.parent().context("it lies in the app")?)?;
        fs::write(path, &entry.bytes)?;
    }
    shell::command("codesign")
        .args(["--force", "--sign", "-"])
        .arg(folder.join("Peercade.app"))
        .run()?;
    entries.push(Entry { path: seal, bytes: Vec::new(), is_program: false });
    for entry in entries.iter_mut().filter(|entry| entry.path.starts_with(APP)) {
        entry.bytes = fs::read(folder.join(&entry.path))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_macs_game_is_an_app_that_may_ask_for_the_local_network() {
        let program = |name: &str| Entry { path: name.into(), bytes: Vec::new(), is_program: true };
        let mut entries = Vec::from(PROGRAMS.map(program));
        make_app(&mut entries).unwrap();
        let paths = Vec::from_iter(entries.iter().map(|entry| entry.path.replace(APP, "")));
        assert_eq!(
            paths,
            [
                "/MacOS/peercade",
                "peercade-cli",
                "peercade-signaling",
                "/Info.plist",
                "/Resources/peercade.icns"
            ]
        );
        let plist = String::from_utf8_lossy(&entries[3].bytes);
        for wanted in ["NSLocalNetworkUsageDescription", "<string>_peercade._tcp</string>", VERSION]
        {
            assert!(plist.contains(wanted), "{wanted}");
        }
    }
}
