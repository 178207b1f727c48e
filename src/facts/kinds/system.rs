//! A host's kernel, operating system and resources.

use crate::facts::{Labels, Version, facts};

facts! {
    /// The running kernel, from `uname` or `/proc/version`.
    Kernel = "host.kernel" on Node, collect "uname -a" {
        /// As in `5.15.0-91-generic`.
        release: String,
        version: Version,
        hostname: Option<String>,
        /// As in `x86_64`.
        architecture: Option<String>,
    }

    /// The parameters that the kernel was booted with.
    BootParameters = "host.boot_parameters" on Node, collect "cat /proc/cmdline" {
        /// One without a value holds `true`; the values of a repeated one are joined by commas.
        parameters: Labels,
    }

    /// The distribution, from os-release.
    OperatingSystem = "host.os" on Node, collect "cat /etc/os-release" {
        /// `ubuntu`, `rhel`, `centos` and so on.
        id: Option<String>,
        /// The distributions that it derives from.
        like: Vec<String>,
        /// `VERSION_ID`; a bare `8` is `8.0`.
        version: Option<Version>,
        /// As people say it: `Ubuntu 22.04.3 LTS`.
        name: Option<String>,
    }

    /// The identity that systemd derives MAC addresses from. Cloned machines may share it.
    MachineId = "host.machine_id" on Node, collect "cat /etc/machine-id" {
        id: String,
    }

    /// A loaded kernel module. Code that is built into the kernel is not listed.
    Module = "host.module" on Node, key(name), collect "lsmod" {
        name: String,
    }

    /// A cgroup controller, from `/proc/cgroups`.
    CgroupController = "host.cgroup" on Node, key(name), collect "cat /proc/cgroups" {
        name: String,
        enabled: bool,
    }

    /// A writable filesystem, from `df` and `df -i`. Images such as snaps, which are always full,
    /// and the mounts of single containers are left out.
    Filesystem = "host.filesystem" on Node, key(mount), collect "df; df -i" {
        mount: String,
        device: String,
        used_percent: Option<u8>,
        available_bytes: Option<u64>,
        inodes_used_percent: Option<u8>,
    }

    /// A mounted image such as a snap, from `df`. It is read-only and always full. One stands for
    /// all in a listing.
    ImageMount = "host.image_mount" on Node {
        mount: String,
    }

    /// Swap space that is in use, from `/proc/swaps`, `swapon` or `free`.
    Swap = "host.swap" on Node, collect "cat /proc/swaps" {
        /// Unknown from `free`, which shows only the sum.
        device: Option<String>,
    }

    /// Main memory, from `free`.
    Memory = "host.memory" on Node, collect "free" {
        /// Unknown where the unit is.
        total_bytes: Option<u64>,
        /// What programs could still get, as a share of the total.
        available_percent: Option<u8>,
    }
}
