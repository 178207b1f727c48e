//! In IPVS mode every node holds the address of every Service. A fact for each would take gigabytes
//! in a large cluster, so most go into one list that the nodes share.

use std::net::IpAddr;

use crate::facts::kinds::network::{SERVICE_DEVICE, ServiceAddresses};
use crate::facts::ruleset::Pool;
use crate::facts::{Cidr, Opaque};
use crate::parse::{Line, Sink};

const MOST_IN_FULL: usize = 256;

static LISTS: Pool<Vec<IpAddr>> = Pool::new();

#[derive(Default)]
pub struct Overflow<'a> {
    in_full: usize,
    first_line: Option<Line<'a>>,
    addresses: Vec<IpAddr>,
}

impl<'a> Overflow<'a> {
    /// Says whether it took the address, which then needs no fact.
    pub fn takes(&mut self, line: Line<'a>, device: &str, address: Cidr) -> bool {
        let single = address.net().filter(|net| net.prefix_len() == net.max_prefix_len());
        let Some(net) = single.filter(|_| device == SERVICE_DEVICE) else { return false };
        if self.in_full < MOST_IN_FULL {
            self.in_full += 1;
            return false;
        }
        self.first_line.get_or_insert(line);
        self.addresses.push(net.addr());
        true
    }

    pub fn finish(mut self, sink: &mut Sink) {
        let Some(line) = self.first_line else { return };
        self.addresses.sort_unstable();
        let further = self.addresses.len() as u64;
        sink.add(
            line,
            ServiceAddresses { further, addresses: Opaque(LISTS.intern(self.addresses)) },
        );
    }
}
