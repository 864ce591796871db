//! `undercroft survey`, run as a user runs it.

use assert_cmd::Command;
use serde_json::Value;
use undercroft::Recipe;

const BINARY: &str = env!("CARGO_BIN_EXE_undercroft");
const RECIPE: &str = "map w=40 h=30\nroom count=3..9 w=3..6 h=3..5\nconnect loops=30%\nstart\nexit\n";

/// Expects the exit status, and returns standard output and standard error.
fn run_command(recipe: &str, arguments: &str, status: i32) -> (String, String) {
    let mut command = Command::new(BINARY);
    command.args(["survey", "-"]).args(arguments.split_whitespace());
    let result = command.write_stdin(recipe).assert().code(status);
    let decode = |bytes| String::from_utf8_lossy(bytes).into_owned();
    (decode(&result.get_output().stdout), decode(&result.get_output().stderr))
}

fn run_survey(arguments: &str) -> String {
    run_command(RECIPE, arguments, 0).0
}

#[test]
fn csv_lists_the_matching_seeds_in_the_order_asked_for() {
    let recipe = Recipe::parse(RECIPE).unwrap();
    let mut matches = Vec::new();
    for seed in 5..=300 {
        let metrics = recipe.generate_level(&seed.to_string(), 2).unwrap().metrics();
        let path = metrics.path.unwrap();
        if path >= 40 && metrics.rooms < 8 {
            let row = [
                seed,
                metrics.rooms,
                metrics.floor,
                metrics.regions,
                metrics.loops,
                metrics.dead_ends,
                metrics.doors,
                metrics.locks,
                path,
            ];
            matches.push((path, row.map(|number| number.to_string()).join(",") + "\n"));
        }
    }
    let format_csv = |rows: &[(u32, String)]| {
        let rows: String = rows.iter().map(|row| &*row.1).collect();
        format!("seed,rooms,floor,regions,loops,dead_ends,doors,locks,path\n{rows}")
    };
    let arguments = "--seeds 5..300 --level 2 --where path>=40 --where rooms<8 --format csv";
    assert_eq!(run_survey(arguments), format_csv(&matches));
    assert_eq!(run_survey(&format!("{arguments} --limit 3")), format_csv(&matches[..3]));
    matches.sort_by_key(|row| row.0);
    assert_eq!(run_survey(&format!("{arguments} --sort path")), format_csv(&matches));
    matches.sort_by_key(|row| std::cmp::Reverse(row.0));
    assert_eq!(run_survey(&format!("{arguments} --sort path --descending --limit 5")), format_csv(&matches[..5]));
}

#[test]
fn neither_threads_nor_a_split_range_change_the_results() {
    for format in ["table", "csv", "json"] {
        let run_with_jobs = |jobs| run_survey(&format!("--seeds 1..300 --format {format} --jobs {jobs}"));
        assert_eq!(run_with_jobs(1), run_with_jobs(5));
    }
    let parts = run_survey("--seeds 1..99 --format csv") + &run_survey("--seeds 100..200 --format csv --no-header");
    assert_eq!(parts, run_survey("--seeds 1..200 --format csv"));
}

#[test]
fn json_preserves_large_seeds() {
    let json = run_survey("--seeds 9007199254740993..9007199254740995 --format json");
    let json: Value = serde_json::from_str(&json).unwrap();
    let metrics = Recipe::parse(RECIPE).unwrap().generate("9007199254740993").unwrap().metrics();
    assert_eq!(json["rows"][0]["seed"], "9007199254740993");
    assert_eq!(json["rows"][0]["path"], metrics.path.unwrap());
    assert_eq!((&json["seeds"], &json["recipe"]), (&3.into(), &RECIPE.into()));
}

#[test]
fn seeds_that_fail_are_counted_and_not_listed() {
    let impossible = "map w=9 h=9\nroom w=2 h=2\nrequire rooms=2";
    let (table, _) = run_command(impossible, "--seeds 1..4", 0);
    assert!(table.starts_with("4 of 4 seeds (100%) failed\n  line 3: "), "{table}");
    let (csv, note) = run_command(impossible, "--seeds 1..4 --format csv --no-header", 0);
    assert_eq!(csv, "");
    assert!(note.contains("4 of 4 seeds gave no map"), "{note}");
}

#[test]
fn invalid_input_error_suggests_a_fix() {
    assert!(run_command(RECIPE, "--where paht>=3", 2).1.contains("did you mean `path`?"));
    assert!(run_command(RECIPE, "--seeds 9..1", 2).1.contains("`1..9`"));
    assert!(run_command(RECIPE, "--no-header", 2).1.contains("--format csv"));
    assert!(run_command("rom", "", 1).1.contains("line 1"));
}

#[cfg(unix)]
#[test]
fn sigint_prints_partial_results_and_the_remaining_range() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let arguments = "survey --preset learning --seeds 1..999999999 --format csv --no-header";
    let mut command = Command::new(BINARY);
    let command = command.args(arguments.split(' ')).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("1,"));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());

    let seed_count = 1 + lines.count();
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(message.contains(&format!("--seeds {}..999999999", seed_count + 1)), "{message}");
}
