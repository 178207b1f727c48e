//! A host's settings, processes and files.

use jiff::Timestamp;

use crate::facts::{Address, Labels, facts};

facts! {
    /// A kernel setting, from `sysctl` or `/proc/sys`.
    Sysctl = "host.sysctl" on Node, key(name), collect "sysctl -a" {
        /// Dotted as `sysctl` prints it, so that the device `flannel.1` is `flannel/1`.
        name: String,
        value: String,
    }

    /// A listening socket, from `ss` or `netstat`.
    Listener = "host.listener" on Node, collect "ss -tulpn" {
        /// `tcp` or `udp`.
        protocol: String,
        /// `0.0.0.0` or `::` for every address.
        ip: Address,
        port: u16,
        process: Option<String>,
    }

    /// A running program, from `ps`, `systemctl status` or a file of arguments.
    Process = "host.process" on Node, collect "ps auxww" {
        /// Without its folder.
        program: String,
        /// Long flags without their dashes; a flag without a value holds `true`.
        flags: Labels,
    }

    /// The output of `date`, or a collector's own record of when it ran.
    Clock = "host.clock" on Node, collect "date -R" {
        time: Timestamp,
        /// Seconds east of UTC. Unknown if the zone was not stated or is ambiguous; `time` is then
        /// the local time read as UTC.
        utc_offset: Option<i64>,
    }
}
