//! `moonwake compare`: what changed between two sets of runs, two pictures or two bakes.

mod estimate;
mod gate;
mod pictures;

use std::path::PathBuf;

use itertools::Itertools;
use moonwake::profile::Profile;
use moonwake::scene::printable;
use moonwake::{Error, Result};

use self::estimate::{Estimate, MIN_FRAMES};
use self::gate::{Row, Verdict};
use crate::runs::{self, counted};

/// A longer name pushes its own row aside, and not the whole table.
const MAX_NAME_WIDTH: usize = 40;

#[derive(clap::Args)]
pub struct Options {
    /// The baseline: a profile, a folder of profiles of equal runs, a picture or a pack
    a: PathBuf,
    /// What is compared with it
    b: PathBuf,
    /// Fail only for a slow-down of more than this share of a frame
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = parse_percent)]
    #[arg(allow_negative_numbers = true)]
    threshold: f64,
    /// Where two pictures or packs go side by side with their difference [default: comparison.png]
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// The camera that packs are drawn from
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// The size that packs are drawn at [default: 640x360]
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// A console setting for drawing packs; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

fn parse_percent(text: &str) -> std::result::Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    percent.filter(|percent| (0.0..f64::INFINITY).contains(percent)).ok_or("give a percentage of 0 or more, such as 5")
}

/// Prints the comparison. A regression is an error.
pub fn run(options: &Options) -> Result {
    if pictures::is_picture(&options.a) || pictures::is_picture(&options.b) {
        return pictures::run(options);
    }
    if options.output.is_some() {
        return Err(Error::Usage("--output is for pictures and packs; `moonwake report` plots profiles".into()));
    }
    let read = |path| runs::files(path)?.iter().map(|file| Profile::read(file)).collect::<Result<Vec<_>>>();
    let (a, b) = (read(&options.a)?, read(&options.b)?);
    let rows = gate::judge([&a, &b], options.threshold / 100.0);

    let mut lines = Vec::new();
    for (side, path, runs) in [("A", &options.a, &a), ("B", &options.b, &b)] {
        let frames = counted(runs.iter().map(|run| run.frames).sum(), "frame");
        let (count, size, device) = (counted(runs.len(), "run"), runs::size(&runs[0]), &runs[0].run.device);
        lines.push(format!("{side}: {} ({count}, {frames} at {size} on {device})", path.display()));
    }
    lines.extend(notes(&a, &b));
    lines.push(String::new());
    lines.extend(table(&rows));
    lines.push(String::new());

    let limits = format!("the noise and the threshold of {}%", options.threshold);
    let failures = rows.iter().filter(|row| row.verdict == Verdict::Regression).map(Row::title).join(", ");
    if failures.is_empty() {
        lines.push(format!("No regression beyond {limits}."));
    }
    // The exit status matters more than a reader that has gone away.
    let _ = crate::print_lines(lines);
    if failures.is_empty() {
        return Ok(());
    }
    Err(Error::Failed(printable(&format!("{} is slower beyond {limits}: {failures}", options.b.display()))))
}

/// What a reader should know before trusting the table.
fn notes(a: &[Profile], b: &[Profile]) -> Vec<String> {
    let all = a.iter().chain(b).collect_vec();
    let describe = |difference: runs::Difference| {
        let sides: [&[String]; 2] = difference.values.split_at(a.len()).into();
        let [in_a, in_b] = sides.map(|values| values.iter().unique().join(" or "));
        format!("Warning: the {} differs: {in_a} in A, {in_b} in B.", difference.what)
    };
    let mut notes = runs::differences(&all).into_iter().map(describe).collect_vec();
    if all.iter().any(|run| run.frames < MIN_FRAMES) {
        notes.push(format!("Warning: with fewer than {MIN_FRAMES} frames in a run, only a gross change can show."));
    } else if all.len() == 2 {
        notes.push("The noise between runs is assumed. To measure it, give folders of runs.".into());
    }
    notes
}

fn table(rows: &[Row]) -> Vec<String> {
    let width = rows.iter().map(|row| row.title().chars().count()).fold(0, usize::max).min(MAX_NAME_WIDTH);
    let line = |name: &str, [a, b, change, noise, p99_a, p99_b]: [&str; 6], verdict: &str| {
        let line = format!("{name:<width$} {a:>9} {b:>9} {change:>9} {noise:>8} {p99_a:>9} {p99_b:>9}  {verdict}");
        line.trim_end().to_owned()
    };
    let mut lines = vec![line("ms a frame", ["A", "B", "change", "noise", "p99 A", "p99 B"], "")];
    for row in rows {
        let Estimate { before, after, noise } = row.estimate;
        let times = |times: [f64; 2]| {
            [0, 1].map(|side| if row.is_present[side] { format!("{:.3}", times[side]) } else { "-".into() })
        };
        let ([a, b], [p99_a, p99_b]) = (times([before, after]), times(row.p99));
        // A share of next to nothing says nothing.
        let [change, noise] = if before >= 0.0005 {
            [format!("{:+.1}%", row.estimate.change() / before * 100.0), format!("±{:.1}%", noise / before * 100.0)]
        } else {
            [format!("{:+.3}", row.estimate.change()), format!("±{noise:.3}")]
        };
        let verdict = match row.verdict {
            Verdict::Same => None,
            Verdict::Faster => Some("faster"),
            Verdict::Slower => Some("slower"),
            Verdict::Regression => Some("REGRESSION"),
        };
        let presence = match row.is_present {
            [true, false] => Some("only in A"),
            [false, true] => Some("only in B"),
            _ => None,
        };
        let remarks = verdict.into_iter().chain(presence).join(", ");
        lines.push(line(&row.title(), [&a, &b, &change, &noise, &p99_a, &p99_b], &remarks));
    }
    lines
}
