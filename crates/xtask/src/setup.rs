//! Installs what a machine with only Rust and Node lacks.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const WASM_PACK_VERSION: &str = "0.14.0";

/// The installation root of build tools, so that none of the user's is replaced by another version.
const TOOLS_DIRECTORY: &str = "target/tools";

/// Prepends the project's tool directories to the `PATH` of `sh`.
pub fn prepend_tools_to_path(sh: &Shell) -> Result<()> {
    let root = sh.current_dir();
    let tool_paths = [root.join(TOOLS_DIRECTORY).join("bin"), root.join("node_modules/.bin")];
    let inherited_path = env::var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths(tool_paths.into_iter().chain(env::split_paths(&inherited_path)))?);
    Ok(())
}

/// Installs the tools that build the WebAssembly modules and the page.
pub fn install_build_tools(sh: &Shell) -> Result<()> {
    install_wasm_target(sh)?;
    install_npm_packages(sh)?;
    if find_executable(sh, "wasm-pack").is_none() {
        install_crate(sh, "wasm-pack", WASM_PACK_VERSION)?;
    }
    install_wasm_bindgen(sh)
}

/// The path of `program` on the shell's `PATH`.
pub fn find_executable(sh: &Shell, program: &str) -> Option<PathBuf> {
    which::which_in(program, sh.var_os("PATH"), sh.current_dir()).ok()
}

/// A command for a Node tool. On Windows it is a script, which must be started by its full path.
pub fn create_node_command<'a>(sh: &'a Shell, program: &str) -> Result<Cmd<'a>> {
    let path = find_executable(sh, program).with_context(|| format!("`{program}` is not on PATH"))?;
    Ok(sh.cmd(path))
}

fn install_wasm_target(sh: &Shell) -> Result<()> {
    let library = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if !sh.path_exists(library) {
        cmd!(sh, "rustup target add {WASM_TARGET}").run()?;
    }
    Ok(())
}

pub fn install_npm_packages(sh: &Shell) -> Result<()> {
    let stamp_path = "node_modules/.installed-lock.json";
    let lockfile = sh.read_file("package-lock.json")?;
    if sh.read_file(stamp_path).ok().as_ref() != Some(&lockfile) {
        // The `prepare` script would invoke xtask recursively.
        create_node_command(sh, "npm")?.args(["ci", "--ignore-scripts", "--include=dev"]).run()?;
        sh.write_file(stamp_path, lockfile)?;
    }
    Ok(())
}

/// The CLI's version must equal that of the `wasm-bindgen` crate.
fn install_wasm_bindgen(sh: &Shell) -> Result<()> {
    let id = cmd!(sh, "cargo pkgid wasm-bindgen").read()?;
    let (_, expected_version) = id.rsplit_once('@').context("no version of wasm-bindgen")?;
    let version_output = cmd!(sh, "wasm-bindgen --version").read().unwrap_or_default();
    if version_output.split_whitespace().nth(1) != Some(expected_version) {
        install_crate(sh, "wasm-bindgen-cli", expected_version)?;
    }
    Ok(())
}

pub fn install_crate(sh: &Shell, package: &str, version: &str) -> Result<()> {
    // Unoptimised tools install minutes sooner and cost a build seconds.
    Ok(cmd!(sh, "cargo install --locked --debug --root {TOOLS_DIRECTORY} {package}@{version}")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()?)
}
