//! Builds the browser client: the page, the wasm with its bindings, and compressed copies.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{Run, root};
use crate::toolchain::WasmToolchain;

/// How much time to spend on making the download small.
#[derive(Clone, Copy, Hash)]
pub struct Effort {
    /// For the last step alone, so that every effort starts from the same built dependencies.
    rustc_flags: &'static [&'static str],
    brotli_quality: u32,
    gzip_level: u32,
}

/// For every day.
pub const QUICK: Effort = Effort { rustc_flags: &[], brotli_quality: 3, gzip_level: 3 };
/// For handing out.
pub const SMALL: Effort =
    Effort { rustc_flags: &["-Clto=fat", "-Ccodegen-units=1"], brotli_quality: 11, gzip_level: 9 };

/// Where the browser client is built.
pub fn folder() -> PathBuf {
    root().join("dist/web")
}

/// Builds the browser client into [`folder`], unless it is there already.
pub fn build(effort: Effort) -> Result<()> {
    let toolchain = WasmToolchain::install()?;
    toolchain.cargo("rustc")?.arg("--").args(effort.rustc_flags).run()?;
    let wasm = fs::read(toolchain.output())?;
    let page = read_files(&root().join("assets/web"))?;

    let mut hasher = DefaultHasher::new();
    (&wasm, &page, effort).hash(&mut hasher);
    let build = format!("{:016x}", hasher.finish());
    let out = folder();
    let stamp = out.join("build.txt");
    if fs::read_to_string(&stamp).is_ok_and(|built| built == build) {
        return Ok(());
    }

    eprintln!("Binding and compressing the browser client into {}", out.display());
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("peercade", wasm).web(true)?.omit_default_module_path(false);
    bindgen.typescript(false).remove_name_section(true).remove_producers_section(true);
    bindgen.generate(&out)?;

    let wasm_bytes = fs::metadata(out.join("peercade_bg.wasm"))?.len().to_string();
    for (name, mut bytes) in page {
        if name == "index.html" {
            let text = String::from_utf8(bytes).with_context(|| format!("cannot read {name}"))?;
            bytes = text.replace("{{WASM_BYTES}}", &wasm_bytes).into();
        }
        fs::write(out.join(name), bytes)?;
    }
    for (name, bytes) in read_files(&out)? {
        // Browsers take brotli only over HTTPS, and a LAN page is plain HTTP.
        fs::write(out.join(format!("{name}.gz")), gzip(&bytes, effort.gzip_level)?)?;
        fs::write(out.join(format!("{name}.br")), brotli(&bytes, effort.brotli_quality)?)?;
    }
    Ok(fs::write(stamp, build)?)
}

/// The name and bytes of each file in `folder`, by name.
fn read_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            files.push((entry.file_name().to_string_lossy().into(), fs::read(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}

fn gzip(bytes: &[u8], level: u32) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

fn brotli(bytes: &[u8], quality: u32) -> Result<Vec<u8>> {
    const WINDOW_BITS: u32 = 24;
    let mut encoder = brotli::CompressorWriter::new(Vec::new(), 1 << 16, quality, WINDOW_BITS);
    encoder.write_all(bytes)?;
    Ok(encoder.into_inner())
}
