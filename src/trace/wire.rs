//! From a device to whoever is behind it: a pod, another node, or a network that was not captured.

use std::net::IpAddr;

use super::host::Host;
use super::journey::{Arrival, Journey, Step};
use super::outcome::{Ending, Obstacle, Verdict};
use super::packet::Packet;
use super::routing::{Answer, Lookup, NextHop};
use crate::facts::Span;

/// No real path through a cluster comes near this.
const MOST_TRANSMISSIONS: usize = 24;
/// Link types that put a packet on a wire as it is.
const PLAIN_LINKS: [&str; 8] =
    ["veth", "bridge", "bond", "team", "vlan", "macvlan", "ipvlan", "ipoib"];

impl<'a> Journey<'a, '_> {
    /// Whether a device is up and takes a packet of this size. `hop` is given on the way out.
    pub fn check_link(
        &mut self,
        device: &'a str,
        hop: Option<NextHop>,
        packet: &Packet,
    ) -> Step<'a, ()> {
        let link = self.host().links.get(device).copied();
        if let Some((link, fact)) = link
            && (link.up == Some(false) || link.carrier == Some(false))
        {
            return Err(self.dropped(
                Obstacle::LinkDown,
                device,
                format!("{device} is down"),
                [&fact.span],
            ));
        }
        // A tunnel device does not hold what it receives against its own MTU.
        let Some(size) = packet.size.filter(|_| hop.is_some() || !self.host().is_tunnel(device))
        else {
            return Ok(());
        };
        let of_route = hop.and_then(|hop| Some((hop.route.mtu?, hop.span)));
        match of_route
            .or_else(|| link.and_then(|(link, fact)| Some((link.mtu?, fact.span_of("mtu")))))
        {
            Some((mtu, span)) if size > mtu => {
                let detail = format!("its {size} bytes exceed the MTU of {device}, {mtu}");
                return Err(self.dropped(Obstacle::Mtu, device, detail, [span]));
            }
            Some(_) => {}
            None => self.gap(format!("the MTU of {device} was not collected"), false),
        }
        Ok(())
    }

    pub fn transmit(&mut self, hop: NextHop<'a>, packet: Packet) -> Step<'a, Arrival<'a>> {
        let (host, device) = (self.host(), hop.device);
        self.transmissions += 1;
        if self.transmissions > MOST_TRANSMISSIONS {
            return Err(self.dropped(
                Obstacle::Loop,
                device,
                "it is routed in a circle".to_owned(),
                [hop.span],
            ));
        }
        self.check_link(device, Some(hop), &packet)?;
        if self.is_vxlan(device) {
            return self.through_vxlan(hop, packet);
        }
        match host.link_type(device) {
            Some("ipip") => self.through_ipip(hop, packet),
            None if device.starts_with("tunl") => self.through_ipip(hop, packet),
            Some("dummy") => Err(self.dropped(
                Obstacle::NoNeighbour,
                device,
                format!("{device} is a dummy device"),
                [hop.span],
            )),
            Some(other) if !PLAIN_LINKS.contains(&other) => Err(self.unknown(
                format!("{device} is a {other} device, which is not modelled"),
                [hop.span],
            )),
            _ if hop.via.is_none() && self.network.leads_to_pods(host, device) => {
                self.hand_to_pod(device, packet, Some(hop.span))
            }
            _ => self.cross_network(hop, packet),
        }
    }

    pub fn note_pod(&mut self, device: &str) -> Step<'a, ()> {
        if let Some((link, fact)) = self.host().foreign_datapath() {
            let reason = format!(
                "{} shows that eBPF or Open vSwitch moves the packets of {device}, which is not modelled",
                link.name
            );
            return Err(self.unknown(reason, [&fact.span]));
        }
        self.assume(
            "a pod has its network plugin's usual route, and no firewall of its own".to_owned(),
        );
        Ok(())
    }

    pub fn hand_to_pod(
        &mut self,
        device: &'a str,
        packet: Packet,
        route: Option<&Span>,
    ) -> Step<'a, Arrival<'a>> {
        self.note_pod(device)?;
        let (host, to) = (self.host(), packet.destination());
        self.check_resolution(device, to)?;
        if let [owner] = *self.network.owners(to) {
            let owner = self.network.hosts[owner].label();
            let detail = format!("{to} belongs to {owner}, which is not behind {device}");
            return Err(self.dropped(Obstacle::NoNeighbour, device, detail, route));
        }
        let link = host.links.get(device).map(|(_, fact)| &fact.span);
        if packet.source() == to {
            let detail = format!("the pod gets a packet from its own address, {to}");
            return Err(self.dropped(Obstacle::Martian, device, detail, route.or(link)));
        }
        let detail = format!(
            "it arrives at {}{} behind {device}",
            packet.tuple.destination,
            self.pod_name(to)
        );
        self.hop("deliver", detail, route.or(link));
        Ok(Arrival { host: self.at, pod_device: Some(device), packet })
    }

    /// ` (pod NAMESPACE/NAME)`, if the address is a known pod's.
    pub fn pod_name(&self, address: IpAddr) -> String {
        self.network.pod(address).map_or(String::new(), |(pod, fact)| {
            format!(" (pod {}/{})", fact.scope.namespace.as_deref().unwrap_or_default(), pod.name)
        })
    }

    /// Whether the kernel had given up finding a neighbour that is no captured node.
    fn check_resolution(&mut self, device: &'a str, address: IpAddr) -> Step<'a, ()> {
        match self.host().neighbours.get(&(address, device)) {
            Some((neighbour, fact)) if neighbour.state == "FAILED" => {
                let detail = format!("nobody on {device} answers for {address}");
                Err(self.dropped(Obstacle::NoNeighbour, device, detail, [&fact.span]))
            }
            _ => Ok(()),
        }
    }

    /// The one other captured host that has an address.
    pub fn other_owner(&self, address: IpAddr) -> Option<usize> {
        let mut others = self.network.owners(address).iter().filter(|owner| **owner != self.at);
        let first = *others.next()?;
        others.all(|other| *other == first).then_some(first)
    }

    fn cross_network(&mut self, hop: NextHop<'a>, packet: Packet) -> Step<'a, Arrival<'a>> {
        let to = packet.destination();
        let next = hop.via.unwrap_or(to);
        let own = self.host().source_for(hop.device, next).unwrap_or(packet.source());
        if let Some(owner) = self.other_owner(next) {
            let far = &self.network.hosts[owner];
            let on_link = |own_address: IpAddr| {
                far.addresses.iter().find(|theirs| theirs.net.contains(&own_address))
            };
            // A node answers ARP for any of its addresses, on the link where it is asked.
            let device = on_link(own).copied().or(far.own(next)).map_or("", |theirs| theirs.device);
            self.check_static_neighbour(hop.device, next, far, device)?;
            return self.cross_to(owner, device, packet);
        }
        self.check_resolution(hop.device, next)?;
        if hop.via.is_none() {
            return Err(self.left_the_capture(hop, to));
        }
        let is_default = hop.route.destination.prefix == 0;
        if let Some(owner) = self.other_owner(to) {
            let far = &self.network.hosts[owner];
            let holder = far.own(to).map_or("", |theirs| theirs.device);
            if is_default && !far.has_gateway_on(holder) {
                self.gap(format!("nothing shows that {next} has a route to {to}, whose network has no gateway"), false);
            }
            let is_wired = holder != "lo"
                && far.link_type(holder).is_none_or(|own| PLAIN_LINKS.contains(&own))
                && !self.network.leads_to_pods(far, holder);
            let device = if is_wired { Some(holder) } else { device_towards(far, own) };
            return self.cross_to(owner, device.unwrap_or(holder), packet);
        }
        let pod_host = self.network.pod_host(to).filter(|host| *host != self.at);
        match pod_host
            .and_then(|host| Some((host, device_towards(&self.network.hosts[host], own)?)))
        {
            Some((host, device)) if !is_default => self.cross_to(host, device, packet),
            Some(_) => {
                let reason = format!(
                    "only the default route leads to the pod at {to}, and nothing shows that {next} knows its range"
                );
                self.hop("unknown", reason, [hop.span]);
                Err(Self::ending(Verdict::Unknown, Obstacle::DefaultRoute, hop.device))
            }
            None => Err(self.left_the_capture(hop, to)),
        }
    }

    fn check_static_neighbour(
        &mut self,
        device: &'a str,
        next: IpAddr,
        far: &Host,
        far_device: &str,
    ) -> Step<'a, ()> {
        if let Some((neighbour, fact)) = self.host().neighbours.get(&(next, device))
            && neighbour.state == "PERMANENT"
            && let (Some(held), Some(real)) =
                (&neighbour.mac, far.link(far_device).and_then(|link| link.mac.as_ref()))
            && held != real
        {
            let detail = format!(
                "{next} is pinned to {held}, but {far_device} on {} has {real}",
                far.label()
            );
            return Err(self.dropped(Obstacle::NoNeighbour, device, detail, [&fact.span]));
        }
        Ok(())
    }

    fn cross_to(&mut self, host: usize, device: &'a str, packet: Packet) -> Step<'a, Arrival<'a>> {
        let mut ends = [self.host().label(), self.network.hosts[host].label()];
        ends.sort_unstable();
        self.assume(format!(
            "the network between {} and {} passes packets unchanged",
            ends[0], ends[1]
        ));
        self.at = host;
        self.receive(device, packet.bare())
    }

    fn left_the_capture(&mut self, hop: NextHop, to: IpAddr) -> Ending<'a> {
        let far = match (self.network.node_at(to), self.tunnel) {
            (Some(node), _) => format!("the far node, {node} at {to}, was not captured"),
            (None, Some(_)) => format!("the far node, at {to}, was not captured"),
            (None, None) => format!("whoever has {to} was not captured"),
        };
        self.unknown(format!("it leaves by {}, and {far}", hop.device), [hop.span])
    }
}

/// The device by which a host reaches an address, and so most likely hears from it.
fn device_towards<'a>(host: &Host<'a>, address: IpAddr) -> Option<&'a str> {
    match host.route(&Lookup::to(address)).answer {
        Answer::Via(hops) => Some(hops[0].device),
        _ => None,
    }
}
