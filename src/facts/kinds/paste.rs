//! What a paste shows besides output: the commands typed, and tokens from its prose.

use crate::facts::{Labels, Version, facts};

facts! {
    /// A command that the reporter typed.
    Typed = "paste.command" on Node {
        /// Without `sudo` or a folder.
        program: String,
        arguments: Vec<String>,
        /// Long flags without their dashes.
        flags: Labels,
    }

    /// A `key=value`, `key: value` or `--flag value` token outside any known format. Weak evidence.
    Setting = "paste.setting" on Cluster {
        /// Without leading dashes.
        key: String,
        value: String,
    }

    /// The name of a product or platform in prose. Weak evidence.
    Mention = "paste.mention" on Cluster {
        /// A name from the table of products.
        product: &'static str,
        version: Option<Version>,
    }
}
