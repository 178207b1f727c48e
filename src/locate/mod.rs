//! Finds the artifacts in byte streams and hands each to its parser.

pub mod paste;
pub mod text;

use crate::facts::Store;
use crate::input::{Input, Limits, Unreadable};
use crate::parse::{Origin, Scanner};

/// Reads all inputs of one incident.
pub fn gather(inputs: &[Input], _limits: &Limits, scanner: &Scanner) -> Result<Store, Unreadable> {
    let mut store = Store::default();
    for input in inputs {
        let files = match input {
            Input::Files(files) => files.clone(),
            Input::Path(path) => {
                let bytes = std::fs::read(path)
                    .map_err(|cause| Unreadable { path: path.clone(), cause })?;
                vec![(path.display().to_string(), bytes)]
            }
            Input::Stdin => Vec::new(),
        };
        for (name, bytes) in files {
            paste::read(&bytes, &Origin::new(name.into()), scanner, &mut store);
        }
    }
    Ok(store)
}
