//! A survey's figures, checked against maps generated and counted one by one.

use std::assert_matches;

use undercroft::survey::text::{Table, format_count, format_csv_header, format_csv_line, format_percentage};
use undercroft::survey::{
    Accumulator, Bin, IssueKind, Order, Ranking, Report, RequirementError, Row, Sample, SampleClass, Selection, Span,
    limit_worker_count,
};
use undercroft::{Dungeon, Error, Metric, Metrics, Recipe, Rule};

/// Its metrics vary widely enough to make the bins widen several times.
const VARIED: &str = "map w=20..90 h=20..40\nnoise floor=48..70%\nsmooth passes=0..2\nstart\nexit";

fn build_report(recipe: &Recipe, search: &str, seed_count: u64) -> Report {
    let mut report = Report::new(Rule::parse_all(search).unwrap());
    for seed in 1..=seed_count {
        report.add_sample(&Sample::measure(recipe, seed, 1));
    }
    report
}

fn measure_maps(recipe: &Recipe, seeds: u64) -> Vec<(u64, Metrics)> {
    let measure_seed = |seed: u64| Some((seed, recipe.generate(&seed.to_string()).ok()?.metrics()));
    (1..=seeds).filter_map(measure_seed).collect()
}

fn is_within(span: Span, value: Option<u32>) -> bool {
    value.is_some_and(|value| span.low <= value && value <= span.high)
}

fn collect_seeds(rows: &[Row]) -> Vec<u64> {
    rows.iter().map(Row::seed).collect()
}

#[test]
fn every_bar_and_point_counts_and_lists_the_maps_within_it() {
    for text in [VARIED.to_owned(), VARIED.replace("map", "map hex")] {
        let recipe = Recipe::parse(&text).unwrap();
        let maps = measure_maps(&recipe, 400);
        let report = build_report(&recipe, "path>=60 regions<30", 400);
        let is_match = |metrics: &Metrics| metrics.path >= Some(60) && metrics.regions < 30;
        for (x, y) in Metric::ALL.into_iter().flat_map(|x| Metric::ALL.map(|y| (x, y))) {
            let points = report.accumulator().build_scatter_plot(x, y);
            let plotted = maps.iter().filter(|(_, map)| map.get(x).and(map.get(y)).is_some());
            assert_eq!(points.iter().map(|bin| bin.maps).sum::<u64>(), plotted.count() as u64);
            for bin in points {
                let inside =
                    maps.iter().filter(|(_, map)| is_within(bin.x, map.get(x)) && is_within(bin.y, map.get(y)));
                let all: Vec<u64> = inside.clone().map(|map| map.0).collect();
                let matching: Vec<u64> = inside.filter(|map| is_match(&map.1)).map(|map| map.0).collect();
                assert_eq!((bin.maps, bin.matches), (all.len() as u64, matching.len() as u64));

                let listing = report.list_seeds(Selection::Bin((x, bin.x.high), (y, bin.y.low)), Order::default(), 400);
                let listed = collect_seeds(&listing.rows);
                assert_eq!(listing.bin, Some(bin));
                if matching.is_empty() {
                    assert_eq!(listed.first(), all.first(), "every bin has an example");
                    assert!(listed.iter().all(|seed| all.contains(seed)));
                } else {
                    assert_eq!(listed, matching);
                }
            }
        }
    }
}

#[test]
fn histograms_span_the_values_without_gaps() {
    let recipe = Recipe::parse(VARIED).unwrap();
    let maps = measure_maps(&recipe, 300);
    let histograms = build_report(&recipe, "", 300).accumulator().build_summary().histograms;
    assert_eq!(histograms.len(), Metric::ALL.len());
    assert!(histograms.iter().flat_map(|histogram| &histogram.bars).any(|bar| bar.x.high >= bar.x.low + 3));
    for histogram in histograms {
        let values: Vec<u32> = maps.iter().filter_map(|map| map.1.get(histogram.metric)).collect();
        let bars: &[Bin] = &histogram.bars;
        assert!(bars.len() <= 40);
        assert_eq!(Some(&bars[0].x.low), values.iter().min());
        assert_eq!(Some(&bars[bars.len() - 1].x.high), values.iter().max());
        assert!(bars.array_windows().all(|[left, right]| left.x.high + 1 == right.x.low));
        assert_eq!(histogram.mean, f64::from(values.iter().sum::<u32>()) / values.len() as f64);
    }
}

#[test]
fn rankings_agree_with_a_full_sort() {
    let recipe = Recipe::parse(VARIED).unwrap();
    let rows: Vec<Row> = (1..=200).map(|seed| Sample::measure(&recipe, seed, 1).row()).collect();
    for (descending, limit) in [(false, 0), (false, 7), (true, 1), (true, 30), (true, 999)] {
        let mut ranking = Ranking::new(Order { metric: Some(Metric::Floor), descending }, limit);
        rows.iter().for_each(|&row| ranking.push(row));
        let mut sorted = rows.clone();
        sorted.sort_by_key(|row| i64::from(row.get(Metric::Floor).unwrap()) * if descending { -1 } else { 1 });
        sorted.truncate(limit);
        assert_eq!(ranking.into_rows(), sorted);
    }
}

#[test]
fn issues_are_counted_by_line() {
    // One roll in a hundred has six rooms, and the large room never fits beside them.
    let text = "map w=60 h=40\nroom count=1..100 w=1 h=1\nroom count=0|1 w=58 h=38\nrequire rooms=6";
    let recipe = Recipe::parse(text).unwrap();
    let report = build_report(&recipe, "", 100);
    let summary = report.accumulator().build_summary();
    let filter_seeds = |predicate: fn(Result<Dungeon, Error>) -> bool| -> Vec<u64> {
        (1..=100).filter(|seed: &u64| predicate(recipe.generate(&seed.to_string()))).collect()
    };
    let expected = [
        (IssueKind::Failed, 4, summary.failed, filter_seeds(|map| map.is_err())),
        (IssueKind::FellShort, 3, summary.fell_short, filter_seeds(|map| map.is_ok_and(|map| !map.notes().is_empty()))),
        (IssueKind::Rerolled, 4, summary.rerolled, filter_seeds(|map| map.is_ok_and(|map| map.rerolls() > 0))),
    ];
    assert_eq!(summary.matches, 100 - summary.failed);
    assert_eq!(summary.troubles.len(), expected.len());
    for (trouble, (kind, line, total, seeds)) in summary.troubles.iter().zip(expected) {
        let count = seeds.len() as u64;
        assert_eq!((trouble.kind, trouble.line, trouble.seeds, total), (kind, line, count, count));
        let listing = report.list_seeds(Selection::Trouble(kind, line), Order::default(), 5);
        assert_eq!((listing.selected, collect_seeds(&listing.rows)), (count, seeds[..5].to_vec()));
    }
}

#[test]
fn stored_non_matching_seeds_are_bounded() {
    let recipe = Recipe::parse("map w=24 h=24\nroom count=1..4 w=4 h=4").unwrap();
    let mut accumulator = Accumulator::new(Rule::parse_all("rooms>9").unwrap());
    let mut count_stored = |seeds: std::ops::Range<u64>| {
        seeds.filter(|&seed| accumulator.add_sample(&Sample::measure(&recipe, seed, 1)) != SampleClass::Counted).count()
    };
    assert_eq!(count_stored(0..1000), 4 * 24, "so many examples for each number of rooms");
    assert_eq!(count_stored(1000..5000), 0);
}

#[test]
fn a_map_without_a_path_matches_no_rule_about_it() {
    let recipe = Recipe::parse("map w=10 h=10\nroom x=1 y=1 w=5 h=4").unwrap();
    assert_eq!(build_report(&recipe, "path<=1000", 5).accumulator().build_summary().matches, 0);

    let report = build_report(&recipe, "rooms=1", 5);
    let rows = report.list_seeds(Selection::Matches, Order::default(), 2).rows;
    assert_eq!(format_csv_header(), "seed,rooms,floor,regions,loops,dead_ends,doors,locks,path\n");
    assert_eq!(format_csv_line(&rows[1]), "2,1,20,1,0,0,0,0,\n");
    let table = Table { summary: &report.accumulator().build_summary(), rows: &rows }.to_string();
    let end = "\
5 of 5 seeds (100%) match
  seed  rooms  floor  regions  loops  dead_ends  doors  locks  path
     1      1     20        1      0          0      0      0     -
     2      1     20        1      0          0      0      0     -
  and 3 more
";
    assert!(table.ends_with(end), "{table}");
}

#[test]
fn a_table_passes_no_control_character_on_to_the_terminal() {
    let recipe = Recipe::parse("room count=0 name=a\u{1b}c\nroom\nstart in=a\u{1b}c").unwrap();
    let mut accumulator = Accumulator::new(Vec::new());
    accumulator.add_sample(&Sample::measure(&recipe, 1, 1));
    let table = Table { summary: &accumulator.build_summary(), rows: &[] }.to_string();
    assert!(table.contains("`a\u{fffd}c`"), "{table}");
}

/// Surveys 1,000 seeds and returns the recipe that requires `search`.
fn require_search(text: &str, search: &str) -> Result<String, RequirementError> {
    Ok(build_report(&Recipe::parse(text).unwrap(), search, 1000).accumulator().require_search(text)?.recipe)
}

#[test]
fn required_rare_search_succeeds_on_unsurveyed_seeds() {
    // One roll in 200 matches. In the second recipe that is one seed in 15, but still one roll in 200.
    let base = "map w=50 h=50\nroom count=1..20 w=1 h=1\nroom count=1..10 w=1 h=1\n".to_owned();
    for text in [base.clone(), base + "require rooms>=26\n"] {
        let edited = require_search(&text, "rooms>=30").unwrap();
        let recipe = Recipe::parse(&edited).unwrap();
        for seed in 5000..5200 {
            assert_eq!(recipe.generate(&seed.to_string()).unwrap().metrics().rooms, 30, "{edited}");
        }
    }
}

#[test]
fn require_writes_tries_only_when_needed_and_reuses_its_line() {
    let text = "map w=40 h=40\nroom count=1..20 w=1 h=1\n";
    assert_eq!(require_search(text, "rooms>=10").unwrap(), format!("{text}require rooms>=10\n"));
    let raised = require_search(&format!("{text}require rooms=20 tries=5 # wide\n"), "rooms=20").unwrap();
    assert_eq!(raised, format!("{text}require rooms=20 tries=200 # wide\n"));
}

#[test]
fn require_rejects_a_search_that_no_tries_value_satisfies() {
    assert_matches!(require_search("room", "rooms=99"), Err(RequirementError::NoMatches { seed_count: 1000 }));

    // `path` is charged per cell, so the work budget allows about 100 rolls of this map.
    let text = "map w=4000 h=4000\nroom x=1 y=1 w=2..41 h=1\nstart\nexit";
    let recipe = Recipe::parse(text).unwrap();
    let first_path = recipe.generate("1").unwrap().metrics().path.unwrap();
    let mut accumulator = Accumulator::new(Rule::parse_all(&format!("path={first_path}")).unwrap());
    let [matching, other] = [1, 2].map(|seed| Sample::measure(&recipe, seed, 1));
    for sample in std::iter::repeat_n(&other, 99).chain([&matching]) {
        accumulator.add_sample(sample);
    }
    let error = accumulator.require_search(text).unwrap_err();
    assert_matches!(error, RequirementError::TooRare { max_roll_count: 50..150, .. });
    assert!(error.to_string().starts_with("No `tries` value is enough"), "{error}");
}

#[test]
fn narrowed_search_finds_exactly_the_matches_in_its_bin() {
    let recipe = Recipe::parse(VARIED).unwrap();
    let maps = measure_maps(&recipe, 200);
    let report = build_report(&recipe, "path>=60 regions<30", 200);
    for (x, y) in [(Metric::Path, Metric::Path), (Metric::Regions, Metric::Floor)] {
        for bin in report.accumulator().build_scatter_plot(x, y) {
            let listing = report.list_seeds(Selection::Bin((x, bin.x.low), (y, bin.y.low)), Order::default(), 200);
            assert_eq!(listing.search.is_some(), bin.matches > 0);
            let Some(search) = listing.search else { continue };
            let rules = Rule::parse_all(&search).unwrap();
            let found = maps.iter().filter(|(_, map)| rules.iter().all(|rule| rule.holds(map.get(rule.metric))));
            assert_eq!(found.map(|&(seed, _)| seed).collect::<Vec<_>>(), collect_seeds(&listing.rows), "{search}");
            assert!(search.matches("path>=").count() <= 1, "{search}");
        }
    }
}

#[test]
fn worker_count_is_limited_by_the_largest_possible_map() {
    for (text, expected) in [("room", 64), ("map w=9|4000 h=9|4000", 4), ("map hex w=9..2000 h=2000", 16)] {
        assert_eq!(limit_worker_count(&Recipe::parse(text).unwrap(), 64), expected, "{text}");
    }
}

#[test]
fn numbers_are_formatted_without_hiding_rare_cases() {
    let percentages = [0, 1, 1250, 9999, 10_000].map(|part| format_percentage(part, 10_000));
    assert_eq!(percentages, ["0%", "<0.1%", "12.5%", ">99.9%", "100%"]);
    let counts = [1, 999, 1000, 123_456, 1_000_000].map(|count| format_count(count, "seed"));
    assert_eq!(counts, ["1 seed", "999 seeds", "1,000 seeds", "123,456 seeds", "1,000,000 seeds"]);
}
