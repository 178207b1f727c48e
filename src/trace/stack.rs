//! A host's IP stack: sending, receiving, forwarding and bridging.

use std::net::IpAddr;

use super::hooks::stages;
use super::journey::{Arrival, Journey, Step};
use super::matching::Place;
use super::outcome::{Ending, Obstacle, Verdict};
use super::packet::{EPHEMERAL, Packet};
use super::routing::{Answer, Lookup, NextHop};
use crate::facts::Span;
use crate::facts::ruleset::Hook;

/// Where a route sends a packet.
#[derive(Clone, Copy)]
pub enum Way<'a> {
    /// To the host itself, which would answer from this address.
    Local(IpAddr, &'a Span),
    Out(NextHop<'a>),
}

impl<'a> Way<'a> {
    pub fn place(self, hook: Hook, in_device: &'a str, to: IpAddr) -> Place<'a> {
        let (out_device, next_hop) = match self {
            Self::Local(..) => ("lo", to),
            Self::Out(hop) => (hop.device, hop.via.unwrap_or(to)),
        };
        Place { hook, in_device, out_device, next_hop: Some(next_hop), bridged: false }
    }
}

pub fn lookup_for<'l>(packet: &Packet, in_device: &'l str) -> Lookup<'l> {
    Lookup {
        to: packet.destination(),
        from: Some(packet.source()),
        mark: packet.mark,
        in_device,
        protocol: Some(packet.tuple.protocol),
        port: Some(packet.tuple.destination.port).filter(|port| *port != EPHEMERAL),
    }
}

impl<'a> Journey<'a, '_> {
    pub fn pick_source(
        &mut self,
        to: IpAddr,
        protocol: u8,
        port: u16,
        mark: u32,
    ) -> Step<'a, IpAddr> {
        let lookup = Lookup { protocol: Some(protocol), port: Some(port), mark, ..Lookup::to(to) };
        let source = match self.way(&lookup)?.0 {
            Way::Local(source, _) => Some(source),
            Way::Out(hop) => hop.route.source.and_then(|own| own.ip()).or_else(|| {
                self.host().source_for(hop.device, hop.via.filter(IpAddr::is_ipv4).unwrap_or(to))
            }),
        };
        source.ok_or_else(|| {
            self.unknown(format!("no address is known from which to reach {to}"), [])
        })
    }

    /// The route for a lookup, and the policy rule that led to it.
    fn way(&mut self, lookup: &Lookup) -> Step<'a, (Way<'a>, Option<&'a Span>)> {
        self.note_uncollected_routes(lookup.to);
        let routed = self.host().route(lookup);
        let no_route = |journey: &mut Self, detail, span: Option<&Span>| {
            journey.hop("no-route", detail, span.into_iter().chain(routed.rule));
            Self::ending(Verdict::NoRoute, Obstacle::NoRoute, "")
        };
        let way = match routed.answer {
            Answer::Local(source, span) => Way::Local(source, span),
            Answer::Via(hops) => {
                let doubt = self.doubt("a multipath route picks its next hop by a hash".to_owned());
                Way::Out(hops[self.choices.choose(hops.len(), Some(doubt))])
            }
            Answer::Refused(kind, span) => {
                return Err(no_route(
                    self,
                    format!("the route to {} is of type {kind}", lookup.to),
                    Some(span),
                ));
            }
            Answer::Nothing => {
                let table = self.host().routes.get("main").and_then(|routes| routes.first());
                let start = table.map(|(_, (_, fact))| &fact.span);
                return Err(no_route(
                    self,
                    format!("no route in this table leads to {}", lookup.to),
                    start,
                ));
            }
            Answer::Unknown(reason, span) => return Err(self.unknown(reason, span)),
        };
        Ok((way, routed.rule))
    }

    pub fn route(&mut self, packet: &Packet, in_device: &str) -> Step<'a, Way<'a>> {
        let (way, rule) = self.way(&lookup_for(packet, in_device))?;
        let to = packet.destination();
        match way {
            Way::Local(..) if in_device != "lo" => {}
            Way::Local(_, span) => self.hop("route", format!("{to} is the node's own"), [span]),
            Way::Out(hop) => {
                let via = hop.via.map(|via| format!(" via {via}")).unwrap_or_default();
                let detail = format!("{to} is routed{via} on {}", hop.device);
                self.hop("route", detail, [hop.span].into_iter().chain(rule));
            }
        }
        Ok(way)
    }

    fn note_uncollected_routes(&mut self, to: IpAddr) {
        let host = self.host();
        let same_family = |net: &ipnet::IpNet| net.addr().is_ipv6() == to.is_ipv6();
        let has_family = to.is_ipv4()
            || host.lists_table("all")
            || host.all_routes().any(|(net, _)| same_family(&net));
        if !host.lists_table("main") || host.has_masked_routes || !has_family {
            self.gap("the routing table was not collected in full".to_owned(), true);
        }
        if host.rules_for(to).next().is_none() {
            let is_extra = |table: &str| !matches!(table, "main" | "local");
            let mut extra = host
                .routes
                .iter()
                .filter(|(table, _)| is_extra(table))
                .flat_map(|(_, routes)| routes);
            if extra.any(|(net, _)| same_family(net)) || !host.lists_table("all") {
                self.gap("the routing policy rules were not collected".to_owned(), true);
            } else {
                self.assume(format!(
                    "{} has the default policy rules, since it has no other tables",
                    host.label()
                ));
            }
        }
    }

    /// Sends one of the host's own packets.
    pub fn send(&mut self, mut packet: Packet) -> Step<'a, Arrival<'a>> {
        let mut way = self.route(&packet, "lo")?;
        // The chains go on seeing the first route's device, even after the packet is routed again.
        let place = way.place(Hook::Output, "", packet.destination());
        self.note_uncollected_tables(Hook::Output, &packet);
        for stage in stages(self.host(), &place, &packet) {
            let before = packet;
            self.stage(&stage, place, &mut packet)?;
            if stage.reroutes(&before, &packet) {
                way = self.route(&packet, "lo")?;
            }
            if matches!(stage, super::hooks::Stage::Translate(_)) && self.balance(&mut packet)? {
                return self.send(packet);
            }
        }
        let hop = match way {
            Way::Out(hop) => hop,
            Way::Local(_, span) => {
                self.hook(way.place(Hook::Postrouting, "", packet.destination()), &mut packet)?;
                self.hook(Place::arriving(Hook::Prerouting, "lo"), &mut packet)?;
                return self.take_in("lo", packet, span);
            }
        };
        if packet.source().is_loopback() && !self.host().has_flag(hop.device, "route_localnet") {
            let detail =
                format!("a packet from {} may not leave by {}", packet.source(), hop.device);
            return Err(self.dropped(Obstacle::Martian, hop.device, detail, [hop.span]));
        }
        self.leave(way.place(Hook::Postrouting, "", packet.destination()), hop, packet)
    }

    fn leave(
        &mut self,
        place: Place<'a>,
        hop: NextHop<'a>,
        mut packet: Packet,
    ) -> Step<'a, Arrival<'a>> {
        self.hook(place, &mut packet)?;
        self.hook(Place { hook: Hook::Egress, ..place }, &mut packet)?;
        self.transmit(hop, packet)
    }

    pub fn send_from_pod(&mut self, device: &'a str, packet: Packet) -> Step<'a, Arrival<'a>> {
        self.note_pod(device)?;
        let host = self.host();
        let link = host.links.get(device).map(|(_, fact)| &fact.span);
        self.hop(
            "send",
            format!(
                "the pod at {} sends to {} through {device}",
                packet.source(),
                packet.tuple.destination
            ),
            link,
        );
        let to = packet.destination();
        if to == packet.source() || to.is_loopback() {
            return Ok(Arrival { host: self.at, pod_device: Some(device), packet });
        }
        let is_on_link =
            host.addresses_on(device).any(|own| own.net.contains(&to)) && host.own(to).is_none();
        if is_on_link && host.is_bridge(device) {
            return self.bridge(device, packet);
        }
        self.receive(device, packet)
    }

    /// Whether bridged packets meet the IP firewall.
    fn filters_bridges(&mut self, packet: &Packet) -> (bool, Option<&'a Span>) {
        let name = format!(
            "net.bridge.bridge-nf-call-ip{}tables",
            if packet.tuple.is_v6() { "6" } else { "" }
        );
        match self.host().sysctl(&name) {
            Some((on, span)) => (on != 0, Some(span)),
            None => {
                let doubt = self.doubt(format!("{name} was not collected"));
                (self.choices.choose(2, Some(doubt)) == 0, None)
            }
        }
    }

    /// From one pod to another on the same bridge.
    fn bridge(&mut self, device: &'a str, mut packet: Packet) -> Step<'a, Arrival<'a>> {
        let (filtered, setting) = self.filters_bridges(&packet);
        let how = if filtered {
            "through the firewall"
        } else {
            "past the firewall and its translations"
        };
        self.hop("bridge", format!("{device} bridges it, {how}"), setting);
        if filtered {
            let to = packet.destination();
            self.hook(Place::arriving(Hook::Prerouting, device), &mut packet)?;
            if packet.destination() != to {
                return self.route_arrived(device, packet);
            }
            for hook in [Hook::Forward, Hook::Postrouting] {
                let place = Place {
                    hook,
                    in_device: device,
                    out_device: device,
                    next_hop: Some(to),
                    bridged: true,
                };
                self.hook(place, &mut packet)?;
            }
        }
        self.hand_to_pod(device, packet, None)
    }

    pub fn receive(&mut self, device: &'a str, mut packet: Packet) -> Step<'a, Arrival<'a>> {
        self.check_link(device, None, &packet)?;
        self.hook(Place::arriving(Hook::Ingress, device), &mut packet)?;
        self.hook(Place::arriving(Hook::Prerouting, device), &mut packet)?;
        self.route_arrived(device, packet)
    }

    fn route_arrived(&mut self, device: &'a str, mut packet: Packet) -> Step<'a, Arrival<'a>> {
        if packet.destination().is_loopback() && !self.host().has_flag(device, "route_localnet") {
            let detail =
                format!("a packet for {} may not arrive on {device}", packet.destination());
            let evidence = self.hops.last().map(|hop| hop.evidence.clone()).unwrap_or_default();
            return Err(self.dropped(Obstacle::Martian, device, detail, &evidence));
        }
        let answer = self.host().route(&lookup_for(&packet, device)).answer;
        let turns_back = self.host().is_bridge(device)
            && matches!(&answer, Answer::Via(hops) if hops.iter().all(|hop| hop.device == device));
        let bridged = turns_back && self.filters_bridges(&packet).0;
        // IPv6 checks the setting only when it forwards, which a packet that is bridged back skips.
        let is_exempt = bridged && packet.tuple.is_v6();
        if !is_exempt && !matches!(answer, Answer::Local(..)) {
            self.check_forwarding(device, &packet)?;
        }
        let way = self.route(&packet, device)?;
        let hop = match way {
            Way::Local(_, span) => {
                self.check_source(device, "lo", &packet)?;
                return self.take_in(device, packet, span);
            }
            Way::Out(hop) => hop,
        };
        self.check_source(device, hop.device, &packet)?;
        self.check_link(hop.device, Some(hop), &packet)?;
        let place = Place { bridged, ..way.place(Hook::Forward, device, packet.destination()) };
        self.hook(place, &mut packet)?;
        self.leave(Place { hook: Hook::Postrouting, ..place }, hop, packet)
    }

    fn take_in(
        &mut self,
        device: &'a str,
        mut packet: Packet,
        route: &'a Span,
    ) -> Step<'a, Arrival<'a>> {
        let place = Place::arriving(Hook::Input, device);
        self.note_uncollected_tables(Hook::Input, &packet);
        for stage in stages(self.host(), &place, &packet) {
            if matches!(stage, super::hooks::Stage::Translate(_)) && self.balance(&mut packet)? {
                return self.send(packet);
            }
            self.stage(&stage, place, &mut packet)?;
        }
        self.remember(&packet);
        self.hop(
            "deliver",
            format!("it arrives at {} on {device}", packet.tuple.destination),
            [route],
        );
        Ok(Arrival { host: self.at, pod_device: None, packet })
    }

    fn check_forwarding(&mut self, device: &'a str, packet: &Packet) -> Step<'a, ()> {
        let host = self.host();
        let (name, setting) = match packet.tuple.is_v6() {
            true => ("net.ipv6.conf.all.forwarding", None),
            false => ("net.ipv4.ip_forward", host.device_sysctl(device, "forwarding")),
        };
        let for_all = || host.device_sysctl("all", "forwarding").filter(|_| !packet.tuple.is_v6());
        let global = host.sysctl(name).or_else(for_all);
        match setting.or(global) {
            Some((0, own)) => {
                let span = global.filter(|(on, _)| *on == 0).map_or(own, |(_, span)| span);
                let detail = format!("forwarding is off for packets that arrive on {device}");
                return Err(self.dropped(Obstacle::ForwardingOff, device, detail, [span]));
            }
            Some(_) => {}
            None => self.gap(format!("{name} was not collected"), false),
        }
        Ok(())
    }

    /// The kernel's check of an IPv4 packet's source.
    fn check_source(&mut self, device: &'a str, out_device: &str, packet: &Packet) -> Step<'a, ()> {
        let (host, source) = (self.host(), packet.source());
        if source.is_ipv6() {
            return Ok(());
        }
        if let Some(own) = host.own(source).filter(|_| !host.has_flag(device, "accept_local")) {
            let detail =
                format!("it arrives on {device} from {source}, which is the node's own address");
            return Err(self.dropped(Obstacle::Martian, device, detail, [own.span]));
        }
        let mark = if host.has_flag(device, "src_valid_mark") { packet.mark } else { 0 };
        let lookup = Lookup {
            from: Some(packet.destination()),
            mark,
            in_device: out_device,
            protocol: Some(packet.tuple.protocol),
            ..Lookup::to(source)
        };
        let (way_back, fits) = match host.route(&lookup).answer {
            Answer::Via(hops) => (Some(hops[0]), hops.iter().any(|hop| hop.device == device)),
            Answer::Local(..) => (None, true),
            Answer::Unknown(reason, _) => {
                self.gap(reason, false);
                return Ok(());
            }
            _ => (None, false),
        };
        if fits {
            return Ok(());
        }
        let own = host.device_sysctl(device, "rp_filter").or_else(|| {
            self.assume(format!("{device} on {} has the default rp_filter", host.label()));
            host.device_sysctl("default", "rp_filter")
        });
        let Some((mode, setting)) = own
            .into_iter()
            .chain(host.device_sysctl("all", "rp_filter"))
            .max_by_key(|(mode, _)| *mode)
        else {
            return Ok(());
        };
        // On a device without an address, loose filtering is as hard as strict.
        let has_address = host.addresses_on(device).any(|own| own.net.addr().is_ipv4());
        if mode == 0 || (mode != 1 && way_back.is_some() && has_address) {
            return Ok(());
        }
        Err(self.filtered_by_reverse_path(device, source, way_back, setting))
    }

    fn filtered_by_reverse_path(
        &mut self,
        device: &'a str,
        source: IpAddr,
        way_back: Option<NextHop>,
        setting: &Span,
    ) -> Ending<'a> {
        let back = way_back.map_or("no route leads back".to_owned(), |hop| {
            format!("the route back is on {}", hop.device)
        });
        let detail =
            format!("rp_filter drops it: it arrives from {source} on {device}, and {back}");
        self.dropped(
            Obstacle::ReversePath,
            device,
            detail,
            [setting].into_iter().chain(way_back.map(|hop| hop.span)),
        )
    }
}
