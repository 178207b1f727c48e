format: 1
signals:
  - id: cilium.l2_lease_listed
    patterns: ['^(?:[a-z-]+ )?cilium-l2announce-[a-z0-9]\S* ']
    source: [cilium/cilium Documentation/network/l2-announcements.rst]
rules:
  - id: cilium.l2-policy-unmatched
    kind: cause
    title: No L2 announcement policy covers the Service or the node's interface
    about: >-
      An address from a pool is not announced by itself. A CiliumL2AnnouncementPolicy must select the Service, a node
      and an interface, and set `loadBalancerIPs`, which is off by default. Each announced Service has a Lease. With a
      Lease and a fitting interface, look at the switch or at `externalTrafficPolicy`.
    frequency: common
    uses: [cilium]
    explains: [service.address-silent]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          policy: &policy {fact: cilium.l2_policy, where: "policy.has_spec && !policy.load_balancers"}
        optional: &optional {service: k8s.service.load_balancer_with_address}
        where: "!policy.external || has(service.name)"
        unless_seen:
          other: &announcing {fact: cilium.l2_policy, where: other.load_balancers}
        summary: &summary The policy {policy.name} does not set `loadBalancerIPs`, so it announces no load balancer's address.
        nodes: []
      - confidence: likely
        match: {policy: *policy, report: paste.report}
        optional: *optional
        where: "policy.pasted && (!policy.external || has(service.name))"
        unless_seen: {other: *announcing, elsewhere: symptom.not_of_traffic, routed: cilium.bgp_session, pending: k8s.service.pending}
        summary: *summary
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          # The fixed start of a pattern must occur in any name that it matches.
          policy: {fact: cilium.l2_policy, where: "size(policy.interfaces) > 0 && policy.interfaces.all(p, p.matches('^\\\\^?[a-z0-9]+([\\\\[+$.][^|]*)?$'))"}
          seen: {fact: host.link, where: "seen.name == 'lo' && !has(seen.pod)"}
        list:
          links: {fact: host.link, value: links.name}
        where: size(links) > 1 && !policy.interfaces.exists(p, links.exists(n, n.contains(p.find('[a-z0-9]+'))))
        unless_seen:
          other: {fact: cilium.l2_policy, where: other.name != policy.name}
        summary: The policy {policy.name} announces on {policy.interfaces}, and no interface is named so.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match: {announces: config.setting.cilium_announces, service: k8s.service.load_balancer_with_address}
        absent: {policy: cilium.l2_policy}
        summary: "{service.name} has an address, and there is no policy to announce it."
        nodes: []
      - confidence: possible
        weight: 8
        risk_without_harm: true
        match:
          policy: cilium.l2_policy
          listed: {fact: k8s.object, where: "listed.name == 'cilium-operator-resource-lock'"}
        unless_seen:
          lease: &lease {fact: k8s.object, where: "lease.name.startsWith('cilium-l2announce-')"}
        summary: No Lease shows that the policy {policy.name} announces any Service.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          search: {fact: paste.command, where: "search.silent && search.filter.matches('^grep (-i )?.?(cilium-)?l2announce') && search.arguments.exists(a, a.startsWith('lease'))"}
        unless_seen:
          lease: *lease
        summary: A search for the Leases of Cilium's announcements shows none.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.l2_policy, where: "policy.pasted && size(policy.interfaces) > 0 && policy.interfaces.all(p, p.matches('^\\\\^?[a-z0-9]+([\\\\[+$.*\\\\\\\\][^|]*)?$'))"}
          report: paste.report
        optional:
          uplink: {fact: host.link, where: "!has(uplink.pod) && uplink.name.matches('^(e[nt]|bond|wl)')"}
          status: {fact: cilium.status, where: has(status.devices)}
        where: has(uplink.name) || has(status.devices)
        unless_seen:
          other: &other {fact: cilium.l2_policy, where: other.name != policy.name}
          link: {fact: host.link, where: "policy.interfaces.exists(p, link.name.contains(p.find('[a-z0-9]+')))"}
          device: {fact: cilium.status, where: "policy.interfaces.exists(p, device.devices.contains(p.find('[a-z0-9]+')))"}
          elsewhere: symptom.not_of_traffic
        summary: The policy {policy.name} announces on {policy.interfaces}, and no interface that is shown is named so.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.l2_policy, where: policy.pasted}
          service: {fact: k8s.service, where: "service.service_type == 'LoadBalancer' && !service.pending.orValue(false) && policy.service_labels.exists(k, !k.startsWith('io.kubernetes.service') && service.labels[k] != policy.service_labels[k])"}
          report: paste.report
        unless_seen:
          other: *other
          chosen: {fact: k8s.service, where: "chosen.service_type == 'LoadBalancer' && policy.service_labels.all(k, chosen.labels[k] == policy.service_labels[k])"}
        summary: "{service.name} lacks the labels that the policy {policy.name} asks for."
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.l2_policy, where: policy.pasted && size(policy.node_labels) > 0}
          shown: {fact: k8s.node, where: size(shown.labels) > 0}
        unless:
          chosen: {fact: k8s.node, where: "policy.node_labels.all(k, k in chosen.labels && chosen.labels[k] == policy.node_labels[k])"}
        unless_seen: {other: *other}
        summary: No node has the labels that the policy {policy.name} asks for.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.l2_policy, where: "policy.pasted && policy.shunned == 'node-role.kubernetes.io/control-plane'"}
          shown: {fact: k8s.node, where: shown.control_plane}
        unless:
          worker: {fact: k8s.node, where: "!worker.control_plane"}
        unless_seen: {other: *other}
        summary: The policy {policy.name} leaves out control plane nodes, and there are no others.
        nodes: []
      - confidence: likely
        match: {service: k8s.service.load_balancer_with_address, report: paste.report}
        optional:
          policy: cilium.l2_policy
          listed: {fact: k8s.object, where: "listed.pasted && listed.name == 'cilium-operator-resource-lock'"}
          search: {fact: paste.command, where: "search.prompted && search.filter.matches('^grep (-i )?.?(cilium-)?l2[a-z]*.?$') && search.arguments.exists(a, a.startsWith('lease'))"}
        where: has(listed.name) && has(policy.name) || has(search.program)
        unless_seen:
          lease: *lease
          row: cilium.l2_lease_listed
          error: {fact: failure, where: error.text.contains('l2announce')}
          kept: config.setting.cilium_keeps_proxy
          picked: paste.setting.cilium_keeps_proxy
          status: cilium.status.keeps_proxy
          elsewhere: symptom.not_of_traffic
        summary: "{service.name} has an address, and no Lease shows that a policy announces it."
        nodes: []
      - confidence: likely
        match:
          service: k8s.service.load_balancer_with_address
          asked: {fact: paste.command, where: "asked.prompted && asked.arguments.exists(a, a.matches('(?i)^(cilium)?l2announcement'))"}
        absent: {policy: cilium.l2_policy}
        unless_seen: {other: cluster.uses.metallb, routed: cilium.bgp_session}
        summary: "{service.name} has an address, and there is no policy to announce it."
        nodes: []
    clues:
      - weight: 5
        match: {announces: config.setting.cilium_announces}
        summary: Cilium is set to announce addresses on the local network.
    ruled_out:
      - match: {other: cluster.uses.metallb}
        unless_seen: {policy: cilium.l2_policy}
        summary: MetalLB announces the addresses.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get leases', why: Each announced Service has one that starts with cilium-l2announce.}
      - {command: kubectl get ciliuml2announcementpolicies -o yaml, why: Compare the selectors and interfaces with the Service and the nodes.}
    fix:
      - Give a policy `loadBalancerIPs` as true, selectors that fit the Service and some node, and `interfaces` that fit the nodes' names for them.
    links: ['https://docs.cilium.io/en/stable/network/l2-announcements/']
