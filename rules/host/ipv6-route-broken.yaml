format: 1
signals:
  - id: net.ipv6_unreachable
    patterns:
      - 'Cannot initiate the connection to \S+ \((?<target>[23][0-9a-f]{3}:[0-9a-f:]+)\)\. - connect \(101'
      - '(?:connect ENETUNREACH|Immediate connect fail for) (?<target>[23][0-9a-f]{3}:[0-9a-f:]+[0-9a-f])'
    source: [binary apt 2.6.1]
    unchecked: true
  - id: host.ra_setting_shown
    patterns: ['^net\.ipv6\.conf\.\S+\.(?<name>accept_ra|forwarding) = 1$']
    source: [binary sysctl 4.0.2]
views:
  - id: net.dial_no_route.to_global_ipv6
    about: There is no route to a public IPv6 address.
    fact: net.dial_no_route
    where: it.reason == 'network is unreachable' && cidr('2000::/3').containsIP(it.target)
rules:
  - id: host.ipv6-route-broken
    kind: cause
    title: Names resolve to IPv6 addresses that the node has no route to
    about: >-
      A client that gets only an AAAA answer, or prefers it, fails at once where there is no IPv6 default route.
      A node loses a route that it learnt from its router when forwarding is turned on, unless accept_ra is 2.
      If IPv4 addresses fail too, the node has no way out at all.
    frequency: rare
    explains_on_node: [image.registry-unreachable]
    proofs:
      - confidence: likely
        match:
          dial: {fact: net.dial_no_route.to_global_ipv6, where: "dial.port in [80, 443]"}
        optional:
          stuck: {fact: k8s.pod.unsteady, where: stuck.name == dial.pod}
        where: dial.pasted || has(stuck.name)
        unless_seen:
          four: {fact: failure, join: {node: dial.node}, where: "four.ip.family() == 4 && !four.ip.isPrivate() && !four.ip.isLoopback() && four.message.matches('unreachable|no route|timeout|timed out')"}
        summary: A client on {dial.node ?? the node} dials {dial.target}, and has no IPv6 route there.
      - confidence: possible
        match:
          dial: {fact: net.dial_no_route.to_global_ipv6, where: dial.pasted}
        summary: A client has no IPv6 route to {dial.target}.
      - confidence: possible
        weight: 6
        match:
          tried: {fact: net.ipv6_unreachable, where: tried.pasted}
        summary: A client has no IPv6 route to {tried.target}.
      - confidence: likely
        match:
          dial: {fact: net.dial_no_route.to_global_ipv6, where: dial.pasted}
          router: &router {fact: host.ra_setting_shown, where: router.pasted && router.name == 'forwarding'}
          learns: &learns {fact: host.ra_setting_shown, join: {node: router.node}, where: learns.name == 'accept_ra'}
        summary: There is no route to {dial.target}, and with forwarding on and accept_ra at 1 the node learns none.
      - confidence: possible
        match:
          router: *router
          learns: *learns
          report: paste.report
        unless_seen:
          route: {fact: host.route, where: "route.destination == '::/0'"}
          whole: {fact: host.sysctl, where: "whole.name.startsWith('net.ipv4')"}
        summary: With forwarding on and accept_ra at 1, the node learns no IPv6 route from its router.
    next:
      - {command: ip -6 route show default; ip route show default; getent ahosts <name>, node: node, why: Each family that the name resolves to needs a default route.}
    fix:
      - If the site has IPv6, set `accept_ra` to 2 on the uplink, or give it a static default route.
      - Otherwise see that the resolver returns the name's A record, and that IPv4 reaches it.
    links: ['https://docs.kernel.org/networking/ip-sysctl.html']
