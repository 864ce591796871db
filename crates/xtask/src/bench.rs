//! `cargo xtask bench`: builds what a suite measures, then runs its script in tests/bench.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{setup, site, system};

pub fn run_benchmarks(sh: &Shell, arguments: &[String]) -> Result<()> {
    match arguments.first().map(String::as_str) {
        Some("wide") => run_wide_suite(sh, &arguments[1..]),
        Some(suite @ ("page" | "survey")) => run_page_suite(sh, suite, &arguments[1..]),
        Some("walk") => {
            run_page_suite(sh, "walk", &arguments[1..])?;
            Ok(cmd!(sh, "cargo bench -p undercroft --bench walk").run()?)
        }
        Some("flows") => {
            Ok(cmd!(sh, "cargo run --release -p undercroft-bench --bin flows --").args(&arguments[1..]).run()?)
        }
        Some("peers") => run_peers_suite(sh, &arguments[1..]),
        _ => run_peers_suite(sh, arguments),
    }
}

fn run_page_suite(sh: &Shell, suite: &str, arguments: &[String]) -> Result<()> {
    site::run_browser_script(sh, &format!("tests/bench/{suite}.js"), arguments)
}

fn run_peers_suite(sh: &Shell, arguments: &[String]) -> Result<()> {
    let [native, chromium] = select_targets(["native", "chromium"], arguments);
    setup::install_npm_packages(sh)?;
    if native {
        cmd!(sh, "cargo build --release -p undercroft-bench --bin peers").run()?;
    }
    if chromium {
        system::require_programs(sh, &[system::CHROME])?;
        site::build_wasm(sh, false, Some("full"))?;
    }
    Ok(cmd!(sh, "node tests/bench/peers/run.js {arguments...}").run()?)
}

fn run_wide_suite(sh: &Shell, arguments: &[String]) -> Result<()> {
    let [_, npm, cli] = select_targets(["crate", "npm", "cli"], arguments);
    // It also names the presets, metrics, themes and formats, so every target needs it.
    cmd!(sh, "cargo build --release -p undercroft-bench --bin wide --features export").run()?;
    if npm {
        site::build_wasm(sh, false, Some("full"))?;
    }
    if cli {
        cmd!(sh, "cargo build --release -p undercroft-cli").run()?;
    }
    Ok(cmd!(sh, "node tests/bench/wide/run.js {arguments...}").run()?)
}

/// Whether `arguments` select each of `targets`; all are selected if none is named.
fn select_targets<const N: usize>(targets: [&str; N], arguments: &[String]) -> [bool; N] {
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let selects_all = !targets.into_iter().any(is_named);
    targets.map(|target| !is_named("list") && (selects_all || is_named(target)))
}
