//! What commands and files show about one machine.

mod ethtool;
mod ip;
mod probe;
mod resolv_conf;
mod sysctl;
#[cfg(test)]
pub(super) mod testing;
pub(super) mod text;

use super::Format;

pub const FORMATS: &[Format] = &[
    ip::route_get::FORMAT,
    ip::route::FORMAT,
    ip::link::FORMAT,
    ip::rule::FORMAT,
    ip::neighbour::FORMAT,
    ip::fdb::FORMAT,
    sysctl::CONF,
    sysctl::FORMAT,
    ethtool::FEATURES,
    ethtool::DRIVER,
    resolv_conf::FORMAT,
    probe::lookup::FORMAT,
    probe::ping::FORMAT,
    probe::request::FORMAT,
    probe::tcpdump::FORMAT,
];
