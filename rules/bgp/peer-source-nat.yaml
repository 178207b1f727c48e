format: 1
signals:
  - id: bird.unknown_connect
    patterns: ['Unexpected connect from unknown address (?<source>%{IP})']
    fields: {source: address}
rules:
  - id: bgp.peer-source-nat
    kind: cause
    title: Something between the nodes rewrites the source of BGP connections
    about: >-
      BIRD accepts a connection only from a configured peer. Where a router or hypervisor between two
      subnets masquerades, the connection arrives from that device's address, so port 179 answers and
      the session is then closed. A filtered port gives no answer at all, and an unknown address that
      belongs to a node means that Calico registered another of its interfaces.
    uses: [calico|kube-router|metallb]
    explains: [bgp.session-down]
    proofs:
      - confidence: confirmed
        match:
          connect: bird.unknown_connect
          mesh: {fact: bgp.mesh, where: mesh.split_by_subnet && !mesh.one_node_isolated}
        unless:
          owner: {fact: node.address, join: {ip: connect.source}}
        summary: >-
          BGP connections from {mesh.far_nodes} or {mesh.near_nodes} arrive from {connect.source}, which is no
          node's address, and every session between {mesh.near_subnets} and {mesh.far_subnets} is down.
        nodes: [mesh.reset_nodes]
      - confidence: possible
        match:
          mesh: {fact: bgp.mesh, where: mesh.split_by_subnet && mesh.resets > 0}
        summary: >-
          Sessions fail only between {mesh.near_subnets} and {mesh.far_subnets}, and are accepted and
          then closed, so port 179 is open.
        nodes: [mesh.reset_nodes]
    ruled_out:
      - match:
          connect: bird.unknown_connect
          owner: {fact: node.address, join: {ip: connect.source}, where: owner.ip == connect.source}
        summary: The unknown address {connect.source} belongs to {owner.node ?? a node}.
    next:
      - command: kubectl logs -n kube-system -l k8s-app=calico-node --prefix --tail=500 | grep 'Unexpected connect'
        why: BIRD names the address that connections really come from. Under the operator, the namespace is calico-system.
      - command: iptables -t nat -S POSTROUTING
        why: On the router or hypervisor that owns {connect.source ?? that address}, it shows the rule that rewrites the source.
    fix:
      - >-
        On the device that owns {connect.source ?? the unknown address}, exempt traffic between the node
        subnets from SNAT and masquerading. Sessions come up by themselves afterwards.
    links: [https://docs.tigera.io/calico/latest/getting-started/kubernetes/requirements#network-requirements]
