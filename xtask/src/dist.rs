//! Packs one archive to hand out.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};

use crate::packages;
use crate::shell::{self, PROGRAMS, Run, cargo, root};
use crate::web::{self, Effort};

const PAPERS: [&str; 3] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"];

/// Builds `programs` for release, with the browser client inside them.
pub fn build_release(effort: Effort, programs: &[&str]) -> Result<()> {
    web::build(effort)?;
    // This crate takes in dist/web as it compiles, and cargo does not notice new files there.
    cargo("clean --release --package peercade-signaling").run()?;
    shell::build("release", programs)
}

/// Builds everything for release, and writes `dist/peercade-VERSION-OS-ARCH.tar.gz`.
pub fn build() -> Result<()> {
    packages::install(&[packages::BUILD])?;
    build_release(Effort::Small, &PROGRAMS)?;
    let name = format!("peercade-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let path = root().join("dist").join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    let programs = PROGRAMS.map(|p| (shell::binary("release", p), format!("{p}{EXE_SUFFIX}")));
    let papers = PAPERS.map(|paper| (root().join(paper), paper.to_owned()));
    for (source, file) in programs.into_iter().chain(papers) {
        archive
            .append_path_with_name(&source, format!("{name}/{file}"))
            .with_context(|| format!("cannot pack {}", source.display()))?;
    }
    archive.append_dir_all(format!("{name}/docs"), root().join("docs"))?;
    archive.into_inner()?.finish()?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}
