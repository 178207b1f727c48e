format: 1
rules:
  - id: overlay.settings-differ-by-node
    kind: cause
    title: Nodes disagree on the tunnel's type, port or id
    about: >-
      A tunnel device keeps the settings that it was made with. After a change, nodes that were restarted and those that were
      not send packets that the others do not accept. Each group works within itself, and no filter is in the way.
    frequency: rare
    explains: [network.pod-unreachable]
    instead_of: [overlay.vxlan-port-blocked]
    proofs:
      - confidence: likely
        match:
          one: {fact: host.link, where: "one.name.matches('^(flannel(-v6)?\\\\.\\\\d+|vxlan\\\\.calico|cilium_vxlan)$') && one.up"}
          two: {fact: host.link, join: {name: one.name}, where: two.up && two.node != one.node && (two.vxlan_port != one.vxlan_port || two.vxlan_id != one.vxlan_id)}
        summary: "{one.name} has id {one.vxlan_id} and port {one.vxlan_port} on {one.node}, and id {two.vxlan_id} and port {two.vxlan_port} on {two.node}."
        nodes: [one.node, two.node]
      - confidence: likely
        risk_without_harm: true
        match:
          one: &one {fact: flannel.node, where: "one.backend == 'vxlan' || one.backend == 'wireguard'"}
          two: &two {fact: flannel.node, where: "two.backend != one.backend && two.backend != ''"}
        summary: &summary flannel uses {one.backend} on {one.name}, and {two.backend} on {two.name}.
        nodes: [one.name, two.name]
      - confidence: likely
        match: {one: *one, two: *two, report: paste.report}
        where: "one.pasted"
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: *summary
        nodes: [one.name, two.name]
      # flannel names its device after the id.
      - confidence: likely
        match:
          one: {fact: host.link, where: "one.pasted && one.name.matches(r'^flannel\\.\\d+$') && one.up"}
          two: {fact: host.link, where: "two.name.matches(r'^flannel\\.\\d+$') && two.up && two.name > one.name && (two.node != one.node || two.tunnel_local != one.tunnel_local)"}
        unless_seen:
          both: {fact: host.link, where: "both.name == two.name && (both.node == one.node || both.tunnel_local == one.tunnel_local)"}
        summary: One node has {one.name} and another {two.name}, so their tunnels have different ids.
        nodes: [one.node, two.node]
    ruled_out:
      - match:
          one: {fact: host.link, where: has(one.vxlan_port)}
          two: {fact: host.link, join: {name: one.name, vxlan_port: one.vxlan_port}, where: two.node != one.node}
        summary: "{one.name} has the same port on {one.node} and {two.node}."
    next:
      - {command: ip -d link show type vxlan, why: Run it on two nodes that cannot talk. The id and dstport must be the same.}
    fix:
      - Give every node the same settings. Then drain and reboot those whose device still has the old ones.
    links: ['https://github.com/flannel-io/flannel/blob/master/Documentation/backends.md']
