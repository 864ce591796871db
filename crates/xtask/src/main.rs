//! `cargo xtask`: every command of the project, each installing what it needs.

mod bench;
mod check;
mod packages;
mod setup;
mod site;
mod system;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use flags::XtaskCmd;

mod flags {
    xflags::xflags! {
        /// Builds, tests and measures Undercroft, installing the tools that are missing.
        cmd xtask {
            /// Builds the playground and serves it on loopback (PORT chooses the port).
            cmd serve {
                /// Skip optimisation: quicker to build, slower to run.
                optional --dev
            }
            /// Writes the static site to dist/.
            cmd build {}
            /// Writes the WebAssembly modules to pkg/lean and pkg/full.
            cmd wasm {
                /// Skip optimisation: quicker to build, slower to run.
                optional --dev
                /// Build just one of `lean` and `full`.
                optional --only build: String
            }
            /// Runs every check.
            cmd test {
                /// Only these: lint, native, types, wasm, page, crate, cli, npm, site.
                repeated stages: String
                /// Install Firefox too. Without this, it is used when present.
                optional --firefox
            }
            /// Adds the recipes of tests/catalogue that have no entry yet. Changes no entry.
            cmd catalogue {}
            /// Measures speed.
            cmd bench {
                /// A suite: peers (the default), flows, wide, page, survey or walk. Then words that
                /// narrow it, such as `native cave 256x256`; `list` shows them.
                repeated arguments: String
            }
            /// Retakes the README's picture.
            cmd screenshot {}
        }
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let sh = &Shell::new()?;
    // Read when run, not when built: clones may share one target directory.
    let xtask = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    sh.change_dir(xtask.ancestors().nth(2).context("xtask is not in crates/")?);
    setup::prepend_tools_to_path(sh)?;
    match flags::Xtask::from_env_or_exit().subcommand {
        XtaskCmd::Serve(serve) => site::serve_site(sh, serve.dev),
        XtaskCmd::Build(_) => site::build_site(sh),
        XtaskCmd::Wasm(wasm) => site::build_wasm(sh, wasm.dev, wasm.only.as_deref()),
        XtaskCmd::Test(test) => check::run_stages(sh, &test.stages, test.firefox),
        XtaskCmd::Catalogue(_) => Ok(cmd!(sh, "cargo run -p undercroft-catalogue").run()?),
        XtaskCmd::Bench(bench) => bench::run_benchmarks(sh, &bench.arguments),
        XtaskCmd::Screenshot(_) => site::run_browser_script(sh, "tests/bench/screenshot.js", &[]),
    }
}
