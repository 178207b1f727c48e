format: 1
facts:
  - id: conntrack.unanswered_udp
    about: A UDP flow that has had no reply, from `conntrack -L`.
    from:
      command: conntrack -L ...
      rows: '^udp\s+17 \d+ src=\S+ dst=(?<service>\S+) sport=\d+ dport=(?<port>\d+) .*\[UNREPLIED\] src=(?<backend>\S+) '
      pasted: {opens: '^udp\s+17 \d+ src=', continues: '^(udp|tcp)\s+\d+ '}
    fields: {service: address, backend: address, port: int}
    key: [service, backend]
    lists: false
    samples:
      - command: conntrack -L -p udp
        text: 'udp      17 29 src=10.244.2.7 dst=10.96.0.10 sport=41000 dport=53 [UNREPLIED] src=10.244.1.3 dst=10.244.2.7 sport=53 dport=41000 mark=0 use=1'
        facts: [{service: 10.96.0.10, backend: 10.244.1.3}]
rules:
  - id: kube-proxy.stale-udp-conntrack
    kind: cause
    title: UDP flows stay pinned to a backend that is gone
    about: >-
      The kernel picks a backend once for each flow, and a client that keeps sending from one port keeps
      that entry alive. If kube-proxy does not clear it when the pod goes, that client is never answered
      again, while new source ports and TCP work. It shows after DNS pods have moved.
    frequency: rare
    explains: [dns.timeout]
    proofs:
      - confidence: likely
        match:
          flow: {fact: conntrack.unanswered_udp, where: flow.port == 53 && flow.backend != flow.service}
          service: {fact: address.role.dns_service, join: {ip: flow.service}}
          backends: {fact: k8s.endpoints, where: "backends.service.matches('^(kube-dns|coredns|dns-default|rke2-coredns)') && backends.ready.size() > 0"}
        where: "!(flow.backend in backends.ready)"
        unless_seen:
          alive: {fact: k8s.pod.dns_ready, where: alive.ip == flow.backend}
        risk_without_harm: true
        summary: "{flow.node ?? A node} still sends queries for {flow.service} to {flow.backend}, and the Service's backends are {backends.ready}."
      - confidence: possible
        match:
          flow: {fact: conntrack.unanswered_udp, where: flow.pasted && flow.backend != flow.service}
        unless_seen:
          alive: {fact: k8s.pod, where: alive.ip == flow.backend}
          listed: {fact: k8s.endpoints, where: flow.backend in listed.ready}
        summary: Packets for {flow.service} are sent to {flow.backend}, which does not answer.
      - confidence: likely
        match:
          flow: &pinned {fact: conntrack.unanswered_udp, where: flow.pasted && flow.backend != flow.service}
          backends: {fact: k8s.endpoints, where: "backends.ready.size() > 0 && !backends.text.contains(' more...') && flow.port in backends.ports"}
        unless_seen: &alive
          alive: {fact: k8s.pod, where: alive.ip == flow.backend && alive.ready}
          listed: {fact: k8s.endpoints, where: flow.backend in listed.ready}
        summary: Packets for {flow.service} are still sent to {flow.backend}, and the backends of {backends.service} are {backends.ready}.
      - confidence: likely
        match:
          flow: *pinned
          dns: {fact: k8s.pod.dns_ready, where: has(dns.ip)}
        where: flow.port == 53
        unless_seen: *alive
        summary: Queries for {flow.service} are still sent to {flow.backend}, which none of the DNS pods that are shown has.
    clues:
      - weight: -3
        match:
          other: symptom
        summary: No such entry is seen.
    next:
      - {command: conntrack -L -p udp --dport 53, node: node, why: The second `src` of each entry must be a DNS pod that exists.}
    fix:
      - Restart the client, so that it takes a new port, and upgrade kube-proxy to its latest patch release.
      - do: Or run `conntrack -D -p udp --reply-src {flow.backend}` on {node ?? the node}.
        loses: the tracked UDP flows to that address
    links: ['https://kubernetes.io/docs/reference/networking/virtual-ips/']
