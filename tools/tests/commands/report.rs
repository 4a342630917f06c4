use moonwake::profile::Profile;

use crate::{Desk, frames, profile, scale};

fn page(profile: &Profile) -> String {
    let desk = Desk::new();
    desk.save("run.json", profile);
    let outcome = desk.run("report run.json -o page.html");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    desk.read("page.html")
}

/// The part of the page under a heading.
fn card<'a>(page: &'a str, heading: &str) -> &'a str {
    page.split("<h2>").find(|card| card.starts_with(heading)).unwrap()
}

fn first_row(card: &str) -> &str {
    card.split("<tr>").nth(2).unwrap()
}

#[test]
fn the_slowest_frame_is_blamed_on_what_grew_and_not_on_what_is_large() {
    let mut samples = frames(1, 200);
    samples.passes["rim"][160] = 7.25;
    let page = page(&profile(samples));
    let row = first_row(card(&page, "Slowest frames"));
    assert!(row.starts_with("<td>160<") && row.contains("dark") && row.contains("rim <b>7.25"), "{row}");
    assert!(row.find("sea").is_none_or(|sea| row.find("rim").unwrap() < sea), "{row}");
    assert!(card(&page, "CPU spikes").contains("Nothing"));
}

#[test]
fn a_sleeping_system_is_named_while_the_gpu_is_the_limit() {
    let mut samples = frames(1, 200);
    samples.systems.insert("nap".into(), (0..200).map(|frame| if frame % 50 == 7 { 5.0 } else { 0.001 }).collect());
    let page = page(&profile(samples));
    let row = first_row(card(&page, "CPU spikes"));
    assert!(row.contains("nap</td><td>4<") && row.contains("7, 57, 107, 157"), "{row}");
    assert!(page.contains("<b>GPU</b>"));
}

#[test]
fn a_long_run_makes_a_small_page_that_keeps_its_spike() {
    let mut samples = frames(1, 20_000);
    scale(&mut samples.passes["sky"][12_345..=12_345], 5.0);
    let profile = profile(samples);
    let page = page(&profile);
    assert!(page.len() < 200_000, "{} bytes", page.len());
    let column = page.split("<title>").find(|tip| tip.starts_with("frames 12320 to 12359:")).unwrap();
    assert!(column.contains(&format!("worst {:.1} ms", profile.stats.frame_ms.max)), "{column}");
}

#[test]
fn a_lowered_resolution_is_told() {
    let mut samples = frames(1, 3);
    assert!(!page(&profile(samples.clone())).contains("lowered"));
    samples.counters.insert("render_scale".into(), vec![1.0, 0.75, 0.5]);
    assert!(page(&profile(samples)).contains("lowered in 2 frames, to as little as 50%"));
}

#[test]
fn one_frame_that_took_no_time_can_be_drawn() {
    let mut samples = frames(1, 1);
    samples.systems.clear();
    samples.engine.clear();
    samples.passes.values_mut().for_each(|times| times.fill(0.0));
    let page = page(&profile(samples));
    assert!(page.contains("1 frame ") && !page.contains("NaN") && !page.contains("inf"));
}

#[test]
fn names_stay_text_and_nothing_is_fetched() {
    let name = r#""></title></svg><script>x</script><img src=x>&amp;"#;
    let mut samples = frames(1, 50);
    for group in [&mut samples.systems, &mut samples.scopes, &mut samples.passes, &mut samples.counters] {
        group.insert(name.into(), (0..50).map(|frame| if frame == 9 { 90.0 } else { 1.0 }).collect());
    }
    let mut odd = profile(samples);
    (odd.run.device, odd.run.driver, odd.chapters[0].name) = (name.into(), name.into(), name.into());
    odd.run.settings.insert(name.into(), name.into());

    let desk = Desk::new();
    desk.save("runs/odd.json", &odd);
    desk.save("runs/plain.json", &profile(frames(2, 80)));
    assert_eq!(desk.run("report runs -o page.html").status, 0);
    let page = desk.read("page.html");
    assert!(page.contains("<h1>2 runs") && page.contains("<h1>odd.json") && page.contains("<h1>plain.json"));
    assert!(card(&page, "How the runs differ").contains("&lt;script&gt;x&lt;/script&gt;&lt;img src=x&gt;&amp;amp;"));
    for markup in ["<script", "<img", "<link", "url(", "://"] {
        assert!(!page.contains(markup), "{markup} is in the page");
    }
}

#[test]
fn a_profile_is_never_overwritten() {
    let desk = Desk::new();
    for name in ["a.json", "b.json", "run.data"] {
        desk.save(name, &profile(frames(1, 5)));
    }
    let whole = desk.read("a.json");
    for arguments in ["a.json -o a.json", "-o a.json b.json", "run.data -o ./run.data"] {
        assert_eq!(desk.run(&format!("report {arguments}")).status, 2, "{arguments}");
    }
    assert!(desk.read("a.json") == whole && desk.read("run.data") == whole);

    let outcome = desk.run("report a.json -o nowhere/page.html");
    assert!(outcome.status == 1 && outcome.error.contains("cannot write nowhere/page.html"), "{outcome:?}");
}
