format: 1
signals:
  - id: cilium.vlan_drop
    patterns: ['VLAN traffic disallowed by VLAN filter', 'drop_reason_desc"?: ?"?VLAN_FILTERED']
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/monitor/api/drop.go', 'cilium/cilium-cli vendor/github.com/cilium/cilium/api/v1/flow/flow.proto']
rules:
  - id: cilium.vlan-filtered
    kind: cause
    title: Cilium drops tagged frames on a device that it is attached to
    about: >-
      Cilium's program on a device drops frames of every VLAN whose interface it does not manage too. Virtual
      machines and secondary networks on that VLAN lose their traffic, while pods are well. On a trunk port, drops of
      VLANs that the node does not use are harmless.
    frequency: rare
    uses: [cilium]
    explains: [network.connection-timeout, network.node-unreachable]
    proofs:
      - confidence: likely
        match:
          drop: {fact: cilium.vlan_drop, where: "drop.pasted && drop.text.matches('drop \\\\(|DROPPED|VLAN_FILTERED')"}
        summary: Cilium on {drop.node ?? a node} drops frames for their VLAN tag.
      - confidence: possible
        weight: 8
        match:
          drop: {fact: cilium.vlan_drop, where: "drop.pasted && !drop.text.matches(r' 0(\\.0+)?$')"}
          report: paste.report
        summary: Cilium on {drop.node ?? a node} has dropped frames for their VLAN tag.
    clues:
      - match: {drop: cilium.vlan_drop}
        summary: Cilium on {drop.node ?? a node} has dropped frames for their VLAN tag.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: ip -d link show type vlan, node: node, why: It shows the tags and their parent devices.}
    fix:
      - List the VLAN ids in the Helm value `bpf.vlanBypass`, and restart the agents.
    links: ['https://docs.cilium.io/en/stable/configuration/vlan-802.1q/']
