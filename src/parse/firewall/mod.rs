//! Packet filters: iptables, nftables, ipset, IPVS and their front ends.

use super::Format;

pub const FORMATS: &[Format] = &[];
