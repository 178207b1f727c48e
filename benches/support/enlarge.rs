//! Makes a large must-gather of a real one, by repeating its namespaces under other names.

use std::collections::BTreeMap;
use std::io::{self, Read};

use regex::bytes::Regex;

/// Writes the archive's files, and further copies of its namespaces until there are so many bytes.
pub fn must_gather(
    tar: impl Read,
    bytes: u64,
    mut write: impl FnMut(&str, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(tar).entries()? {
        let (mut entry, mut content) = (entry?, Vec::new());
        if entry.header().entry_type().is_file() {
            entry.read_to_end(&mut content)?;
            files.insert(entry.path()?.to_string_lossy().into_owned(), content);
        }
    }
    let mut written = 0;
    for (path, content) in &files {
        write(path, content)?;
        written += content.len() as u64;
    }
    let namespaced = files.iter().filter_map(|(path, content)| {
        let (top, rest) = path.split_once("/namespaces/")?;
        Some((top, rest.split_once('/')?, content))
    });
    let own_namespace = Regex::new(r"(?m)^( *namespace: )([a-z])").map_err(io::Error::other)?;
    for copy in 1.. {
        let before = written;
        for (top, (namespace, rest), content) in namespaced.clone() {
            if written >= bytes {
                return Ok(());
            }
            let content =
                own_namespace.replace_all(content, format!("${{1}}c{copy}-${{2}}").as_bytes());
            write(&format!("{top}/namespaces/c{copy}-{namespace}/{rest}"), &content)?;
            written += content.len() as u64;
        }
        if written == before {
            break;
        }
    }
    Err(io::Error::other("the archive has no namespaces to repeat"))
}
