//! Harm that symptom rules have found, for other rules to build on.

use crate::facts::facts;

facts! {
    /// One occurrence of a symptom, with the scope of its first fact. Symptom rules cannot read it.
    Symptom = "symptom" on Cluster {
        /// The symptom rule's id.
        id: String,
        /// The objects concerned, as `kind/namespace/name`.
        subjects: Vec<String>,
    }
}
