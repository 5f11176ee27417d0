//! Turns the browser client's wasm and page into the files that a server hands out: the bindings,
//! the service worker with its list of files, and compressed copies.
//!
//! A program apart from `xtask`, so that a task without the browser client does not wait for these
//! dependencies to build.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const SERVICE_WORKER: &str = "service-worker.js";
/// Files that a host may change: some add to a page, and a Peercade server has its own `site.json`.
const UNHASHED: [&str; 2] = ["index.html", "site.json"];

/// Bundles the browser client. `cargo xtask web` runs this.
#[derive(Parser)]
struct Args {
    /// The client as cargo built it.
    wasm: PathBuf,
    /// The folder of the page and its scripts.
    page: PathBuf,
    /// The folder to fill. It is left alone if it holds this very build.
    out: PathBuf,
    /// Compresses as well as can be, which takes many times as long.
    #[arg(long)]
    small: bool,
}

fn main() -> Result<()> {
    let Args { wasm, page, out, small } = Args::parse();
    let wasm = fs::read(&wasm).with_context(|| format!("cannot read {}", wasm.display()))?;
    let page = read_files(&page)?;

    let mut hasher = DefaultHasher::new();
    (&wasm, &page, small).hash(&mut hasher);
    let build = format!("{:016x}", hasher.finish());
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
    fill_in_service_worker(&out, &build)?;
    let (gzip_level, brotli_quality) = if small { (9, 11) } else { (3, 3) };
    for (name, bytes) in read_files(&out)? {
        // Browsers take brotli only over HTTPS, and a LAN page is plain HTTP.
        fs::write(out.join(format!("{name}.gz")), gzip(&bytes, gzip_level)?)?;
        fs::write(out.join(format!("{name}.br")), brotli(&bytes, brotli_quality)?)?;
    }
    Ok(fs::write(stamp, build)?)
}

fn fill_in_service_worker(out: &Path, build: &str) -> Result<()> {
    let mut hashes = BTreeMap::new();
    for (name, bytes) in read_files(out)?.into_iter().filter(|(name, _)| name != SERVICE_WORKER) {
        let hash = format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
        let is_hashed = !UNHASHED.contains(&name.as_str());
        hashes.insert(name, if is_hashed { hash } else { String::new() });
    }
    let path = out.join(SERVICE_WORKER);
    let text = fs::read_to_string(&path)?.replace("{{BUILD}}", build);
    Ok(fs::write(path, text.replace("{{FILES}}", &serde_json::to_string_pretty(&hashes)?))?)
}

/// The path and bytes of each file in `folder` and below it, by path.
fn read_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = read_files(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.push((name, fs::read(entry.path())?));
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
