//! Writes a `.zip` or a `.tar.xz`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use lzma_rust2::{XzOptions, XzWriter};
use zip::{ZipWriter, write::SimpleFileOptions};

/// A file in an archive.
pub struct Entry {
    /// With `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

/// Writes an archive into `folder` that unpacks to a folder `name`, and gives its path.
pub fn write(folder: &Path, name: &str, is_zip: bool, entries: &[Entry]) -> Result<PathBuf> {
    let path = folder.join(format!("{name}.{}", if is_zip { "zip" } else { "tar.xz" }));
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    let entries = entries.iter().map(|entry| (format!("{name}/{}", entry.path), entry));
    let mode = |entry: &Entry| if entry.is_program { 0o755 } else { 0o644 };
    if is_zip {
        let mut zip = ZipWriter::new(file);
        for (path, entry) in entries {
            let options = SimpleFileOptions::default().compression_level(Some(9));
            zip.start_file(path, options.unix_permissions(mode(entry)))?;
            zip.write_all(&entry.bytes)?;
        }
        zip.finish()?;
    } else {
        // Its window of 64 MB finds the browser client again in the second and third program.
        let mut tar = tar::Builder::new(XzWriter::new(file, XzOptions::with_preset(9))?);
        for (path, entry) in entries {
            let mut header = tar::Header::new_gnu();
            header.set_size(entry.bytes.len() as u64);
            header.set_mode(mode(entry));
            header.set_mtime(UNIX_EPOCH.elapsed()?.as_secs());
            tar.append_data(&mut header, path, &entry.bytes[..])?;
        }
        tar.into_inner()?.finish()?;
    }
    Ok(path)
}
