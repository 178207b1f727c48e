//! Stand-ins for addresses that keep subnets related.
//!
//! Each bit is flipped or not by a keyed hash of the bits before it, so two addresses share as long
//! a prefix afterwards as they did before. The last byte stays, as do the bits that make an address
//! private or special, because a diagnosis often turns on them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;

/// Addresses that mean the same at every site.
const UNIVERSAL: &[&str] =
    &["0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/3", "::/96", "ff00::/8"];
/// Ranges whose addresses stay inside them.
const KEPT: &[&str] = &[
    "10.0.0.0/8",
    "100.64.0.0/10",
    "172.16.0.0/12",
    "192.168.0.0/16",
    "2000::/3",
    "fd00::/8",
    "fe80::/64",
];

pub struct Scrambler {
    key: u64,
    universal: Vec<IpNet>,
    kept: Vec<IpNet>,
}

impl Scrambler {
    pub fn new(key: u64) -> Self {
        let ranges = |texts: &[&str]| texts.iter().filter_map(|text| text.parse().ok()).collect();
        Self { key, universal: ranges(UNIVERSAL), kept: ranges(KEPT) }
    }

    pub fn hash(&self, value: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.key, value).hash(&mut hasher);
        hasher.finish()
    }

    pub fn address(&self, address: IpAddr) -> IpAddr {
        if self.universal.iter().any(|range| range.contains(&address)) {
            return address;
        }
        let (bits, width) = match address {
            IpAddr::V4(address) => (u128::from(address.to_bits()), 32),
            IpAddr::V6(address) => (address.to_bits(), 128),
        };
        // While a prefix still leads to one of the ranges, a flip could leave or enter it.
        let is_fixed = |length: u8| {
            let prefix = IpNet::new_assert(address, length);
            let mut ranges = self.universal.iter().chain(&self.kept);
            ranges.any(|range| range.prefix_len() > length && prefix.contains(range))
        };
        let first_free = (0..width).find(|length| !is_fixed(*length)).unwrap_or(width);
        let flipped = (first_free..width - 8).fold(bits, |flipped, length| {
            let before = bits >> (width - 1 - length) >> 1;
            // The first flip is certain, so that no address stands for itself.
            let flips = length == first_free || self.hash((length, before)) & 1 == 1;
            flipped ^ (u128::from(flips) << (width - 1 - length))
        });
        match address {
            IpAddr::V4(_) => Ipv4Addr::from_bits(flipped as u32).into(),
            IpAddr::V6(_) => Ipv6Addr::from_bits(flipped).into(),
        }
    }

    /// An address with a prefix length. A network's own address stays one.
    pub fn range(&self, range: IpNet) -> IpNet {
        let scrambled = IpNet::new_assert(self.address(range.addr()), range.prefix_len());
        if range == range.trunc() { scrambled.trunc() } else { scrambled }
    }

    /// Four octets, of which some may be masked, as in `10.0.x.x`.
    pub fn octets(&self, octets: [&str; 4]) -> Option<[String; 4]> {
        let is_masked = |octet: &str| !octet.bytes().all(|byte| byte.is_ascii_digit());
        let [a, b, c, d] =
            octets.map(|octet| if is_masked(octet) { Some(0) } else { octet.parse().ok() });
        let scrambled = self.address(Ipv4Addr::new(a?, b?, c?, d?).into()).to_string();
        let both = octets.iter().zip(scrambled.split('.'));
        let chosen = both.map(|(old, new)| if is_masked(old) { old } else { new }.to_owned());
        chosen.collect::<Vec<_>>().try_into().ok()
    }

    /// One that repeats a single byte is a convention, and stays.
    pub fn mac(&self, mac: &str) -> String {
        let mac = mac.to_ascii_lowercase();
        if mac.split(':').all(|byte| mac.starts_with(byte)) {
            return mac;
        }
        let [a, b, c, d, e, ..] = self.hash(&mac).to_le_bytes();
        format!("02:{a:02x}:{b:02x}:{c:02x}:{d:02x}:{e:02x}")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(6),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn shared_prefixes_and_privacy_survive(key: u64, first in prop::sample::select(vec![8u32, 10, 127, 172, 192]), rest: u32, change: u32, shift in 0..32u32) {
            let scramble = |bits| match Scrambler::new(key).address(Ipv4Addr::from_bits(bits).into()) {
                IpAddr::V4(address) => address,
                IpAddr::V6(_) => unreachable!(),
            };
            let one = first << 24 | rest >> 8;
            let other = one ^ (change >> shift);
            let shared = (scramble(one).to_bits() ^ scramble(other).to_bits()).leading_zeros();
            prop_assert_eq!(shared, (one ^ other).leading_zeros());
            prop_assert_eq!(scramble(one).is_private(), Ipv4Addr::from_bits(one).is_private());
            prop_assert_eq!(scramble(one).to_bits() == one, first == 127);
        }
    }
}
