//! One incident gives the same facts however it is packed.

use std::io::Write;

use super::*;
use crate::facts::Coverage;

/// The folder's name gives nothing away, and the markers come after the files that need them.
const REPORT: Files = &[
    ("x/y/etc/resolv.conf", "nameserver 10.7.0.2\n"),
    ("x/y/sys/class/net/notes.txt", ROUTES),
    ("x/y/var/log/syslog", JOURNAL),
    ("x/y/sos_commands/networking/ip_route_show_table_all", ROUTES),
    ("x/y/sos_commands/host/hostname", "tern\n"),
    ("x/worker2/ip-route.txt", ROUTES),
];

/// Everything but where the packing lies.
fn essence(store: &Store) -> Vec<String> {
    let facts = store.all().filter(|fact| !fact.body.kind().starts_with("input."));
    let facts = facts.map(|fact| {
        let path = fact.span.path.split_once("x/").unwrap().1;
        format!("{path}:{} {:?} {:?}", fact.span.line, fact.body, fact.scope)
    });
    let coverage = store.coverage.iter().map(|own| Coverage { path: None, ..own.clone() });
    let coverage: Vec<_> = coverage.collect();
    facts.chain([format!("{coverage:?} {:?} {:?}", store.problems, skipped(store))]).collect()
}

/// A random name could end in `x`, which `essence` would take for the report's folder.
fn scratch() -> tempfile::TempDir {
    tempfile::TempDir::with_suffix("-case").unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    liblzma::encode_all(bytes, 0).unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_packing_gives_the_same_facts() {
    let plain = read_files(REPORT);
    assert_eq!(
        routes(&plain),
        [
            "x/worker2/ip-route.txt:1 worker2",
            "x/y/sos_commands/networking/ip_route_show_table_all:1 tern"
        ]
    );
    let whole = tar(REPORT);
    let reversed: Vec<_> = REPORT.iter().rev().copied().collect();
    let mut packings = vec![
        whole.clone(),
        tar(&reversed),
        [tar(&REPORT[..2]), tar(&REPORT[2..])].concat(),
        zip(REPORT),
        gzip(&zip(REPORT)),
        zip(&[("inner", tar(&[("innermost", xz(&whole))]))]),
    ];
    for compress in [gzip, xz, zstd, bzip2] {
        packings.push(compress(&whole));
        packings.push([compress(&whole[..700]), compress(&whole[700..])].concat());
    }
    let folder = scratch();
    for (index, bytes) in packings.into_iter().enumerate() {
        let path = folder.path().join("attachment.txt");
        fs::write(&path, bytes).unwrap();
        let store = gather_with(Input::Path(path), &Limits::default());
        assert_eq!(essence(&store), essence(&plain), "packing {index}");
    }
}

#[test]
fn a_large_archive_on_disk_is_like_one_in_memory_whole_cut_or_too_deep() {
    let noise = (0..40_000_u64).map(|own| xxhash_rust::xxh3::xxh3_64(&own.to_le_bytes()));
    let noise: String = noise.map(|own| format!("{own:x}\n")).collect();
    let whole = gzip(&tar(&[REPORT, &[("x/y/sys/noise", &noise)]].concat()));
    assert!(Stream::new(whole.as_slice()).of_size(|| whole.len() as u64).is_slow());
    let (folder, limits) = (scratch(), Limits { nesting: 1, ..Limits::default() });
    let path = folder.path().join("report.tgz");
    let cut = whole[..whole.len() - 1000].to_vec();
    for (bytes, route_count, problem_count) in [(gzip(&whole), 0, 1), (cut, 2, 1), (whole, 2, 0)] {
        fs::write(&path, &bytes).unwrap();
        let on_disk = gather_with(Input::Path(path.clone()), &limits);
        let in_memory =
            gather_with(Input::Files(vec![(path.display().to_string(), bytes)]), &limits);
        assert_eq!(
            (routes(&on_disk), problems(&on_disk)),
            (routes(&in_memory), problems(&in_memory))
        );
        assert_eq!((routes(&on_disk).len(), on_disk.problems.len()), (route_count, problem_count));
    }
}

#[test]
fn a_folder_on_disk_is_like_one_in_memory() {
    let folder = scratch();
    for (name, text) in REPORT {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let limits = Limits::default();
    let store = gather_with(Input::Path(folder.path().join("x")), &limits);
    let own = |store| {
        essence(store).into_iter().map(|line| line.rsplit("/x/").next().unwrap().to_owned())
    };
    assert_eq!(own(&store).collect::<Vec<_>>(), own(&read_files(REPORT)).collect::<Vec<_>>());
    assert!(limits.progress.bytes() > 0);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let reports: Vec<_> =
        (0..12).map(|index| (format!("{index}.tgz"), gzip(&tar(REPORT)))).collect();
    let reports: Vec<_> = reports.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect();
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| read_bytes("all.tar", tar(&reports)))
    });
    assert_eq!(routes(&one).len(), 24);
    assert_eq!(format!("{one:?}"), format!("{many:?}"));
}

#[test]
fn a_compressed_file_is_cited_by_its_own_name() {
    assert_eq!(
        routes(&read_bytes("ip-route.txt.gz", gzip(ROUTES.as_bytes()))),
        ["ip-route.txt.gz:1"]
    );
    let members = [
        ("r/sos_commands/host/hostname", b"tern".to_vec()),
        ("r/var/log/syslog.2.gz", gzip(JOURNAL.as_bytes())),
    ];
    assert_eq!(
        errors(&read_bytes("r.tar", tar(&members))),
        ["r.tar!r/var/log/syslog.2.gz:1 tern kubelet"]
    );
}

#[test]
fn a_large_log_in_utf16_is_streamed() {
    let quiet = "Mar 04 10:00:00 tern systemd[1]: Started a session.\r\n".repeat(25_000);
    let text = format!("\u{feff}{quiet}{JOURNAL}");
    let store = read_bytes("out", text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    assert_eq!(errors(&store), ["out:25001 tern kubelet"]);
}
