format: 1
rules:
  - id: cni.macvlan-host-isolated
    kind: cause
    title: A macvlan or ipvlan pod cannot talk to its own node
    about: >-
      These drivers send a pod's frames straight out of the parent interface, past the node's own address on it. The pod
      and its node therefore never hear each other on that network, while every other host answers. This is by design.
    frequency: rare
    uses: [multus]
    explains: [network.node-unreachable, network.connection-timeout, network.pod-unreachable]
    proofs:
      - confidence: possible
        weight: 8
        match:
          network: &network {fact: multus.attachment, where: "network.plugin in ['macvlan', 'ipvlan']"}
          ping: {fact: probe.ping, where: "ping.outcome in ['lost', 'unreachable']"}
          host: {fact: node.address, where: "host.ip == ping.ip && host.device.orValue(network.master) == network.master"}
        summary: "{ping.ip} does not answer, and is a node's own address beneath the {network.plugin} network {network.name}."
      - confidence: likely
        match:
          network: *network
          ping: {fact: probe.ping, where: "has(ping.pod) && ping.outcome in ['lost', 'unreachable']"}
          host: {fact: node.address, where: "host.ip == ping.ip && host.device.orValue(network.master) == network.master && (host.node == ping.node).orValue(true)"}
          other: {fact: probe.ping.answered, where: "other.pod == ping.pod && other.ip != ping.ip && other.ip.network(24).containsIP(ping.ip)"}
        summary: On the {network.plugin} network {network.name}, {other.ip} answers and the node's own {ping.ip} does not.
      - confidence: possible
        weight: 6
        match:
          config: {fact: cni.config, where: "config.pasted && config.plugins.exists(p, p in ['macvlan', 'ipvlan'])"}
          failure: symptom.of_dropped_traffic
        summary: Connections get no answer, and a network uses {config.plugins}, which cuts a pod off from its own node.
      - confidence: possible
        weight: 4
        match: {network: *network, report: paste.report}
        where: network.pasted
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: The network {network.name} uses {network.plugin}, which cuts a pod off from its own node.
    clues:
      - weight: 6
        match:
          network: *network
        summary: The network {network.name} uses {network.plugin}.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          network: *network
        summary: No macvlan or ipvlan network is seen.
    next:
      - {command: 'kubectl -n {namespace} exec {pod} -- ping -c 2 <another host on that network>', why: If other hosts answer then only the node is cut off.}
    fix:
      - Let the pod and its node talk over the main pod network, or give the node a macvlan interface of its own on the same parent and route the pods' addresses over it.
    links: [https://www.cni.dev/plugins/current/main/macvlan/]
