//! `cargo xtask test`: every check, the quickest first.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::setup::{self, create_node_command};
use crate::system::{self, CHROME, CHROMEDRIVER, FIREFOX, POPPLER, Program, TILED};
use crate::{packages, site};

const GECKODRIVER_VERSION: &str = "0.37.1";

type Stage = (&'static str, &'static [Program], fn(&Shell) -> Result<()>);

const STAGES: [Stage; 9] = [
    ("lint", &[], run_lints),
    ("native", &[TILED], test_native),
    ("types", &[], check_types),
    ("wasm", &[CHROME, CHROMEDRIVER], test_wasm),
    ("page", &[CHROME, POPPLER], test_page),
    ("site", &[CHROME], packages::test_site),
    ("crate", &[], packages::test_library),
    ("cli", &[], packages::test_cli),
    ("npm", &[CHROME], packages::test_npm),
];

pub fn run_stages(sh: &Shell, selected_names: &[String], firefox: bool) -> Result<()> {
    let names = STAGES.map(|(name, ..)| name);
    if let Some(unknown) = selected_names.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("`{unknown}` is not a stage; the stages are: {}", names.join(", "));
    }
    let mut stages = STAGES.to_vec();
    stages.retain(|(name, ..)| selected_names.is_empty() || selected_names.iter().any(|selected| selected == name));

    // Check for all required programs first, so that a missing one fails the run early.
    let mut programs: Vec<_> =
        stages.iter().flat_map(|(_, required_programs, _)| *required_programs).copied().collect();
    programs.extend(firefox.then_some(FIREFOX));
    system::require_programs(sh, &programs)?;

    let mut timing_report = String::new();
    for (name, _, stage) in stages {
        eprintln!("\n=== {name} ===");
        let start_time = Instant::now();
        stage(sh).with_context(|| format!("failed; run it alone with `cargo xtask test {name}`"))?;
        timing_report += &format!("\n  {name:8}{:4} s", start_time.elapsed().as_secs());
    }
    eprintln!("\nPassed:{timing_report}");
    Ok(())
}

fn run_lints(sh: &Shell) -> Result<()> {
    setup::install_npm_packages(sh)?;
    create_node_command(sh, "biome")?.args(["check", "--error-on-warnings"]).run()?;
    cmd!(sh, "node --test tests/page-layers.test.js").run()?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings").run()?;
    // The bare generator, each feature alone, the default set, and the page's first module.
    for features in ["", "draw", "editor", "play", "survey", "export", "default"] {
        cmd!(sh, "cargo clippy -p undercroft --no-default-features --features={features} -- -D warnings").run()?;
    }
    cmd!(sh, "cargo clippy -p undercroft-wasm -- -D warnings").run()?;
    cmd!(sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?;
    cmd!(sh, "cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings")
        // Linting links nothing, so libFuzzer's C++ need not be compiled.
        .env("CUSTOM_LIBFUZZER_PATH", "target/libfuzzer.a")
        .run()?;
    cmd!(sh, "cargo doc -p undercroft --all-features --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings -D missing_docs")
        .run()?;
    Ok(())
}

fn test_native(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --all-features --no-fail-fast").run()?)
}

fn check_types(sh: &Shell) -> Result<()> {
    site::build_wasm(sh, false, None)?;
    Ok(create_node_command(sh, "tsc")?.run()?)
}

fn test_wasm(sh: &Shell) -> Result<()> {
    setup::install_build_tools(sh)?;
    let mut browsers = vec![("--chrome", "--chromedriver", sh.var("CHROMEDRIVER_PATH")?.into())];
    if FIREFOX.find(sh).is_some() {
        if setup::find_executable(sh, "geckodriver").is_none() {
            setup::install_crate(sh, "geckodriver", GECKODRIVER_VERSION)?;
        }
        let driver = setup::find_executable(sh, "geckodriver").context("no geckodriver")?;
        browsers.push(("--firefox", "--geckodriver", driver));
    } else {
        eprintln!("Firefox is not installed: testing in Chrome only.");
    }
    for (browser, option, driver) in browsers {
        cmd!(sh, "wasm-pack test --headless --mode no-install {browser} {option} {driver}")
            .args(["tests/catalogue", "--test", "catalogue"])
            .env("WASM_BINDGEN_TEST_TIMEOUT", "300")
            .run()?;
    }
    Ok(())
}

fn test_page(sh: &Shell) -> Result<()> {
    site::build_wasm(sh, false, None)?;
    Ok(create_node_command(sh, "playwright")?.arg("test").run()?)
}
