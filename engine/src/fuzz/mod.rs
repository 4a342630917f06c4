//! A seeded mutation fuzzer for every reader. The tests run each one's first cases; `tools/fuzz` runs it for as long
//! as it is told. A case passes if the reader works or refuses, quickly and with no panic.

mod mutator;
mod readers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

pub(crate) use self::mutator::Mutator;

/// Generous, since a fuzzer often runs at the lowest priority. A case this slow is named, and is no failure.
const SLOW: Duration = Duration::from_secs(10);

/// Runs `case`, which says whether its input was taken, on `rounds` seeds and on those that once `failed`, or for
/// `$FUZZ_SECONDS` from `$FUZZ_SEED`.
pub(crate) fn run(rounds: u64, failed: &[u64], mut case: impl FnMut(&mut Mutator) -> bool) {
    failed.iter().for_each(|&seed| _ = case(&mut Mutator::new(seed)));
    let given = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let (first, seconds, start) = (given("FUZZ_SEED").unwrap_or(0), given("FUZZ_SECONDS"), Instant::now());
    let goes_on = |count| seconds.map_or(count < rounds, |seconds| count == 0 || start.elapsed().as_secs() < seconds);
    let (mut count, mut taken, mut failed) = (0, 0, Vec::new());
    while goes_on(count) && failed.len() < 100 {
        let (seed, begun) = (first + count, Instant::now());
        match catch_unwind(AssertUnwindSafe(|| case(&mut Mutator::new(seed)))) {
            Ok(is_taken) => taken += u64::from(is_taken),
            Err(_) => failed.push(seed),
        }
        if begun.elapsed() > SLOW {
            println!("the seed {seed} took {:.0?}", begun.elapsed());
        }
        count += 1;
    }
    println!("{count} cases from the seed {first}, of which {taken} were taken");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(count < 100 || (count / 50..count - count / 50).contains(&taken), "one outcome is barely tried");
}
