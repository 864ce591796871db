//! Builds the WebAssembly modules and the page.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::setup::{self, create_node_command};
use crate::system;

/// Each build's directory under `pkg/`, its cargo features and its profile.
const BUILDS: [(&str, &str, &str); 2] = [("lean", "", "--profile=small"), ("full", "full", "--release")];

/// The inputs of the WebAssembly build.
const SOURCES: [&str; 6] = ["crates/undercroft", "crates/undercroft-wasm", "js", ".cargo", "Cargo.toml", "Cargo.lock"];

pub fn build_wasm(sh: &Shell, dev: bool, only: Option<&str>) -> Result<()> {
    let is_selected = |name: &str| only.is_none_or(|only| only == name);
    ensure!(BUILDS.iter().any(|(name, ..)| is_selected(name)), "the builds are `lean` and `full`");
    setup::install_build_tools(sh)?;
    let source_hash = hash_sources(sh)?;
    for (name, features, optimised_profile) in BUILDS.iter().filter(|(name, ..)| is_selected(name)) {
        let profile = if dev { "--dev" } else { optimised_profile };
        let inputs = format!("{profile} {source_hash:x}");
        // Cargo would link again whenever the features change, and wasm-opt always runs.
        let stamp = format!("pkg/{name}/.built-from");
        if sh.read_file(&stamp).is_ok_and(|built| built == inputs) {
            continue;
        }
        sh.remove_path(&stamp)?;
        cmd!(
            sh,
            "wasm-pack --quiet build crates/undercroft-wasm {profile} --target web
             --mode no-install --no-pack --out-dir ../../pkg/{name} --out-name undercroft
             -- --features={features}"
        )
        .run()?;
        // It would keep the module out of the npm package.
        sh.remove_path(format!("pkg/{name}/.gitignore"))?;
        sh.write_file(stamp, inputs)?;
    }
    Ok(())
}

fn hash_sources(sh: &Shell) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    (cmd!(sh, "rustc --version").read()?, sh.var_os("RUSTFLAGS")).hash(&mut hasher);
    for source in SOURCES {
        let entries = WalkDir::new(sh.current_dir().join(source)).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
            let entry = entry?;
            if entry.file_type().is_file() {
                (entry.file_name(), sh.read_binary_file(entry.path())?).hash(&mut hasher);
            }
        }
    }
    Ok(hasher.finish())
}

pub fn serve_site(sh: &Shell, dev: bool) -> Result<()> {
    build_wasm(sh, dev, None)?;
    Ok(create_node_command(sh, "vite")?.run()?)
}

pub fn build_site(sh: &Shell) -> Result<()> {
    build_wasm(sh, false, None)?;
    Ok(create_node_command(sh, "vite")?.arg("build").run()?)
}

/// Runs a script that opens the built site in Chrome.
pub fn run_browser_script(sh: &Shell, script: &str, arguments: &[String]) -> Result<()> {
    system::require_programs(sh, &[system::CHROME])?;
    build_site(sh)?;
    Ok(cmd!(sh, "node {script} {arguments...}").run()?)
}
