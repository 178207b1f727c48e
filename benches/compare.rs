//! Whole-process time and peak memory, beside the peers that are installed. Needs GNU time.
//!
//!     cargo bench --bench compare -- [paste|journal|pods|mesh|huge]... [--sos REPORT.tar.xz]

#[path = "support/inputs.rs"]
mod inputs;
#[path = "../src/rules/pattern.rs"]
#[allow(unused, reason = "its tests are the library's, and do not run here")]
mod pattern;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const GB: u64 = 1_000_000_000;
/// A command is repeated until it has had this long, at most `MOST_RUNS` times.
const PATIENCE: Duration = Duration::from_secs(6);
const MOST_RUNS: usize = 21;

#[derive(Parser)]
struct Arguments {
    /// The rows to measure; by default all but `huge`, which writes 10 GB
    #[arg(value_enum)]
    rows: Vec<Row>,
    /// A real sos report to measure, packed and unpacked
    #[arg(long)]
    sos: Option<PathBuf>,
    /// Where generated inputs are kept for the next run
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/compare"))]
    inputs: PathBuf,
    /// Measure this binary instead of the one just built
    #[arg(long, default_value = env!("CARGO_BIN_EXE_netopsy"))]
    netopsy: PathBuf,
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    Paste,
    Journal,
    Pods,
    Mesh,
    Huge,
}

struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn main() -> Outcome {
    let arguments = Arguments::parse();
    fs::create_dir_all(&arguments.inputs)?;
    println!(
        "| Work | Time | Peak memory | Compared with | Its time | Ratio |\n|---|---|---|---|---|---|"
    );
    if let Some(report) = &arguments.sos {
        arguments.sos(report)?;
    }
    let all = [Row::Paste, Row::Journal, Row::Pods, Row::Mesh];
    for row in if arguments.rows.is_empty() && arguments.sos.is_none() {
        all.as_slice()
    } else {
        &arguments.rows
    } {
        match row {
            Row::Paste => print(
                "A pasted report",
                &arguments.analyze(&["fixtures/examples/two-subnets.txt".into()])?,
                None,
            ),
            Row::Journal => arguments.journals()?,
            Row::Pods => arguments.pods()?,
            Row::Mesh => arguments.mesh()?,
            Row::Huge => print(
                "A quiet 10 GB journal",
                &arguments.on_file("huge.log", |out| inputs::journal(out, 10 * GB, false))?,
                None,
            ),
        }
    }
    Ok(())
}

fn print(work: &str, own: &Cost, peer: Option<(&str, &Cost)>) {
    let against = peer.map_or("| |".to_owned(), |(name, peer)| {
        format!("{name} | {:.3} s | {:.2}", peer.seconds, own.seconds / peer.seconds)
    });
    println!("| {work} | {:.3} s | {:.0} MiB | {against} |", own.seconds, own.mebibytes);
}

/// The median time and the largest peak. `None` if the program is not installed.
fn measure(
    program: impl AsRef<Path>,
    arguments: &[&str],
    paths: &[PathBuf],
) -> Outcome<Option<Cost>> {
    let peak_file = tempfile::NamedTempFile::new()?;
    let (mut times, mut mebibytes, began) = (Vec::new(), 0_f64, Instant::now());
    while times.len() < 3 || (began.elapsed() < PATIENCE && times.len() < MOST_RUNS) {
        let mut command = Command::new("/usr/bin/time");
        command
            .args(["-q", "-f", "%M", "-o"])
            .args([peak_file.path(), program.as_ref()])
            .args(arguments)
            .args(paths);
        let start = Instant::now();
        let status = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .map_err(|cause| format!("GNU time: {cause}"))?;
        times.push(start.elapsed());
        match status.code() {
            Some(0 | 1) => {
                mebibytes = mebibytes
                    .max(fs::read_to_string(peak_file.path())?.trim().parse::<f64>()? / 1024.0)
            }
            Some(127) => return Ok(None),
            _ => return Err(format!("{command:?} ended with {status}").into()),
        }
    }
    times.sort();
    Ok(Some(Cost { seconds: times[times.len() / 2].as_secs_f64(), mebibytes }))
}

impl Arguments {
    fn analyze(&self, paths: &[PathBuf]) -> Outcome<Cost> {
        Ok(measure(&self.netopsy, &["analyze", "--format", "json"], paths)?
            .ok_or("netopsy is not built")?)
    }

    /// Measures a generated file, which is written unless an earlier run left it whole.
    fn on_file(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Outcome<Cost> {
        let (path, partial) = (self.inputs.join(name), self.inputs.join("partial"));
        if !path.exists() {
            let mut out = BufWriter::new(File::create(&partial)?);
            write(&mut out)?;
            out.flush()?;
            fs::rename(partial, &path)?;
        }
        self.analyze(&[path])
    }

    fn sos(&self, report: &Path) -> Outcome {
        let packed = [report.to_owned()];
        let xz = measure("xz", &["-t", "-T1"], &packed)?;
        print(
            "A sos report as .tar.xz",
            &self.analyze(&packed)?,
            xz.as_ref().map(|cost| ("`xz -t -T1`", cost)),
        );

        let folder = tempfile::tempdir_in(&self.inputs)?;
        tar::Archive::new(liblzma::read::XzDecoder::new(File::open(report)?))
            .unpack(folder.path())?;
        let unpacked = [fs::read_dir(folder.path())?.next().ok_or("the report is empty")??.path()];
        let hotsos = measure("hotsos", &["--quiet"], &unpacked)?;
        print(
            "The same as a folder",
            &self.analyze(&unpacked)?,
            hotsos.as_ref().map(|cost| ("hotsos", cost)),
        );
        Ok(())
    }

    fn journals(&self) -> Outcome {
        let quiet = self.on_file("quiet.log", |out| inputs::journal(out, GB, false))?;
        let literals = self.inputs.join("literals");
        fs::write(
            &literals,
            signal_literals()?.into_iter().map(|literal| literal + "\n").collect::<String>(),
        )?;
        let ripgrep =
            measure("rg", &["-c", "-F", "-f"], &[literals, self.inputs.join("quiet.log")])?;
        print("A quiet 1 GB journal", &quiet, ripgrep.as_ref().map(|cost| ("`rg -c -F -f`", cost)));
        let noisy = self.on_file("noisy.log", |out| inputs::journal(out, GB, true))?;
        print("A noisy 1 GB journal", &noisy, Some(("the quiet one", &quiet)));
        Ok(())
    }

    fn pods(&self) -> Outcome {
        for form in ["json", "yaml"] {
            let list = |megabytes: u64| {
                self.on_file(&format!("pods-{megabytes}.{form}"), |out| {
                    inputs::pod_list(out, megabytes * 1_000_000, form == "yaml")
                })
            };
            print(
                &format!("A 100 MB pod list, {}", form.to_uppercase()),
                &list(100)?,
                Some(("10 MB", &list(10)?)),
            );
        }
        Ok(())
    }

    fn mesh(&self) -> Outcome {
        let reports: Vec<PathBuf> =
            (0..500).map(|node| self.inputs.join(format!("mesh/sosreport-w{node}"))).collect();
        for (node, report) in
            (0..).zip(&reports).filter(|(_, report)| !report.join("version.txt").exists())
        {
            for (name, text) in inputs::mesh_node(node, 500, 5_000) {
                let path = report.join("sos_commands").join(name);
                fs::create_dir_all(path.parent().unwrap_or(report))?;
                fs::write(path, text)?;
            }
            fs::write(report.join("version.txt"), "sos report: 4.8.0\n")?;
        }
        print(
            "500 nodes with 5,000 Services",
            &self.analyze(&reports)?,
            Some(("50 of those nodes", &self.analyze(&reports[..50])?)),
        );
        Ok(())
    }
}

/// The fixed texts that the scanner seeks for the built-in signals.
fn signal_literals() -> Outcome<BTreeSet<String>> {
    let mut literals = BTreeSet::new();
    for area in fs::read_dir("rules")? {
        for file in fs::read_dir(area?.path())? {
            let file: serde_json::Value = serde_yaml::from_reader(File::open(file?.path())?)?;
            let patterns = file["signals"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|signal| signal["patterns"].as_array());
            for text in patterns.flatten().filter_map(|text| text.as_str()) {
                literals.extend(pattern::prepare(text)?.literals);
            }
        }
    }
    Ok(literals)
}
