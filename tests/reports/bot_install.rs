//! How the action comes by its binary, against a stand-in for GitHub's downloads on a loopback port.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::*;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
const SUMS: &str = "SHA256SUMS";
const LINUX: &str = "x86_64-unknown-linux-gnu";
const MAC: &str = "aarch64-apple-darwin";
/// Takes the place of cargo, whose last argument is the root.
const CARGO: &str = "#!/bin/bash\nmkdir -p \"${!#}/bin\" && echo -n built >\"${!#}/bin/netopsy\"\n";

/// The status and body for each file's name.
type Files = HashMap<String, (u16, Vec<u8>)>;

struct Release {
    url: String,
    files: Arc<Mutex<Files>>,
}

fn archive(target: &str) -> String {
    format!("netopsy-{VERSION}-{target}.tar.gz")
}

/// Archives whose binary holds the name of its target, and their sums.
fn released_files() -> Files {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).current_dir(&folder).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    let mut files = Files::new();
    for target in [LINUX, MAC] {
        let (name, top) = (archive(target), format!("netopsy-{VERSION}-{target}"));
        fs::create_dir_all(folder.path().join(&top).join("bin")).unwrap();
        fs::write(folder.path().join(&top).join("bin/netopsy"), target).unwrap();
        run("tar", &["-czf", &name, &top]);
        files.insert(name.clone(), (200, fs::read(folder.path().join(name)).unwrap()));
    }
    files.insert(SUMS.to_owned(), (200, run("sha256sum", &[&archive(LINUX), &archive(MAC)])));
    files
}

/// As GitHub does, it redirects to where a file is stored.
fn answer(path: &str, files: &Files) -> (u16, String, Vec<u8>) {
    let asked = path.strip_prefix(&format!("/depot/netopsy/releases/download/{TAG}/"));
    if let Some(name) = asked.filter(|name| files.contains_key(*name)) {
        (302, format!("Location: /stored/{name}\r\n"), Vec::new())
    } else if let Some((status, body)) = path.strip_prefix("/stored/").map(|name| &files[name]) {
        (*status, String::new(), body.clone())
    } else {
        (404, String::new(), b"Not Found".to_vec())
    }
}

impl Release {
    /// Nothing if the test must be skipped.
    fn new() -> Option<Self> {
        if lacks(&["curl", "sha256sum", "tar"]) {
            return None;
        }
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let files = Arc::new(Mutex::new(released_files()));
        let shared = files.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap();
                let (status, header, body) = answer(path, &shared.lock().unwrap());
                write!(stream, "HTTP/1.1 {status} X\r\n{header}Connection: close\r\n\r\n").unwrap();
                // curl does not wait for the body of a redirect or an error.
                let _ = stream.write_all(&body);
            }
        });
        Some(Self { url, files })
    }

    fn serve(&self, name: &str, status: u16, body: &[u8]) {
        self.files.lock().unwrap().insert(name.to_owned(), (status, body.to_vec()));
    }

    /// What the installed binary holds, or the script's error.
    fn install(&self, settings: &[(&str, &str)]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let (cargo, root) = (folder.path().join("cargo"), folder.path().join("root"));
        fs::write(&cargo, CARGO).unwrap();
        fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.args([Path::new("action/install.sh"), &root]).envs([
            ("GITHUB_SERVER_URL", &*self.url),
            ("NETOPSY_REPOSITORY", "depot/netopsy"),
            ("NETOPSY_REF", TAG),
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
            ("PATH", &path),
            ("no_proxy", "127.0.0.1"),
        ]);
        let output = command.envs(settings.iter().copied()).output().unwrap();
        let binary = fs::read_to_string(root.join("bin/netopsy"));
        assert_eq!(binary.is_ok(), output.status.success(), "{output:?}");
        binary.map_err(|_| stderr(&output).to_owned())
    }
}

#[test]
fn each_platform_gets_its_released_binary() {
    let Some(release) = Release::new() else { return };
    assert_eq!(release.install(&[]).unwrap(), LINUX);
    assert_eq!(release.install(&[("RUNNER_OS", "macOS"), ("RUNNER_ARCH", "ARM64")]).unwrap(), MAC);
}

#[test]
fn it_builds_where_nothing_was_released() {
    let Some(release) = Release::new() else { return };
    for unreleased in [
        &[("NETOPSY_REPOSITORY", ""), ("NETOPSY_REF", "")][..],
        &[("NETOPSY_REPOSITORY", "depot/fork")],
        &[("NETOPSY_REF", "main")],
        &[("RUNNER_ARCH", "ARM64")],
        &[("RUNNER_ARCH", "X86")],
    ] {
        assert_eq!(release.install(unreleased).unwrap(), "built", "{unreleased:?}");
    }
}

#[test]
fn a_wrong_sum_fails_and_nothing_is_built() {
    let Some(release) = Release::new() else { return };
    let (_, other) = release.files.lock().unwrap()[&archive(MAC)].clone();
    release.serve(&archive(LINUX), 200, &other);
    assert!(release.install(&[]).unwrap_err().contains("The SHA-256 of"));
}

#[test]
fn a_damaged_release_fails_and_nothing_is_built() {
    let Some(release) = Release::new() else { return };
    release.files.lock().unwrap().remove(&archive(LINUX));
    assert!(release.install(&[]).unwrap_err().contains("does not have it"));
    release.serve(SUMS, 200, b"<html>Sign in</html>");
    assert!(release.install(&[]).unwrap_err().contains("holds no sums"));
}

#[test]
fn a_server_error_fails_and_nothing_is_built() {
    let Some(release) = Release::new() else { return };
    for (name, status) in [(&*archive(LINUX), 403), (SUMS, 502)] {
        release.serve(name, status, b"Trouble");
        let error = release.install(&[]).unwrap_err();
        assert!(error.contains(&format!("{name}: GitHub answered {status}")), "{error}");
    }
}

#[test]
fn the_examples_name_the_current_version() {
    let workflow = fs::read_to_string("examples/triage-workflow.yml").unwrap();
    assert!(workflow.contains(&format!("/netopsy@{TAG}\n")));
    let job = fs::read_to_string("examples/fleet/job.yaml").unwrap();
    assert!(job.contains(&format!("image: netopsy:{VERSION}\n")));
}
