//! Converts the built-in rules to JSON and prepares their patterns, which keeps both out of start-up.

#[path = "src/rules/pattern.rs"]
mod pattern;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut paths = Vec::new();
    find_rule_files(Path::new("rules"), &mut paths)?;
    paths.sort();

    let mut files = String::new();
    let mut patterns = BTreeMap::new();
    for path in paths {
        let name = path.display().to_string();
        let yaml = fs::read_to_string(&path)?;
        let file: serde_json::Value =
            serde_yaml::from_str(&yaml).map_err(|error| format!("{name}: {error}"))?;
        let signals = file["signals"].as_array().into_iter().flatten();
        for text in signals
            .filter_map(|signal| signal["patterns"].as_array())
            .flatten()
            .filter_map(|text| text.as_str())
        {
            // A bad pattern is left for the loader, which reports it at its line.
            patterns.extend(pattern::prepare(text).map(|prepared| (text.to_owned(), prepared)));
        }
        writeln!(files, "({name:?}, {yaml:?}, {:?}),", file.to_string())?;
    }

    let code = format!(
        "/// Each file's path, its text, and the same as JSON.\nconst FILES: &[(&str, &str, &str)] = &[{files}];\n\
         /// A JSON map from each pattern to its prepared form.\nconst PATTERNS: &str = {:?};\n",
        serde_json::to_string(&patterns)?
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("builtin.rs"), code)?)
}

fn find_rule_files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_rule_files(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            found.push(path);
        }
    }
    Ok(())
}
