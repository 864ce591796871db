//! Installs each package as its users would, outside the checkout, and runs it there.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, TempDir, cmd};

use crate::setup::create_node_command;
use crate::site;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A temporary directory with a git repository of the current working tree.
struct Sandbox {
    sh: Shell,
    checkout: PathBuf,
    directory: TempDir,
}

impl Sandbox {
    fn new(checkout_shell: &Shell) -> Result<Self> {
        let (sh, checkout) = (checkout_shell.clone(), checkout_shell.current_dir());
        let directory = sh.create_temp_dir()?;
        sh.change_dir(directory.path());
        // Kept between runs so that only our own crates compile again, and without optimisation.
        sh.set_var("CARGO_TARGET_DIR", checkout.join("target/packages"));
        sh.set_var("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
        sh.set_var("CARGO_PROFILE_DEV_DEBUG", "false");

        cmd!(sh, "git init --quiet --initial-branch main repository").run()?;
        let git = || cmd!(sh, "git --git-dir repository/.git --work-tree {checkout}");
        git().args(["add", "--all"]).run()?;
        git()
            .args(["-c", "user.name=xtask", "-c", "user.email=", "-c", "commit.gpgsign=false"])
            .args(["commit", "--quiet", "--no-verify", "--message", "Working tree"])
            .run()?;
        cmd!(sh, "git -C repository reset --quiet --hard").run()?;
        Ok(Self { sh, checkout, directory })
    }

    fn resolve_path(&self, name: &str) -> String {
        self.directory.path().join(name).display().to_string().replace('\\', "/")
    }

    fn get_git_url(&self) -> String {
        format!("file:///{}", self.resolve_path("repository").trim_start_matches('/'))
    }

    /// Runs `cargo package` and unpacks the archives. Returns the directory of each of `crates`.
    fn package_crates<const N: usize>(&self, crates: [&str; N]) -> Result<[String; N]> {
        let sh = &self.sh;
        let selection = crates.map(|name| format!("--package={name}"));
        cmd!(sh, "cargo package --quiet --no-verify --manifest-path repository/Cargo.toml").args(selection).run()?;
        for name in crates {
            let archive = format!("target/packages/package/{name}-{VERSION}.crate");
            let archive = self.checkout.join(archive);
            cmd!(sh, "tar -xmf {archive}").run()?;
        }
        Ok(crates.map(|name| self.resolve_path(&format!("{name}-{VERSION}"))))
    }

    /// Copies the files of the checkout's directory `from` to `to`.
    fn copy_files(&self, from: impl AsRef<Path>, to: &str) -> Result<()> {
        let to = self.sh.create_dir(to)?;
        for file in self.sh.read_dir(self.checkout.join(from))? {
            self.sh.copy_file(file, &to)?;
        }
        Ok(())
    }
}

/// A game that depends on the crate runs the examples and the code of docs/rust.md.
pub fn test_library(checkout_shell: &Shell) -> Result<()> {
    let sandbox = Sandbox::new(checkout_shell)?;
    let sh = &sandbox.sh;
    let [unpacked] = sandbox.package_crates(["undercroft"])?;

    cmd!(sh, "cargo new --quiet --lib --vcs none game").run()?;
    sh.change_dir("game");
    sandbox.copy_files(format!("{unpacked}/examples"), "examples")?;
    sh.copy_file(sandbox.checkout.join("docs/rust.md"), "src")?;
    sh.write_file("src/lib.rs", "#![doc = include_str!(\"rust.md\")]\n")?;

    for source in [["--git", &sandbox.get_git_url()], ["--path", &unpacked]] {
        cmd!(sh, "cargo add --quiet undercroft --features export {source...}").run()?;
        for name in ["generate", "explore", "picture"] {
            let output = cmd!(sh, "cargo run --quiet --example {name}").read()?;
            ensure!(!output.is_empty(), "the example `{name}` printed nothing");
        }
        cmd!(sh, "cargo test --quiet --doc").run()?;
        cmd!(sh, "cargo remove --quiet undercroft").run()?;
    }
    Ok(())
}

/// `cargo install` gives a command that draws the asked-for room and shows examples.
pub fn test_cli(checkout_shell: &Shell) -> Result<()> {
    let sandbox = Sandbox::new(checkout_shell)?;
    let sh = &sandbox.sh;
    let [library, unpacked] = sandbox.package_crates(["undercroft", "undercroft-cli"])?;
    // The packaged command asks the registry for the library; give it the packaged one.
    let patch = format!("patch.crates-io.undercroft.path='{library}'");

    for source in
        [["--git", &sandbox.get_git_url(), "--locked", "undercroft-cli"], ["--path", &unpacked, "--config", &patch]]
    {
        cmd!(sh, "cargo install --quiet --debug --root installed {source...}").run()?;
        let undercroft = sandbox.resolve_path("installed/bin/undercroft");
        let recipe = "map w=5 h=3\nroom x=1 y=1 w=3 h=1";
        let map = cmd!(sh, "{undercroft} generate - --seed 1").stdin(recipe).read()?;
        ensure!(map == "#####\n#...#\n#####", "the installed command drew:\n{map}");
        let help = cmd!(sh, "{undercroft} --help").read()?;
        ensure!(help.contains("undercroft generate --preset"), "no example in:\n{help}");
        sh.remove_path("installed")?;
    }
    Ok(())
}

/// The npm package works in Node, in Vite and from a plain module script, and has types.
pub fn test_npm(checkout_shell: &Shell) -> Result<()> {
    site::build_wasm(checkout_shell, false, Some("full"))?;
    let sandbox = Sandbox::new(checkout_shell)?;
    let sh = &sandbox.sh;
    let tarball = sandbox.resolve_path(&format!("undercroft-{VERSION}.tgz"));
    create_node_command(checkout_shell, "npm")?
        .args(["pack", "--silent", "--pack-destination"])
        .arg(sandbox.resolve_path(""))
        .run()?;

    for (game, source) in [("packed", tarball), ("cloned", format!("git+{}", sandbox.get_git_url()))] {
        let game = sandbox.resolve_path(game);
        sandbox.copy_files("tests/packages/game", &game)?;
        sh.change_dir(&game);
        // npm 12 refuses git dependencies by default; `root` allows direct ones only.
        create_node_command(sh, "npm")?
            .args(["install", "--no-audit", "--no-fund", "--allow-git=root", &source])
            .run()?;
        cmd!(sh, "node --test-reporter spec --test api.test.js arguments.test.js")
            .env("CHECKOUT", &sandbox.checkout)
            .run()?;
        create_node_command(sh, "tsc")?.run()?;
        cmd!(checkout_shell, "node tests/packages/browser.js {game}").run()?;
    }
    Ok(())
}

/// `dist/` works from a sub-path of a static host, and its first map is a small download.
pub fn test_site(sh: &Shell) -> Result<()> {
    site::run_browser_script(sh, "tests/packages/site.js", &[])
}
