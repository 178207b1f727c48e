//! Harm that symptom rules have found, for other rules to build on.

use crate::facts::facts;

facts! {
    /// One occurrence of a symptom, with the scope of its first fact. Only causes and risks can read it.
    Symptom = "symptom" on Cluster {
        /// The symptom rule's id.
        id: String,
        /// The objects concerned, as `kind/namespace/name`.
        subjects: Vec<String>,
    }
}
