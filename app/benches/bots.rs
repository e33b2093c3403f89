//! Bots and their sandbox in one process: a hundred on the wall's clock, and one for an hour. See `docs/speed.md`.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../tests/figure.rs"]
mod figure;

use std::fs::File;
use std::process::Command;
use std::time::Duration;

const BOTS: u32 = 100;
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

/// What a run cost.
struct Cost {
    summary: serde_json::Value,
    /// Resident megabytes, ten times a second. It is empty where the system does not say.
    memory: Vec<f64>,
}

impl Cost {
    fn of(script: &str, flags: &[&str]) -> Self {
        let (script, out) = (format!("{}/{script}", env!("CARGO_MANIFEST_DIR")), format!("{FOLDER}/bots.jsonl"));
        let mut run = Command::new(env!("CARGO_BIN_EXE_lanthorn"))
            .args([&["run", &script, "--json"], flags].concat())
            .env("LANTHORN_HOME", format!("{FOLDER}/bench-home"))
            .stdout(File::create(&out).unwrap())
            .spawn()
            .unwrap();
        let mut memory = Vec::new();
        while run.try_wait().unwrap().is_none() {
            memory.extend(figure::megabytes(run.id(), "VmRSS"));
            std::thread::sleep(Duration::from_millis(100));
        }
        assert!(run.wait().unwrap().success());
        let rows = std::fs::read_to_string(out).unwrap();
        Self { summary: serde_json::from_str(rows.lines().last().unwrap()).unwrap(), memory }
    }

    fn number(&self, key: &str) -> f64 {
        self.summary[key].as_f64().unwrap()
    }

    fn peak(&self) -> Option<f64> {
        self.memory.iter().copied().reduce(f64::max)
    }
}

fn main() {
    // The first run may have to make the sample.
    let [_, short, hour] = ["1s", "6m", "1h"].map(|it| Cost::of("../sample-config/scripts/hunter.js", &["--for", it]));
    println!("the hunter's hour: {:.1} s", hour.number("cpu_ms") / 1000.0);
    figure::at_most("its time, to that of six minutes", hour.number("cpu_ms") / short.number("cpu_ms"), 12.0, "times");
    if let Some((short, hour)) = short.peak().zip(hour.peak()) {
        figure::at_most(format!("its memory, to the {short:.0} MB of six minutes"), hour / short, 1.1, "times");
    }

    let crowd = Cost::of("benches/bots.js", &["--clients", &BOTS.to_string(), "--real-time", "--for", "120s"]);
    let [time, cpu, steps] = ["time_ms", "cpu_ms", "passed"].map(|key| crowd.number(key));
    figure::at_least(format!("{BOTS} bots, each"), steps / f64::from(BOTS) / (time / 1000.0), 2.0, "steps a second");
    figure::at_most("their processor time", 100.0 * cpu / time, 100.0, "% of one core");
    crowd.peak().into_iter().for_each(|peak| figure::at_most("their memory at the peak", peak, 500.0, "MB"));
}
