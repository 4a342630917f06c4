//! The `moonwake` command, run as a user runs it, on made-up profiles.

mod compare;
mod damaged;
mod report;

use std::fs;
use std::process::Command;

use moonwake::geometry::Random;
use moonwake::profile::{Columns, Profile, Run};
use tempfile::TempDir;

/// A folder to run the command in.
struct Desk(TempDir);

/// How a command ended.
#[derive(Debug)]
struct Outcome {
    status: i32,
    out: String,
    error: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn save(&self, name: &str, profile: &Profile) {
        self.write(name, serde_json::to_vec(profile).unwrap());
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn run(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonwake"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, error }
    }
}

/// About 16 ms a frame on the GPU and 1 ms on the CPU, on a machine whose speed wanders by a few percent.
fn frames(seed: u64, count: usize) -> Columns {
    let mut random = Random::new(seed);
    let (shift, mut wander) = (random.range(0.97..1.03), 0.0);
    let mut pace = |_| {
        wander = 0.9 * wander + random.range(-0.03..0.03);
        shift + wander
    };
    let paces: Vec<f32> = (0..count).map(&mut pace).collect();
    let mut part = |name: &str, usual: f32| {
        (name.to_owned(), paces.iter().map(|pace| f64::from(usual * pace * random.range(0.95..1.05))).collect())
    };
    Columns {
        systems: [part("trails", 0.6), part("waves", 0.1)].into(),
        engine: [part("record", 0.3), part("wait", 15.0)].into(),
        passes: [part("sea", 10.0), part("sky", 5.8), part("rim", 0.2)].into(),
        ..Columns::default()
    }
}

/// Adds up the totals of `samples`. The last quarter of the run is the chapter "dark".
fn profile(mut samples: Columns) -> Profile {
    let count = samples.passes[0].len();
    let sum = |on_gpu: bool| -> Vec<f64> {
        let parts = || samples.work().filter(|part| (part.0 == "pass") == on_gpu);
        (0..count).map(|frame| parts().map(|part| part.2[frame]).sum()).collect()
    };
    (samples.cpu_ms, samples.gpu_ms) = (sum(false), sum(true));
    samples.frame_ms = samples.cpu_ms.iter().zip(&samples.gpu_ms).map(|(cpu, gpu)| cpu.max(*gpu)).collect();
    let settings = [("quality".into(), "low".into())].into();
    let run = Run { device: "Test GPU".into(), driver: "1.0".into(), size: [640, 360], settings };
    Profile::new(run, &samples, &[("day", 0), ("dark", count * 3 / 4)])
}

fn scale(times: &mut [f64], factor: f64) {
    times.iter_mut().for_each(|time| *time *= factor);
}
