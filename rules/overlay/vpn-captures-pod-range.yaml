format: 1
views:
  - id: host.route.over_vpn
    about: A route over a device that is named like a VPN client's.
    fact: host.route
    where: "!has(it.pod) && it.device.matches('^(tailscale\\\\d|tun\\\\d|wg\\\\d|wt\\\\d|ppp\\\\d|cscotun|gpd\\\\d|nordlynx|CloudflareWARP|wg-mullvad|proton)')"
rules:
  - id: overlay.vpn-captures-pod-range
    kind: cause
    title: A VPN client's routes take pod or Service traffic
    about: >-
      VPN clients add routing rules that come before the main table, so a default route or an accepted subnet in their own
      table wins over the routes to pods. Tailscale also drops packets from 100.64.0.0/10 that do not come from its device. It
      begins when the VPN connects. A VPN that is meant to carry the cluster's traffic looks alike, and is well.
    frequency: rare
    explains: [network.pod-unreachable, service.timeout, service.api-unreachable, pod.probe-failing]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          lookup: &lookup {fact: host.route_lookup, where: "lookup.device.matches('^(tailscale\\\\d|tun\\\\d|wg\\\\d|wt\\\\d|ppp\\\\d|cscotun|gpd\\\\d|nordlynx|CloudflareWARP|wg-mullvad|proton)')"}
          own: &own_2 {fact: host.route, join: {node: lookup.node}, where: "own.destination.containsIP(lookup.to) && own.device.matches('^(cni0|flannel|cali|vxlan|tunl0|cilium|lxc|weave|kube-bridge)')"}
        summary: &summary_3 Packets for {lookup.to} leave by {lookup.device}, although the pod network routes {own.destination} over {own.device}.
      - confidence: likely
        match: {lookup: *lookup, own: *own_2, report: paste.report}
        where: "lookup.pasted"
        summary: *summary_3
      - confidence: likely
        risk_without_harm: true
        match:
          taken: &taken {fact: host.route.over_vpn, where: "taken.table != 'main' && taken.table != 'local'"}
          rule: &rule_2 {fact: host.policy_rule, join: {node: taken.node, table: taken.table}, where: "rule.priority < 32766 && !has(rule.to) && (!has(rule.from) || rule.from.prefixLength() == 0) && (!has(rule.fwmark) || rule.inverted)"}
          own: &own {fact: host.route, join: {node: taken.node}, where: "own.table == 'main' && taken.destination.containsCIDR(own.destination) && own.device.matches('^(cni0|flannel|cali|vxlan|tunl0|cilium|lxc|weave|kube-bridge)')"}
        unless_seen:
          earlier: &earlier {fact: host.policy_rule, join: {node: taken.node}, where: "earlier.priority < rule.priority && earlier.table == 'main' && !has(earlier.fwmark)"}
          thrown: &thrown {fact: host.route, join: {node: taken.node, table: taken.table}, where: "thrown.route_type == 'throw' && thrown.destination.containsCIDR(own.destination)"}
        summary: &summary_2 Table {taken.table} comes before the main one, and sends {own.destination} to {taken.device} in place of {own.device}.
      - confidence: likely
        match: {taken: *taken, rule: *rule_2, own: *own, report: paste.report}
        where: "taken.pasted"
        unless_seen: {earlier: *earlier, thrown: *thrown}
        summary: *summary_2
      - confidence: likely
        risk_without_harm: true
        match:
          rule: &rule {fact: firewall.rule, where: "rule.chain == 'ts-input' && rule.action == 'drop' && rule.packets > 0"}
          range: &range {fact: cluster.range, where: "range.role == 'pod' && rule.source.overlaps(range.cidr)"}
        summary: &summary Tailscale drops packets from {rule.source}, which covers the pod range {range.cidr}.
      - confidence: likely
        match: {rule: *rule, range: *range, report: paste.report}
        where: "rule.pasted"
        summary: *summary
      - confidence: likely
        match:
          lookup: {fact: host.route_lookup, where: "lookup.pasted && lookup.device.matches(r'^(tailscale\\d|tun\\d|wg\\d|ppp\\d|cscotun|gpd\\d|nordlynx|CloudflareWARP)') && lookup.text.contains(' table ')"}
          role: {fact: address.role, join: {ip: lookup.to}, where: "role.role == 'pod' || role.is_service"}
        # k3s can be told to carry its pod network over Tailscale.
        unless_seen:
          flag: {fact: host.process, where: "'vpn-auth' in flag.flags || 'vpn-auth-file' in flag.flags"}
          setting: {fact: paste.setting, where: setting.key.startsWith('vpn-auth')}
        summary: Packets for {lookup.to} leave by {lookup.device}, through the VPN's own table.
      - confidence: possible
        weight: 8
        match:
          lookup: {fact: host.route_lookup, where: "lookup.pasted && lookup.device.matches(r'^(tailscale\\d|tun\\d|wg\\d|ppp\\d|cscotun|gpd\\d|nordlynx|CloudflareWARP)')"}
          report: paste.report
        summary: Packets for {lookup.to} leave by {lookup.device}.
      - confidence: possible
        weight: 7
        match:
          taken: {fact: host.route.over_vpn, where: "taken.pasted && taken.table != 'main' && taken.table != 'local' && taken.destination.prefixLength() <= 16"}
          report: paste.report
        summary: Table {taken.table} sends {taken.destination} to {taken.device}.
    clues:
      - weight: 12
        match:
          lookup: {fact: host.route_lookup, where: "lookup.device.matches('^(tailscale\\\\d|tun\\\\d|wg\\\\d|ppp\\\\d)')"}
          role: {fact: address.role, join: {ip: lookup.to}, where: "role.role == 'pod' || role.is_service"}
        summary: Packets for {lookup.to} leave by {lookup.device}.
      - weight: 4
        match: {vpn: host.route.over_vpn}
        summary: "{vpn.destination} is routed over {vpn.device}."
    ruled_out:
      - match: {failure: symptom}
        unless_seen:
          vpn: host.route.over_vpn
          lookup: host.route_lookup
          link: {fact: host.link, where: "link.name.matches('^(tailscale|tun|wg|wt|ppp)\\\\d')"}
        summary: Nothing shows a VPN.
    next:
      - {command: ip rule; ip route show table all, node: node, why: They show which table answers first for a pod's address.}
    fix:
      - Exclude the pod and Service ranges in the VPN client, or add a rule before its own that looks them up in the main table.
    links: ['https://kubernetes.io/docs/concepts/cluster-administration/networking/#kubernetes-ip-address-ranges']
