use serde_json::{Value, json};

use crate::Desk;

/// Written by the first release. It must open for ever, so it is never regenerated.
const VERSION_1: &str = include_str!("version-1.json");

fn edited(pointer: &str, value: Value) -> String {
    let mut profile: Value = serde_json::from_str(VERSION_1).unwrap();
    *profile.pointer_mut(pointer).unwrap() = value;
    profile.to_string()
}

#[test]
fn a_version_1_profile_opens_even_after_a_windows_editor() {
    let desk = Desk::new();
    desk.write("old.json", VERSION_1);
    desk.write("edited.json", format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")));
    let outcome = desk.run("compare old.json edited.json");
    assert!(outcome.status == 0 && outcome.out.contains("pass sky"), "{outcome:?}");
    assert_eq!(desk.run("report old.json edited.json -o page.html").status, 0);
    assert!(desk.read("page.html").contains("llvmpipe"));
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let desk = Desk::new();
    desk.write("good.json", VERSION_1);
    let damaged: [(Vec<u8>, &str); 11] = [
        (Vec::new(), "EOF"),
        (VERSION_1[..VERSION_1.len() / 2].into(), "EOF"),
        (b"\x89PNG\r\n".into(), "not text"),
        (br#"{"traceEvents": []}"#.into(), "not a profile"),
        (br#"{"version": 2, "runs": []}"#.into(), "version 2 profile, from a newer Moonwake"),
        (edited("/version", json!(7)).into(), "version 7 profile, from a newer Moonwake"),
        (edited("/frames", json!(1u64 << 60)).into(), "samples for"),
        (edited("/samples/passes/sky", json!([1.0])).into(), "\"sky\" has 1 samples"),
        (edited("/samples/gpu_ms/1", json!(-4.0)).into(), "is -4 in frame 1"),
        (edited("/samples/gpu_ms/1", json!(null)).into(), "at line 1 column"),
        (edited("/chapters/0/first_frame", json!(u64::MAX)).into(), "past the last frame"),
    ];
    let refused = |name: &str, cause: &str| {
        for command in [format!("compare good.json {name}"), format!("report good.json {name} -o page.html")] {
            let outcome = desk.run(&command);
            assert!(outcome.status == 1 && outcome.out.is_empty(), "{outcome:?}");
            assert!(outcome.error.contains(&format!("cannot read {name}")), "{outcome:?}");
            assert!(outcome.error.contains(cause), "{cause} is not in {outcome:?}");
        }
        assert!(!desk.has("page.html"));
    };
    for (bytes, cause) in damaged {
        desk.write("bad.json", bytes);
        refused("bad.json", cause);
    }
    refused("missing.json", "no such file");
    desk.write("folder/notes.txt", "");
    refused("folder", "no .json profiles");
    desk.write("folder/cut.json", "{");
    refused("folder", "cut.json");
}
