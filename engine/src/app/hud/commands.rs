//! What a line in the console means, and how one can go on.

use crate::settings::{Entry, Settings, Source};

const COMMANDS: [&str; 2] = ["help", "reset"];

pub(super) const USAGE: &str =
    "NAME shows a setting, NAME VALUE sets it, reset NAME undoes that, and help lists them all.";

/// Carries out a line, and gives the answer.
pub(super) fn run(line: &str, settings: &mut Settings) -> Result<String, String> {
    // Habits from the command line, and from other consoles.
    let line = line.trim().trim_start_matches(['/', '-']).trim_end_matches(';');
    let (word, rest) = match split(line) {
        (word, Some(rest)) if word.eq_ignore_ascii_case("set") => split(rest),
        ("?", rest) => ("help", rest),
        plain => plain,
    };
    let name = match (word.to_lowercase().as_str(), rest.map(str::trim).filter(|rest| !rest.is_empty())) {
        ("help", None) => return Ok(list(settings)),
        ("help", Some(name)) => return Ok(describe(settings.find(name)?, settings)),
        ("reset", None) => return Err("reset takes the name of a setting".into()),
        ("reset", Some(name)) => settings.reset(name).map(|()| name)?,
        (_, Some(value)) => settings.set(word, value, Source::Viewer).map(|()| word)?,
        (_, None) => word,
    };
    Ok(state(settings.find(name)?, settings))
}

/// The words that could end a line, and the length of the part that they would replace.
pub(super) fn candidates(line: &str, settings: &Settings) -> (Vec<&'static str>, usize) {
    let names = settings.entries().map(|entry| entry.name);
    let (mut words, begun): (Vec<_>, _) = match split(line) {
        (word, None) => (names.chain(COMMANDS).collect(), word),
        (word, Some(rest)) if COMMANDS.contains(&word.to_lowercase().as_str()) => (names.collect(), rest),
        (word, Some(rest)) => (settings.find(word).map_or(Vec::new(), |entry| entry.kind.words().into()), rest),
    };
    words.retain(|word| word.get(..begun.len()).is_some_and(|start| start.eq_ignore_ascii_case(begun)));
    words.sort_unstable();
    (words, begun.len())
}

/// Lengthens a line by what all its [`candidates`] share.
pub(super) fn complete(line: &mut String, settings: &Settings) {
    let (words, begun) = candidates(line, settings);
    let Some(first) = words.first() else { return };
    let shared = |word: &&str| word.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
    let length = words.iter().map(shared).min().unwrap_or(0).max(begun);
    line.truncate(line.len() - begun);
    line.push_str(&first[..first.floor_char_boundary(length)]);
    if words.len() == 1 && split(line).1.is_none() {
        line.push(' ');
    }
}

/// The first word and, once spaces, `=` or `:` have ended that, the rest.
fn split(line: &str) -> (&str, Option<&str>) {
    let line = line.trim_start();
    line.split_once([' ', '=', ':'])
        .map_or((line, None), |(word, rest)| (word, Some(rest.trim_start_matches([' ', '=']))))
}

fn state(entry: &Entry, settings: &Settings) -> String {
    format!("{} = {}", entry.name, settings.value(entry))
}

fn describe(entry: &Entry, settings: &Settings) -> String {
    let (Entry { help, kind, .. }, default) = (entry, settings.default_of(entry));
    let kept = if entry.kept { " It is kept between runs." } else { "" };
    format!("{}\n{help}.\nIt takes {kind}; the default is {default}.{kept}", state(entry, settings))
}

fn list(settings: &Settings) -> String {
    let width = settings.entries().map(|entry| state(entry, settings).len()).max().unwrap_or(0);
    let rows = settings.entries().map(|entry| format!("{:width$}  {}\n", state(entry, settings), entry.help));
    rows.collect::<String>() + "help NAME gives a setting's range and default."
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Setting;

    #[test]
    fn a_setting_is_shown_set_and_reset() {
        let mut settings = Settings::default();
        let lines =
            ["brightness", "brightness 1.5", " Brightness=2", "brightness = 3 ", "brightness ", "RESET brightness"];
        let answers = lines.map(|line| run(line, &mut settings).unwrap());
        assert_eq!(answers, [1.0, 1.5, 2.0, 3.0, 3.0, 1.0].map(|value| format!("brightness = {value}")));
        for line in ["set brightness 2", "--set brightness=2", "/brightness 2;", "brightness: 2", "? brightness"] {
            assert!(run(line, &mut settings).unwrap().starts_with("brightness = 2"), "{line}");
        }
        assert_eq!(run("rim.rotation 1 2 3", &mut settings).unwrap(), "rim.rotation = 1,2,3");
    }

    #[test]
    fn fuzz_console() {
        crate::fuzz::run(2000, &[], |mutator| {
            let mut settings = Settings::default();
            let entry = *mutator.pick(&Vec::from_iter(settings.entries()));
            let sound = [state(entry, &settings), format!("reset {}", entry.name), format!("help {}", entry.name)];
            let sound = mutator.pick(&sound).clone();
            let mut line = (0..mutator.below(4)).fold(sound, |line, _| mutator.text(&line));
            let is_taken = run(&line, &mut settings).is_ok();
            line.truncate(line.floor_char_boundary(mutator.below(line.len())));
            complete(&mut line, &settings);
            list(&settings);
            is_taken
        });
    }

    #[test]
    fn a_mistake_gets_the_nearest_name_or_the_range() {
        let error = |line| run(line, &mut Settings::default()).unwrap_err();
        for line in ["brigthness", "brigthness 2", "help brigthness", "reset brigthness"] {
            assert!(error(line).ends_with("did you mean \"brightness\"?"), "{line}");
        }
        assert!(error("brightness 9").contains("from 0.5 to 3"));
        assert!(error("reset").contains("name of a setting"));
    }

    #[test]
    fn help_covers_a_users_setting() {
        let mut settings = Settings::default();
        settings.add(&Setting::whole("gulls", 3, [0, 9], "How many gulls fly"));
        assert!(run("help", &mut settings).unwrap().contains("How many gulls fly"));
        assert!(run("help gulls", &mut settings).unwrap().ends_with("from 0 to 9; the default is 3."));
    }

    #[test]
    fn names_and_word_values_complete_as_far_as_they_agree() {
        for (typed, completed) in [
            ("BRI", "brightness "),
            ("ri", "rim."),
            ("he", "help "),
            ("reset vs", "reset vsync"),
            ("antialiasing m", "antialiasing msaa"),
            ("vsync=f", "vsync=false"),
            ("brightness 1", "brightness 1"),
            ("é", "é"),
            ("", ""),
        ] {
            let mut line = typed.to_owned();
            complete(&mut line, &Settings::default());
            assert_eq!(line, completed);
        }
    }
}
