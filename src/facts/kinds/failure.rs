//! What fails, in its own words, whether or not a rule knows them.

use crate::facts::{Address, facts};

/// The class of a reason that only says that something failed.
pub const VAGUE: &str = "vague";

facts! {
    /// A current error line, warning, failing condition or other sign of failure, taken apart. Its
    /// `component`, `pod` and `node` say who fails.
    Failure = "failure" on Cluster {
        /// `log`, `command` (a tool's own complaint), `event`, `condition`, `container`, `pod`,
        /// `workload`, `claim` or `unit`.
        source: &'static str,
        /// The object that fails, as `kind/namespace/name`, or else the pod or program.
        who: Option<String>,
        /// Without headers and the fields of a structured log.
        message: String,
        /// The outermost part of a wrapped error: what was being done.
        operation: Option<String>,
        /// The innermost part, word for word.
        reason: String,
        /// The reason's kind, such as `timeout`, `refused`, `dns`, `tls` or `permission`. It is
        /// `vague` where the reason only says that something failed, and empty for any other.
        class: &'static str,
        /// What it tried to reach, as written: a name or an address, perhaps with a port.
        target: Option<String>,
        ip: Option<Address>,
        port: Option<u16>,
        /// What the target is, as `service/namespace/name`, `pod/namespace/name` or `node/name`.
        peer: Option<String>,
        /// The program that usually listens on that port.
        peer_program: Option<&'static str>,
        /// Whether the program stops after saying it: a fatal line, or a crashed container's last.
        fatal: bool,
        /// Whether a signal matches it, other than one that tells of a recovery.
        known: bool,
        /// Whether its pod, unit or node is seen to be well. Unknown if no state shows that.
        healthy: Option<bool>,
        /// Whether a collector gathered it.
        collected: bool,
    }
}

/// Whether a class puts the fault on the way to the target, or with the target.
pub fn is_of_connection(class: &str) -> bool {
    matches!(class, "timeout" | "refused" | "no-route" | "reset" | "dns" | "unavailable")
}

impl Failure {
    pub fn is_of_connection(&self) -> bool {
        is_of_connection(self.class)
    }

    /// Whether it says more than that something failed.
    pub fn is_telling(&self) -> bool {
        self.class != VAGUE
    }

    /// Whether it gives a reason that is the failing thing's own.
    pub fn has_own_reason(&self) -> bool {
        self.is_telling() && !self.is_of_connection()
    }
}
