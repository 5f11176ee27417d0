//! Finds the tests in the sources, so that a run by name can build only the crates that have them.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::shell::root;

/// A test function.
pub struct Test {
    /// The crate that has it.
    pub package: String,
    /// What `cargo test` calls it, with its modules: `chaos::full::name`.
    pub name: String,
}

/// Every test of the workspace but the doctests.
pub fn all() -> Result<Vec<Test>> {
    let root = root();
    let is_source = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() != 1 || !(name.starts_with('.') || name == "target" || name == "dist")
    };
    let mut tests = Vec::new();
    for entry in WalkDir::new(&root).into_iter().filter_entry(is_source) {
        let file = entry?.into_path();
        if file.extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let folder = file.ancestors().find(|it| it.join("Cargo.toml").is_file());
        let folder = folder.context("the checkout has no Cargo.toml")?;
        let (Some(package), Some(module)) = (package(folder)?, module(file.strip_prefix(folder)?))
        else {
            continue;
        };
        let names = names(module, &fs::read_to_string(&file)?);
        tests.extend(names.into_iter().map(|name| Test { package: package.clone(), name }));
    }
    Ok(tests)
}

fn package(folder: &Path) -> Result<Option<String>> {
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    let name = manifest.lines().find_map(|line| line.strip_prefix("name = "));
    Ok(name.map(|name| name.trim_matches('"').to_owned()))
}

/// The module path of a crate's `file`, unless `cargo test` does not run it.
fn module(file: &Path) -> Option<Vec<String>> {
    let file = file.with_extension("");
    let parts = file.components().map(Component::as_os_str);
    let parts: Vec<String> = parts.map(|it| it.to_string_lossy().into()).collect();
    let mut module = match parts.first()?.as_str() {
        "src" => parts[1..].to_vec(),
        "tests" | "examples" => parts[2..].to_vec(),
        _ => return None,
    };
    module.pop_if(|last| ["lib", "main", "mod"].contains(&last.as_str()));
    Some(module)
}

/// The tests in the `source` of `module`, which rustfmt has laid out.
fn names(mut module: Vec<String>, source: &str) -> Vec<String> {
    let (mut names, mut closing_lines, mut is_test) = (Vec::new(), Vec::new(), false);
    for line in source.lines() {
        let code = line.trim_start();
        if let Some(name) = code.strip_prefix("mod ").and_then(|it| it.strip_suffix(" {")) {
            module.push(name.to_owned());
            closing_lines.push(line.replace(code, "}"));
        } else if closing_lines.pop_if(|closing| closing == line).is_some() {
            module.pop();
        } else if code == "#[test]" || code.starts_with("#[tokio::test") {
            is_test = true;
        } else if is_test && let Some(rest) = code.trim_start_matches("async ").strip_prefix("fn ")
        {
            let name = rest.split('(').take(1);
            names.push(Vec::from_iter(module.iter().map(String::as_str).chain(name)).join("::"));
            is_test = false;
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_has_the_name_that_cargo_gives_it() {
        let own = std::thread::current().name().unwrap().to_owned();
        assert!(all().unwrap().iter().any(|test| test.package == "xtask" && test.name == own));
    }

    #[test]
    fn inline_modules_and_folders_are_part_of_a_name() {
        let source = "mod full {\n    #[tokio::test]\n    async fn long() {\n    }\n}\n\
                      fn helper() {}\n#[test]\n#[should_panic]\nfn short() {\n}\n";
        let module = module(Path::new("tests/rooms/chaos/mod.rs")).unwrap();
        assert_eq!(names(module, source), ["chaos::full::long", "chaos::short"]);
    }
}
