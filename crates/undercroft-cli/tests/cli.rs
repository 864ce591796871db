//! The command, run as a user runs it.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;
use undercroft::{PRESETS, Recipe};

const BINARY: &str = env!("CARGO_BIN_EXE_undercroft");
const RECIPE: &str = "map w=30 h=20\nroom count=3 w=4..6 h=3..5\nconnect\nstart\nexit\n";

/// A temporary directory to run in, holding `my.dungeon`.
struct TestDirectory(TempDir);

impl TestDirectory {
    fn new() -> Self {
        let directory = Self(tempfile::tempdir().unwrap());
        directory.write("my.dungeon", RECIPE);
        directory
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn list_file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let get_name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = entries.flatten().map(get_name).collect();
        names.sort();
        names
    }

    /// Expects the exit status, and returns standard output and standard error.
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        let result = command.write_stdin(RECIPE).assert().code(status);
        let decode = |bytes| String::from_utf8_lossy(bytes).into_owned();
        (decode(&result.get_output().stdout), decode(&result.get_output().stderr))
    }

    fn run_successfully(&self, arguments: &str) -> String {
        self.run(arguments, 0).0
    }
}

fn generate_ascii(recipe: &str, seed: &str, level: u32) -> String {
    let recipe = Recipe::parse(recipe).unwrap();
    recipe.generate_level(seed, level).unwrap().to_ascii()
}

#[test]
fn every_source_gives_the_librarys_map() {
    let directory = TestDirectory::new();
    let link = directory.run_successfully("link my.dungeon --seed -1 --level 2 --base https://example.org/#old");
    assert!(link.starts_with("https://example.org/#r=") && link.ends_with("&seed=-1&level=2&v=1\n"));
    directory.run_successfully("generate my.dungeon --seed -1 --level 2 -o map.json");
    let utf16 = format!("\u{feff}{}", RECIPE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    directory.write("powershell.dungeon", utf16);
    directory.write("saved.dungeon", format!("{RECIPE}\n# undercroft: seed=\"-1\" level=2\n"));
    directory.run_successfully("generate saved.dungeon --format json -o json.txt");

    for source in [
        "my.dungeon --seed -1 --level 2",
        "powershell.dungeon --seed -1 --level 2",
        "- --seed -1 --level 2 -o -",
        &format!("--link {link}"),
        "map.json",
        "saved.dungeon",
        "json.txt",
    ] {
        assert_eq!(directory.run_successfully(&format!("generate {source}")), generate_ascii(RECIPE, "-1", 2));
    }
    let overridden = directory.run_successfully(&format!("generate --link {link} --seed 7 --level 1"));
    assert_eq!(overridden, generate_ascii(RECIPE, "7", 1));
    let preset = directory.run_successfully("generate --preset Classic --seed 7");
    assert_eq!(preset, generate_ascii(PRESETS[0].text, "7", 1));
}

#[test]
fn random_seed_is_printed_to_stderr() {
    let (map, stderr) = TestDirectory::new().run("generate my.dungeon", 0);
    assert_eq!(map, generate_ascii(RECIPE, stderr.strip_prefix("seed ").unwrap(), 1));
}

#[test]
fn presets_are_listed_and_printed() {
    let directory = TestDirectory::new();
    let names: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
    assert_eq!(directory.run_successfully("presets"), names.join("\n") + "\n");
    assert_eq!(directory.run_successfully("presets classic"), PRESETS[0].text);
}

#[test]
fn seeds_give_one_map_a_line_in_order_or_one_a_file() {
    let directory = TestDirectory::new();
    let lines = directory.run_successfully("generate my.dungeon --seeds 5..60 --format json");
    let maps = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let seeds: Vec<_> = maps.map(|map| map["seed"].clone()).collect();
    assert_eq!(seeds, (5..=60).map(|seed| seed.to_string()).collect::<Vec<_>>());

    directory.run_successfully("generate my.dungeon --seeds 1..2 -o {seed}.txt");
    assert_eq!(directory.read("2.txt"), generate_ascii(RECIPE, "2", 1).as_bytes());
}

#[test]
fn notes_go_to_standard_error() {
    let directory = TestDirectory::new();
    directory.write("full.dungeon", "map w=20 h=20\nroom count=500");
    let (json, stderr) = directory.run("generate full.dungeon --seed 1 --format json", 0);
    let note = &serde_json::from_str::<Value>(&json).unwrap()["notes"][0];
    assert_eq!(stderr, format!("note: line 2: {}\n", note["message"].as_str().unwrap()));
}

#[test]
fn an_error_shows_its_line_with_carets() {
    let directory = TestDirectory::new();
    directory.write("typo.dungeon", "# 龍\r\nroom diamnd count=2\r\n");
    let (stdout, stderr) = directory.run("generate typo.dungeon --seed 1", 1);
    assert_eq!(stdout, "");
    assert!(stderr.contains("`diamond`") && stderr.contains("typo.dungeon:2:6"), "{stderr}");
    assert!(stderr.contains("2 | room diamnd count=2\n  |      ^^^^^^"), "{stderr}");
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let directory = TestDirectory::new();
    directory.write("long.dungeon", "#".repeat((256 << 10) + 1));
    directory.write("empty.dungeon", "");
    directory.run_successfully("generate my.dungeon --seed 1 -o export.txt");
    directory.run_successfully("generate my.dungeon --seed 1 --cell 4 -o picture.png");
    let initial_names = directory.list_file_names();
    for (arguments, status, expected_message) in [
        ("generate empty.dungeon", 1, "is empty"),
        ("generate export.txt", 1, "exported as text"),
        ("generate picture.png", 1, "a picture"),
        ("generate missing.dungeon", 1, "cannot read missing.dungeon"),
        ("generate classic", 1, "`--preset classic`"),
        ("generate \u{1b}[2J", 1, "cannot read \u{fffd}[2J"),
        ("generate long.dungeon", 1, "256 KiB"),
        ("generate --link #r=abc", 1, "cut short"),
        ("generate - -o missing/map.txt", 1, "cannot write missing/map.txt"),
        ("", 2, "Examples:"),
        ("generate", 2, "--preset"),
        ("generate my.dungeon --preset classic", 2, "cannot be used with"),
        ("generate --preset clasic", 2, "classic"),
        ("generate - --seed 1 --seeds 1..2", 2, "cannot be used with"),
        ("generate - --seeds 9..1", 2, "--seeds"),
        ("generate - --level 0", 2, "--level"),
        ("generate - --format gif", 2, "uvtt"),
        ("generate - --audience player", 2, "does nothing for ascii"),
        ("generate - --seeds 1..2 -o map.png", 2, "{seed}"),
        ("generate my.dungeon --format ascii -o ./my.dungeon", 2, "overwrite the recipe"),
        ("generate - --seed 1 -o {seed}.txt", 2, "`--seeds`"),
        ("generate - -o map.jpg", 2, "`.jpg`; use one of .txt, .json, .jsonl, .ndjson, .svg, .png, .tmj, .tmx, .uvtt"),
        ("generate - -o .jpg", 2, "unknown extension `.jpg`"),
        ("generate - --seeds 1..2 -o map.{seed}", 2, "unknown extension"),
        ("generate - --audience fog -o map.tmx", 2, "does nothing for tmx"),
        ("generate - --audience master -o map.uvtt", 2, "use fog, player or handout"),
        ("generate - --secret-doors portal -o map.png", 2, "does nothing for png"),
        ("generate - --audience player --secret-doors portal -o map.uvtt", 1, "use audience `fog`"),
        ("link my.dungeon", 2, "--seed"),
    ] {
        let (stdout, stderr) = directory.run(arguments, status);
        assert!(stdout.is_empty() && stderr.contains(expected_message), "{arguments}: {stderr}");
    }
    assert_eq!(directory.list_file_names(), initial_names);
}

#[test]
fn a_failed_export_leaves_the_file_as_it_was() {
    let directory = TestDirectory::new();
    directory.write("map.png", "precious");
    directory.write("never.dungeon", "room count=2\nrequire rooms>=3");
    for failing in ["my.dungeon --cell 100000", "never.dungeon", "never.dungeon --seeds 1..3 --format json"] {
        directory.run(&format!("generate {failing} -o map.png"), 1);
        assert_eq!(directory.read("map.png"), b"precious");
        assert_eq!(directory.list_file_names(), ["map.png", "my.dungeon", "never.dungeon"]);
    }
    directory.run_successfully("generate my.dungeon --cell 4 -o map.png");
    assert!(directory.read("map.png").starts_with(b"\x89PNG"));
}

#[test]
fn tileset_is_written_beside_the_map_unless_modified() {
    let directory = TestDirectory::new();
    fs::create_dir(directory.0.path().join("maps")).unwrap();
    let tileset = "maps/undercroft-tiles-32.png";
    directory.run_successfully("generate my.dungeon -o maps/a.tmx");
    assert!(directory.read(tileset).starts_with(b"\x89PNG"));
    directory.write(tileset, "repainted");
    let (_, stderr) = directory.run("generate my.dungeon -o maps/b.tmj", 0);
    assert!(stderr.contains("kept your own"), "{stderr}");
    assert_eq!(directory.read(tileset), b"repainted");
}

#[cfg(unix)]
#[test]
fn writing_follows_a_symbolic_link() {
    let directory = TestDirectory::new();
    directory.write("real.txt", "old");
    std::os::unix::fs::symlink("real.txt", directory.0.path().join("alias.txt")).unwrap();
    directory.run_successfully("generate my.dungeon --seed 1 -o alias.txt");
    assert_eq!(directory.read("real.txt"), generate_ascii(RECIPE, "1", 1).as_bytes());
}

#[test]
fn broken_pipe_exits_without_an_error() {
    let directory = TestDirectory::new();
    let mut child = std::process::Command::new(BINARY)
        .args(["generate", "my.dungeon", "--seeds", "1..1000000000"])
        .current_dir(&directory.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let result = child.wait_with_output().unwrap();
    assert!(result.status.success() && result.stderr.is_empty(), "{result:?}");
}

#[test]
fn format_option_or_missing_extension_allows_any_file_name() {
    let directory = TestDirectory::new();
    directory.run_successfully("generate my.dungeon --seed 1 --format ascii -o level.map");
    directory.run_successfully("generate my.dungeon --seed 1 -o level");
    for name in ["level.map", "level"] {
        assert_eq!(directory.read(name), generate_ascii(RECIPE, "1", 1).as_bytes());
    }
}

#[cfg(unix)]
#[test]
fn file_names_up_to_the_system_limit_are_written() {
    let directory = TestDirectory::new();
    for length in 249..=255 {
        let name = "a".repeat(length - 4) + ".txt";
        for seed in ["1", "2"] {
            directory.run_successfully(&format!("generate my.dungeon --seed {seed} -o {name}"));
            assert_eq!(directory.read(&name), generate_ascii(RECIPE, seed, 1).as_bytes());
        }
    }
    directory.run(&format!("generate my.dungeon -o {}.txt", "a".repeat(252)), 1);
    assert_eq!(directory.list_file_names().len(), 8);
}

#[cfg(unix)]
#[test]
fn dangling_symlink_creates_its_target_and_replacement_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = TestDirectory::new();
    let get_path = |name| directory.0.path().join(name);
    let get_mode = |name| fs::metadata(get_path(name)).unwrap().permissions().mode() & 0o777;
    fs::create_dir(get_path("maps")).unwrap();
    symlink("maps/second.txt", get_path("first.txt")).unwrap();
    symlink("target.txt", get_path("maps/second.txt")).unwrap();

    directory.run_successfully("generate my.dungeon --seed 1 -o first.txt");
    assert_eq!(directory.read("maps/target.txt"), generate_ascii(RECIPE, "1", 1).as_bytes());
    assert!(get_path("first.txt").is_symlink() && get_path("maps/second.txt").is_symlink());
    assert_eq!(get_mode("maps/target.txt"), get_mode("my.dungeon"));

    fs::set_permissions(get_path("maps/target.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    directory.run_successfully("generate my.dungeon --seed 2 -o first.txt");
    assert_eq!(get_mode("maps/target.txt"), 0o640);

    symlink("loop.txt", get_path("loop.txt")).unwrap();
    assert!(directory.run("generate my.dungeon -o loop.txt", 1).1.contains("symbolic links"));
}

#[cfg(unix)]
#[test]
fn termination_signal_during_a_batch_leaves_only_the_old_file() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    for signal in [2, 15] {
        let directory = TestDirectory::new();
        directory.write("maps.jsonl", "old");
        directory.write("my.dungeon", "map w=20 h=20\nroom count=500");
        let mut child = std::process::Command::new(BINARY)
            .args(["generate", "my.dungeon", "--seeds", "1..1000000000", "-o", "maps.jsonl"])
            .current_dir(&directory.0)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // Each map has a note, so the first line of standard error shows that writing has begun.
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut String::new()).unwrap();
        let names_during_batch = directory.list_file_names();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).assert().success();

        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(names_during_batch.len(), 3);
        assert_eq!(directory.list_file_names(), ["maps.jsonl", "my.dungeon"]);
        assert_eq!(directory.read("maps.jsonl"), b"old");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn random_map_size_keeps_peak_memory_bounded_with_many_jobs() {
    let directory = TestDirectory::new();
    directory.write("random.dungeon", "map w=9|4000 h=9|4000\nroom w=3 h=3");
    let mut child = std::process::Command::new(BINARY)
        .args(["generate", "random.dungeon", "--seeds", "1..1000", "--format", "json", "--jobs", "64"])
        .current_dir(&directory.0)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let byte_count = std::io::copy(&mut stdout.by_ref().take(100 << 20), &mut std::io::sink()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    assert_eq!(byte_count, 100 << 20);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak_kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(peak_kibibytes < 512 << 10, "peak memory was {peak_kibibytes} KiB");
}

#[test]
fn files_for_players_do_not_depend_on_the_seed_or_comments() {
    let directory = TestDirectory::new();
    // Nothing is random, so both seeds give the same map.
    let recipe = "map w=12 h=9\nroom x=2 y=2 w=6 h=4\n";
    directory.write("first.dungeon", format!("# the duke did it\n{recipe}"));
    directory.write("second.dungeon", recipe);
    for format in ["svg", "png", "uvtt"] {
        for audience in ["player", "handout", "fog"] {
            let [first, second] = ["first", "second"].map(|name| {
                let options = format!("--seed {name} --audience {audience} --cell 20");
                directory.run_successfully(&format!("generate {name}.dungeon {options} -o map.{format}"));
                directory.read(&format!("map.{format}"))
            });
            assert!(first == second, "{format} for {audience}");
        }
    }
}

#[test]
fn secret_doors_are_uvtt_portals_only_on_request() {
    let directory = TestDirectory::new();
    directory.write("secret.dungeon", "map w=40 h=30\nroom count=8\nconnect loops=100%\ndoors secret=50%");
    let generate_json = |options: &str| {
        serde_json::from_str::<Value>(
            &directory.run_successfully(&format!("generate secret.dungeon --seed 1 {options}")),
        )
        .unwrap()
    };
    let map = generate_json("--format json");
    let secret_count = map["doors"].as_array().unwrap().iter().filter(|door| door["kind"] == "secret").count();
    let count_portals =
        |options| generate_json(&format!("--format uvtt --cell 20 {options}"))["portals"].as_array().unwrap().len();
    assert!(secret_count > 0);
    assert_eq!(count_portals("--secret-doors portal"), count_portals("") + secret_count);
}
