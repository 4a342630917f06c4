use moonwake::profile::{Columns, Profile};

use crate::{Desk, Outcome, frames, profile, scale};

fn compare(a: &Profile, b: &Profile, options: &str) -> Outcome {
    let desk = Desk::new();
    desk.save("a.json", a);
    desk.save("b.json", b);
    desk.run(format!("compare a.json b.json {options}").trim_end())
}

/// A run against itself after `edit`.
fn after(edit: impl FnOnce(&mut Columns), options: &str) -> Outcome {
    let mut samples = frames(1, 200);
    let before = profile(samples.clone());
    edit(&mut samples);
    compare(&before, &profile(samples), options)
}

fn slowed(mut samples: Columns, factor: f64) -> Profile {
    samples.passes.values_mut().for_each(|times| scale(times, factor));
    profile(samples)
}

impl Outcome {
    fn row(&self, title: &str) -> &str {
        let row = self.out.lines().find(|line| line.starts_with(&format!("{title} ")));
        row.unwrap_or_else(|| panic!("no row for {title} in {self:?}"))
    }
}

#[test]
fn equal_runs_pass_and_a_quarter_slower_fails() {
    let failures = |factor| {
        let fails = |&seed: &u64| {
            compare(&profile(frames(seed, 200)), &slowed(frames(seed + 100, 200), factor), "").status == 1
        };
        (0..20).filter(fails).count()
    };
    assert_eq!((failures(1.0), failures(1.25), failures(0.75)), (0, 20, 0));
}

#[test]
fn a_regression_is_named_and_must_pass_the_threshold() {
    let slow_sea = |samples: &mut Columns| scale(&mut samples.passes["sea"], 1.5);
    let outcome = after(slow_sea, "");
    assert_eq!(outcome.status, 1);
    assert!(outcome.row("pass sea").contains("+50.0%") && outcome.row("pass sea").ends_with("REGRESSION"));
    assert!(outcome.error.contains("pass sea") && !outcome.error.contains("pass sky"), "{outcome:?}");

    let lenient = after(slow_sea, "--threshold 60%");
    assert_eq!(lenient.status, 0);
    assert!(lenient.row("frame").ends_with("slower"));
}

#[test]
fn a_part_fails_only_if_it_matters_to_the_frame() {
    let small = after(|samples| scale(&mut samples.passes["rim"], 2.0), "");
    assert!(small.status == 0 && small.row("pass rim").ends_with("slower"), "{small:?}");
    let waiting = after(|samples| scale(&mut samples.engine["wait"], 2.0), "");
    assert_eq!(waiting.status, 0);
    let behind_the_gpu = after(|samples| scale(&mut samples.systems["trails"], 8.0), "");
    assert!(behind_the_gpu.status == 1 && behind_the_gpu.row("frame").contains("+0.0%"), "{behind_the_gpu:?}");
}

#[test]
fn vsync_does_not_hide_a_regression() {
    let [a, b] = [1.0, 1.3].map(|factor| {
        let mut profile = slowed(frames(1, 200), factor / 8.0);
        profile.samples.frame_ms.fill(16.667);
        profile
    });
    assert!(compare(&a, &b, "").row("GPU").ends_with("REGRESSION"));
}

#[test]
fn a_hiccup_passes_but_a_slow_chapter_or_a_steady_stutter_fails() {
    assert_eq!(after(|samples| scale(&mut samples.passes["sea"][40..60], 10.0), "").status, 0);
    let bursts = after(|samples| samples.passes["sea"].iter_mut().step_by(3).for_each(|time| *time *= 1.3), "");
    assert!(bursts.status == 0 && bursts.row("frame").contains("+1."), "{bursts:?}");
    let chapter = after(|samples| scale(&mut samples.passes["sea"][150..], 1.6), "");
    assert!(chapter.row("chapter dark").ends_with("REGRESSION") && chapter.row("chapter day").contains("+0.0%"));
    let stutter = after(|samples| samples.systems["waves"].iter_mut().step_by(10).for_each(|time| *time += 30.0), "");
    assert!(stutter.row("system waves").ends_with("REGRESSION"));
}

#[test]
fn a_part_on_one_side_counts_from_nothing() {
    let outcome = after(
        |samples| {
            samples.passes.shift_remove("rim");
            samples.systems.insert("wind".into(), vec![3.0; 200]);
        },
        "",
    );
    assert!(outcome.row("pass rim").ends_with("faster, only in A"));
    assert!(outcome.row("system wind").ends_with("REGRESSION, only in B"));
}

#[test]
fn folders_measure_the_noise_between_runs() {
    let status = |a: &[f64], b: &[f64]| {
        let desk = Desk::new();
        desk.write("a/notes.txt", "not a profile");
        for (side, factors) in [("a", a), ("b", b)] {
            for (run, factor) in factors.iter().enumerate() {
                desk.save(&format!("{side}/{run}.json"), &slowed(frames(1, 100), *factor));
            }
        }
        let outcome = desk.run("compare a b");
        assert!(outcome.out.contains(&format!("A: a ({} run", a.len())), "{outcome:?}");
        outcome.status
    };
    let steady = [1.0, 1.01, 0.99, 1.0, 1.01];
    assert_eq!(status(&[1.0], &[1.08]), 0, "one run a side cannot show 8%");
    assert_eq!(status(&steady, &steady.map(|factor| factor * 1.08)), 1, "five steady ones can");
    assert_eq!(status(&[1.0, 1.01, 3.0, 1.0, 0.99], &[1.2; 5]), 1, "one spoiled run is set aside");
    assert_eq!(status(&[0.7, 1.0, 1.3], &[0.9, 1.25, 1.6]), 0, "a noisy machine cannot show 25%");
}

#[test]
fn one_frame_shows_only_a_gross_change() {
    let against = |factor| compare(&profile(frames(1, 1)), &slowed(frames(2, 1), factor), "");
    let mild = against(1.3);
    assert!(mild.status == 0 && mild.out.contains("fewer than 5 frames") && !mild.out.contains("NaN"), "{mild:?}");
    assert_eq!(against(3.0).status, 1);
}

#[test]
fn differing_conditions_are_told_and_still_compared() {
    let (a, mut b) = (profile(frames(1, 200)), profile(frames(1, 100)));
    assert!(!compare(&a, &a, "").out.contains("Warning"));
    (b.run.device, b.run.driver, b.run.size) = ("Other GPU".into(), "2.0".into(), [1280, 720]);
    b.run.settings = [("quality".into(), "high".into()), ("bloom".into(), "on".into())].into();
    b.samples.counters.insert("render_scale".into(), vec![0.5; 100]);
    let outcome = compare(&a, &b, "");
    for warning in [
        "device differs: Test GPU in A, Other GPU in B",
        "driver differs: 1.0 in A, 2.0 in B",
        "size differs: 640x360 in A, 1280x720 in B",
        "render scale differs: 100% in A, 50% in B",
        "frame count differs: 200 in A, 100 in B",
        "quality differs: low in A, high in B",
        "bloom differs: none in A, on in B",
    ] {
        assert!(outcome.out.contains(warning), "{warning} is not in {}", outcome.out);
    }
    assert!(outcome.status == 0 && outcome.row("frame").contains('±'));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let name = "a\x1b[2J\r\u{9b}b";
    let mut samples = frames(1, 50);
    samples.systems.insert(name.into(), vec![9.0; 50]);
    let mut b = profile(samples);
    b.run.device = name.into();
    let outcome = compare(&profile(frames(1, 50)), &b, "");
    for text in [outcome.out, outcome.error] {
        assert!(text.contains(r"a\u{1b}[2J\r\u{9b}b") && !text.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_wrong_threshold_is_wrong_usage() {
    for threshold in ["-1", "NaN", "inf", "lots"] {
        let outcome = Desk::new().run(&format!("compare a b --threshold {threshold}"));
        assert!(outcome.status == 2 && outcome.error.contains("0 or more"), "{outcome:?}");
    }
}
