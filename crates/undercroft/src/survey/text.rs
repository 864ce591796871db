//! A survey as text: CSV, a table for the terminal, and the number formats that the page shares.

use std::fmt;

use super::{Bin, IssueKind, Row, Summary};
use crate::Metric;

/// The header of a survey's CSV, as one line.
pub fn format_csv_header() -> String {
    format_cells(None).join(",") + "\n"
}

/// One line of CSV. A metric that the map lacks is left empty.
pub fn format_csv_line(row: &Row) -> String {
    format_cells(Some(row)).join(",") + "\n"
}

/// A CSV file: the header and a line for each row.
pub fn format_csv(rows: &[Row]) -> String {
    std::iter::once(format_csv_header()).chain(rows.iter().map(format_csv_line)).collect()
}

/// The seeds of `rows`, separated by commas.
pub fn format_seeds(rows: &[Row]) -> String {
    rows.iter().map(|row| row.seed().to_string()).collect::<Vec<_>>().join(", ")
}

/// `part` as a percentage of `total`. Only none is `0%`, and only all is `100%`.
pub fn format_percentage(part: u64, total: u64) -> String {
    match 100.0 * part as f64 / total as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == total => "100%".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        percent if percent > 99.9 => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

/// `count` with thousands separators, and `noun` in the matching number: `1 seed`, `1,000 seeds`.
pub fn format_count(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A row's seed and metrics or, for no row, their names.
fn format_cells(row: Option<&Row>) -> Vec<String> {
    let seed = row.map_or("seed".to_owned(), |row| row.seed().to_string());
    let metrics = Metric::ALL.map(|metric| match row {
        Some(row) => row.get(metric).map_or(String::new(), |value| value.to_string()),
        None => metric.name().to_owned(),
    });
    std::iter::once(seed).chain(metrics).collect()
}

/// Displays a survey's totals, then the given matches in columns.
pub struct Table<'a> {
    /// The totals.
    pub summary: &'a Summary,
    /// Some or all of the matches.
    pub rows: &'a [Row],
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_metrics(f)?;
        self.write_issues(f)?;
        self.write_matches(f)
    }
}

impl Table<'_> {
    fn write_metrics(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.summary.histograms.is_empty() {
            return Ok(());
        }
        writeln!(f, "metric       least      mean     most  spread")?;
        for histogram in &self.summary.histograms {
            writeln!(
                f,
                "{:<9} {:>8} {:>9.1} {:>8}  {}",
                histogram.metric.name(),
                histogram.range.low,
                histogram.mean,
                histogram.range.high,
                format_sparkline(&histogram.bars),
            )?;
        }
        writeln!(f)
    }

    fn write_issues(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.summary;
        let totals = [summary.failed, summary.fell_short, summary.rerolled];
        for (kind, total) in IssueKind::ALL.into_iter().zip(totals) {
            writeln!(f, "{} {}", self.format_seed_fraction(total), kind.phrase())?;
            for issue in summary.troubles.iter().filter(|issue| issue.kind == kind) {
                write!(f, "  line {}: {}", issue.line, self.format_seed_fraction(issue.seeds))?;
                if let Some(first) = issue.examples.first() {
                    write!(f, ", first seed {}", first.seed())?;
                }
                match &issue.message {
                    // `message` may quote an untrusted recipe, which must not send escape sequences to the terminal.
                    Some(message) => writeln!(f, ": {}", message.replace(char::is_control, "\u{fffd}"))?,
                    None => writeln!(f)?,
                }
            }
        }
        Ok(())
    }

    fn write_matches(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matches = self.summary.matches;
        writeln!(f, "\n{} match", self.format_seed_fraction(matches))?;
        if self.rows.is_empty() {
            return Ok(());
        }
        let iter_lines = || std::iter::once(None).chain(self.rows.iter().map(Some));
        let mut widths = [0; 1 + Metric::ALL.len()];
        for line in iter_lines() {
            for (width, cell) in widths.iter_mut().zip(format_cells(line)) {
                *width = cell.len().max(*width);
            }
        }
        for line in iter_lines() {
            for (width, cell) in widths.iter().zip(format_cells(line)) {
                let cell = if cell.is_empty() { "-" } else { &cell };
                write!(f, "  {cell:>width$}")?;
            }
            writeln!(f)?;
        }
        match matches.saturating_sub(self.rows.len() as u64) {
            0 => Ok(()),
            omitted_count => writeln!(f, "  and {omitted_count} more"),
        }
    }

    fn format_seed_fraction(&self, part: u64) -> String {
        let seeds = self.summary.seeds;
        format!("{part} of {seeds} seeds ({})", format_percentage(part, seeds))
    }
}

/// Only an empty bar is blank, so that a lone outlier shows.
fn format_sparkline(bars: &[Bin]) -> String {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let max_count = bars.iter().map(|bar| bar.maps).fold(1, u64::max);
    bars.iter().map(|bar| BLOCKS[(bar.maps * 8).div_ceil(max_count) as usize]).collect()
}
