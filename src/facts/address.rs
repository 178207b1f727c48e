//! Addresses and ranges as evidence shows them: whole, masked by their author, or redacted.
//!
//! Every comparison answers `None` where the hidden part would decide it.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};

use ipnet::IpNet;

const HIDDEN: &str = "***HIDDEN***";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Address {
    Ip(IpAddr),
    /// IPv4 with some octets blanked out, as in `10.0.x.x`.
    Masked([Option<u8>; 4]),
    #[default]
    Hidden,
}

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        if text == HIDDEN {
            return Some(Self::Hidden);
        }
        let bare = text.trim_start_matches('[').trim_end_matches(']');
        let bare = bare.split('%').next()?;
        match bare.parse::<IpAddr>() {
            Ok(ip) => Some(Self::Ip(ip.to_canonical())),
            Err(_) => Self::parse_masked(bare),
        }
    }

    fn parse_masked(text: &str) -> Option<Self> {
        let mut parts = text.split('.');
        let mut octets = [None; 4];
        for octet in &mut octets {
            let part = parts.next().filter(|part| (1..=3).contains(&part.len()))?;
            if !part.bytes().all(|b| b.is_ascii_digit() || is_mask(b)) {
                return None;
            }
            if !part.bytes().any(is_mask) {
                *octet = Some(part.parse().ok()?);
            }
        }
        if parts.next().is_some() || octets.iter().all(Option::is_some) {
            return None;
        }
        Some(if octets == [None; 4] { Self::Hidden } else { Self::Masked(octets) })
    }

    /// Splits `10.0.0.1:53`, `[fd00::1]:53` or a bare address.
    pub fn parse_with_port(text: &str) -> Option<(Self, Option<u16>)> {
        let bracketed = text.starts_with('[');
        if let Some((host, port)) = text.rsplit_once(':')
            && (bracketed || !host.contains(':'))
            && let (Some(address), Ok(port)) = (Self::parse(host), port.parse())
        {
            return Some((address, Some(port)));
        }
        Self::parse(text).map(|address| (address, None))
    }

    pub fn ip(self) -> Option<IpAddr> {
        match self {
            Self::Ip(ip) => Some(ip),
            _ => None,
        }
    }

    pub fn equals(self, other: Self) -> Option<bool> {
        match (self, other) {
            (Self::Ip(a), Self::Ip(b)) => Some(a == b),
            (Self::Hidden, _) | (_, Self::Hidden) => None,
            _ => {
                let (Some(a), Some(b)) = (self.octets(), other.octets()) else {
                    return Some(false);
                };
                let differs = a.iter().zip(b).any(|(a, b)| a.is_some() && b.is_some() && *a != b);
                differs.then_some(false)
            }
        }
    }

    fn octets(self) -> Option<[Option<u8>; 4]> {
        match self {
            Self::Ip(IpAddr::V4(ip)) => Some(ip.octets().map(Some)),
            Self::Masked(octets) => Some(octets),
            _ => None,
        }
    }

    /// The lowest and the highest address that this could be.
    fn bounds(self) -> Option<(IpAddr, IpAddr)> {
        match self {
            Self::Ip(ip) => Some((ip, ip)),
            Self::Masked(octets) => {
                let filled = |with| Ipv4Addr::from(octets.map(|o| o.unwrap_or(with))).into();
                Some((filled(0), filled(255)))
            }
            Self::Hidden => None,
        }
    }
}

fn is_mask(byte: u8) -> bool {
    matches!(byte, b'x' | b'X' | b'y' | b'Y' | b'z' | b'Z' | b'*' | b'#' | b'?')
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self::Ip(ip)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ip(ip) => ip.fmt(f),
            Self::Masked(octets) => {
                let parts = octets.map(|o| o.map_or("x".to_owned(), |o| o.to_string()));
                f.write_str(&parts.join("."))
            }
            Self::Hidden => f.write_str(HIDDEN),
        }
    }
}

/// An address with a prefix length. Host bits are kept, as in `10.0.0.5/24`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cidr {
    pub address: Address,
    pub prefix: u8,
}

impl Cidr {
    /// A bare address is a range of one.
    pub fn parse(text: &str) -> Option<Self> {
        let Some((address, prefix)) = text.split_once('/') else {
            return Address::parse(text).map(Self::host);
        };
        let cidr = Self { address: Address::parse(address)?, prefix: prefix.parse().ok()? };
        let widest = if cidr.address.octets().is_some() { 32 } else { 128 };
        (cidr.prefix <= widest).then_some(cidr)
    }

    /// The ranges in a list such as `10.244.0.0/16,fd00::/56`.
    pub fn parse_list(text: &str) -> Vec<Self> {
        text.split([',', ' ']).filter_map(Self::parse).collect()
    }

    pub fn host(address: Address) -> Self {
        let is_v6 = address.ip().is_some_and(|ip| ip.is_ipv6());
        Self { address, prefix: if is_v6 { 128 } else { 32 } }
    }

    /// The network without host bits, unless a masked octet lies inside the prefix.
    pub fn net(self) -> Option<IpNet> {
        let (low, high) = self.address.bounds()?;
        let net = IpNet::new(low, self.prefix).ok()?.trunc();
        net.contains(&high).then_some(net)
    }

    pub fn contains(self, address: Address) -> Option<bool> {
        let net = self.net()?;
        let (low, high) = address.bounds()?;
        if net.contains(&low) && net.contains(&high) {
            return Some(true);
        }
        (high < net.network() || low > net.broadcast()).then_some(false)
    }

    pub fn contains_cidr(self, other: Self) -> Option<bool> {
        Some(self.net()?.contains(&other.net()?))
    }

    pub fn overlaps(self, other: Self) -> Option<bool> {
        Some(self.contains_cidr(other)? || other.contains_cidr(self)?)
    }
}

impl From<IpNet> for Cidr {
    fn from(net: IpNet) -> Self {
        Self { address: net.addr().into(), prefix: net.prefix_len() }
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        Address::parse(text).unwrap()
    }

    fn cidr(text: &str) -> Cidr {
        Cidr::parse(text).unwrap()
    }

    #[test]
    fn a_masked_address_differs_only_where_its_known_octets_do() {
        assert_eq!(address("10.9.x.x").equals(address("172.16.0.1")), Some(false));
        assert_eq!(address("10.9.x.x").equals(address("10.9.0.1")), None);
        assert_eq!(address("10.9.x.x").equals(address("10.9.x.x")), None);
        assert_eq!(address("10.9.x.x").equals(address("fd00::1")), Some(false));
    }

    #[test]
    fn hidden_addresses_are_neither_equal_nor_unequal() {
        assert_eq!(address(HIDDEN).equals(address(HIDDEN)), None);
        assert_eq!(address("X.X.X.X"), Address::Hidden);
        assert_eq!(cidr("10.0.0.0/8").contains(Address::Hidden), None);
    }

    #[test]
    fn containment_is_decided_where_the_mask_allows() {
        assert_eq!(cidr("10.0.0.0/8").contains(address("10.9.x.x")), Some(true));
        assert_eq!(cidr("10.9.3.0/24").contains(address("10.9.x.x")), None);
        assert_eq!(cidr("10.8.0.0/16").contains(address("10.9.x.x")), Some(false));
        assert_eq!(cidr("10.8.0.0/16").contains(address("fd00::1")), Some(false));
        assert_eq!(cidr("10.8.0.0/16").overlaps(cidr("10.8.4.7/24")), Some(true));
    }

    #[test]
    fn ports_are_split_from_both_families() {
        assert_eq!(Address::parse_with_port("[fd00::1]:53"), Some((address("fd00::1"), Some(53))));
        assert_eq!(Address::parse_with_port("fd00::1:53"), Some((address("fd00::1:53"), None)));
        assert_eq!(Address::parse_with_port("1.2.3.4:53"), Some((address("1.2.3.4"), Some(53))));
    }

    #[test]
    fn other_text_is_no_address() {
        for text in ["", "1.2.3", "1.2.3.400", "v1.2.3.4", "a.b.c.d", "1.2.3.x.5"] {
            assert_eq!(Address::parse(text), None, "{text}");
        }
        assert_eq!(Cidr::parse("10.0.0.0/33"), None);
    }
}
