//! A host's settings, processes and files.

use jiff::Timestamp;

use crate::facts::{Address, Labels, facts};

facts! {
    /// A live kernel setting, from `sysctl` or `/proc/sys`. Kept are `net.*`, `fs.inotify.*`,
    /// `fs.file-*`, `kernel.pid_max` and `vm.max_map_count`; of each device's own settings, only
    /// those that decide forwarding, ARP, redirects and source validation.
    Sysctl = "host.sysctl" on Node, key(name), collect "sysctl -a" {
        /// Dotted as `sysctl` prints it, so that the device `flannel.1` is `flannel/1`.
        name: String,
        value: String,
        /// The value, if it is one integer.
        number: Option<i64>,
        /// For a device's own setting: the device as `ip` names it, `all` or `default`. Else empty.
        device: String,
        /// The last part of the name, such as `rp_filter`.
        setting: String,
    }

    /// A line of `sysctl.conf` or `sysctl.d`. It may never have been applied.
    SysctlSetting = "host.sysctl_setting" on Node {
        /// Spelt as in `host.sysctl`.
        name: String,
        value: String,
        /// Empty if not known.
        file: String,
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
