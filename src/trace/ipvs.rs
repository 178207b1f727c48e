//! IPVS, which kube-proxy may use in place of DNAT rules.

use std::net::SocketAddr;

use arcstr::ArcStr;

use super::journey::{Journey, Step};
use super::outcome::{Obstacle, Verdict};
use super::packet::{End, Packet, Tracking};
use crate::facts::kinds::firewall::IpvsTable;
use crate::facts::kinds::network::SERVICE_DEVICE;
use crate::facts::ruleset::Side;
use crate::facts::{Kind, Span};

const NODE_PORTS: std::ops::RangeInclusive<u16> = 30000..=32767;

impl<'a> Journey<'a, '_> {
    /// Gives a packet for a virtual server its backend, and says whether it did. The packet then
    /// passes the output hook as if the host had sent it.
    pub fn balance(&mut self, packet: &mut Packet) -> Step<'a, bool> {
        let (host, tuple) = (self.host(), packet.tuple);
        if packet.balanced
            || !tuple.has_ports()
            || !matches!(packet.tracking, Tracking::Original(_))
        {
            return Ok(false);
        }
        let wanted = SocketAddr::new(tuple.destination.address, tuple.destination.port);
        let found = host.ipvs.and_then(|(table, fact)| {
            let is_wanted =
                |(_, server): &&(u32, std::sync::Arc<crate::facts::ruleset::VirtualServer>)| {
                    server.address == wanted && server.protocol == tuple.protocol
                };
            table.servers.0.iter().find(is_wanted).map(|(line, server)| (*line, server, fact))
        });
        let Some((line, server, fact)) = found else {
            if host.links.contains_key(SERVICE_DEVICE)
                && !host.lists(IpvsTable::SCHEMA.name, None)
                && let Some(own) = host.own(wanted.ip())
                && (own.device == SERVICE_DEVICE || NODE_PORTS.contains(&wanted.port()))
            {
                return Err(self.unknown(
                    "the IPVS table was not collected; `ipvsadm -Ln` shows it".to_owned(),
                    [own.span],
                ));
            }
            return Ok(false);
        };
        let span = |line, text: &ArcStr| Span {
            path: fact.span.path.clone(),
            line,
            text: text.clone(),
            around: None,
        };
        let Some(backend) = server.backends.get(self.choices.choose(server.backends.len(), None))
        else {
            self.hop(
                "reject",
                format!("IPVS has no backend for {wanted}"),
                [&span(line, &server.text)],
            );
            return Err(Self::ending(Verdict::Rejected, Obstacle::NoBackend, ""));
        };
        let evidence = [span(line + backend.offset, &backend.text), span(line, &server.text)];
        if !backend.masquerades {
            return Err(self.unknown(
                "of IPVS's forwarding methods, only masquerading is modelled".to_owned(),
                &evidence,
            ));
        }
        self.hop(
            "balance",
            format!("IPVS translates the destination {wanted} to {}", backend.address),
            &evidence,
        );
        packet.translate(
            Side::Destination,
            End { address: backend.address.ip(), port: backend.address.port() },
        );
        packet.balanced = true;
        self.note_backend(packet);
        Ok(true)
    }
}
