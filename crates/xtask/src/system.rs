//! Programs that come from the system's own packages: browsers, drivers, Tiled and Poppler.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::setup::find_executable;

/// Each package manager and how it installs, in the order of [`Program::packages`].
const PACKAGE_MANAGERS: [(&str, &str); 5] = [
    ("apt-get", "apt-get update && apt-get install -y --no-install-recommends"),
    ("dnf", "dnf install -y"),
    ("pacman", "pacman -S --needed --noconfirm"),
    ("brew", "brew install"),
    ("choco", "choco install -y"),
];

#[derive(Clone, Copy)]
pub struct Program {
    /// The environment variable that overrides the search, and passes its result to the tests.
    env_var: &'static str,
    commands: &'static [&'static str],
    packages: [&'static str; PACKAGE_MANAGERS.len()],
}

pub const CHROME: Program = Program {
    env_var: "CHROME",
    commands: &[
        "google-chrome",
        "chromium",
        "chromium-browser",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
    ],
    packages: ["chromium", "chromium", "chromium", "google-chrome", "googlechrome"],
};

pub const CHROMEDRIVER: Program = Program {
    env_var: "CHROMEDRIVER_PATH",
    commands: &["chromedriver"],
    packages: ["chromium-driver", "chromedriver", "chromium", "chromedriver", "chromedriver"],
};

pub const FIREFOX: Program = Program {
    env_var: "FIREFOX",
    commands: &[
        "firefox",
        "firefox-esr",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        "C:/Program Files/Mozilla Firefox/firefox.exe",
    ],
    packages: ["firefox-esr", "firefox", "firefox", "firefox", "firefox"],
};

pub const TILED: Program =
    Program { env_var: "TMXRASTERIZER", commands: &["tmxrasterizer"], packages: ["tiled"; PACKAGE_MANAGERS.len()] };

pub const POPPLER: Program = Program {
    env_var: "PDFTOPPM",
    commands: &["pdftoppm"],
    packages: ["poppler-utils", "poppler-utils", "poppler", "poppler", "poppler"],
};

impl Program {
    pub fn find(&self, sh: &Shell) -> Option<PathBuf> {
        let override_path = sh.var(self.env_var).ok();
        let mut commands = override_path.as_deref().into_iter().chain(self.commands.iter().copied());
        commands.find_map(|command| find_executable(sh, command))
    }
}

/// Installs any of `programs` that is missing, or fails with the command that installs it.
pub fn require_programs(sh: &Shell, programs: &[Program]) -> Result<()> {
    let missing: Vec<_> = programs.iter().filter(|program| program.find(sh).is_none()).collect();
    if !missing.is_empty() {
        install_programs(sh, &missing)?;
    }
    for program in programs {
        let command = program.commands[0];
        let path = program.find(sh).with_context(|| format!("put `{command}` on PATH"))?;
        sh.set_var(program.env_var, path);
    }
    Ok(())
}

fn install_programs(sh: &Shell, programs: &[&Program]) -> Result<()> {
    let Some(index) = PACKAGE_MANAGERS.iter().position(|(manager, _)| find_executable(sh, manager).is_some()) else {
        let commands: Vec<_> = programs.iter().map(|program| program.commands[0]).collect();
        bail!("install these and put them on PATH: {}", commands.join(", "));
    };
    let packages: Vec<_> = programs.iter().map(|program| program.packages[index]).collect();
    let script = format!("{} {}", PACKAGE_MANAGERS[index].1, packages.join(" "));
    if !cfg!(target_os = "linux") {
        bail!("some programs are missing. Install them with:\n\n    {script}");
    }
    if cmd!(sh, "id -u").read()? == "0" {
        cmd!(sh, "sh -c {script}").env("DEBIAN_FRONTEND", "noninteractive").run()?;
        return Ok(());
    }
    bail!("some programs are missing. Install them with:\n\n    sudo sh -c '{script}'")
}
