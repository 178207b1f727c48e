//! Finding the narrowest of many ranges that holds an address.

use std::collections::BTreeSet;
use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;

use crate::facts::Cidr;

pub struct Subnets<T> {
    by_net: HashMap<IpNet, T>,
    prefixes: BTreeSet<u8>,
}

impl<T> Subnets<T> {
    pub fn holding(&self, ip: IpAddr) -> Option<(IpNet, &T)> {
        self.prefixes.iter().rev().find_map(|prefix| {
            let net = IpNet::new(ip, *prefix).ok()?.trunc();
            Some((net, self.by_net.get(&net)?))
        })
    }
}

/// Of equal ranges the first is kept.
impl<T> FromIterator<(Cidr, T)> for Subnets<T> {
    fn from_iter<I: IntoIterator<Item = (Cidr, T)>>(ranges: I) -> Self {
        let mut subnets = Self { by_net: HashMap::default(), prefixes: BTreeSet::new() };
        for (net, value) in
            ranges.into_iter().filter_map(|(cidr, value)| Some((cidr.net()?, value)))
        {
            subnets.prefixes.insert(net.prefix_len());
            subnets.by_net.entry(net).or_insert(value);
        }
        subnets
    }
}
