format: 1
signals:
  - id: cilium.table_drop
    patterns:
      - '(?<reason>CT: Map insertion failed|No mapping for NAT masquerade)(?:\) | DROPPED|"?,? [^0]*[1-9]|"[^ ]* [1-9])'
      - 'drop_reason_desc"?: ?"?(?<reason>CT_MAP_INSERTION_FAILED|NO_MAPPING_FOR_NAT_MASQUERADE)'
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/monitor/api/drop.go', 'cilium/cilium-cli vendor/github.com/cilium/cilium/api/v1/flow/flow.proto']
  - id: cilium.map_at_limit
    patterns: ['cilium_bpf_map_pressure\W.{0,80}?map_name="?(?:cilium_)?(?<map>(?:ct|snat|lb|policy)\w*).{0,200}? (?:1(?:\.0+)?|0\.99\d*)$']
    unchecked: true
rules:
  - id: cilium.ct-map-full
    kind: cause
    title: Cilium's own connection or NAT table is full
    about: >-
      Cilium tracks connections in BPF maps whose size follows the node's memory. When it cannot add an entry,
      or finds no free port to masquerade with, it drops new connections while open ones go on. The kernel's
      `nf_conntrack` count says nothing about these maps.
    frequency: rare
    uses: [cilium]
    explains: [service.timeout, network.connection-timeout]
    instead_of: [host.conntrack-full]
    proofs:
      - confidence: likely
        match:
          drop: {fact: cilium.table_drop, where: drop.pasted || drop.count >= 20}
        summary: 'Cilium drops packets with the reason "{drop.reason}".'
      - confidence: possible
        risk_without_harm: true
        match: {drop: cilium.table_drop}
        summary: 'Cilium has dropped packets with the reason "{drop.reason}".'
      - confidence: likely
        match:
          pressure: {fact: cilium.map_at_limit, where: "pressure.pasted && pressure.map.matches('^(ct|snat)')"}
        summary: Cilium's map {pressure.map} is full.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- cilium-dbg metrics list | grep -E "map_pressure|drop_count"', why: "In that node's agent, it shows how full the maps are."}
    fix:
      - Set `conntrack-gc-interval` lower, so that old entries go sooner, and let clients reuse their connections.
      - do: Or raise the Helm value `bpf.mapDynamicSizeRatio`, and restart the agents.
        loses: connections that are open, as the maps are made anew
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
