format: 1
facts:
  - id: kube_proxy.node_port_addresses
    about: The ranges to which kube-proxy limits node ports, where it does.
    from: {kind: KubeProxyConfiguration, having: [nodePortAddresses]}
    beside: [kube_proxy.configuration]
    fields:
      ranges: {path: nodePortAddresses, type: list of cidr, required: true}
    cite: ranges
    lists: false
    samples:
      - text: |
          apiVersion: kubeproxy.config.k8s.io/v1alpha1
          kind: KubeProxyConfiguration
          nodePortAddresses: [10.7.0.0/24]
        facts: [{ranges: [10.7.0.0/24]}]
  - id: kube_proxy.picked_node_port_addresses
    gives: kube_proxy.node_port_addresses
    title: kube-proxy config
    from:
      syntax: yaml
      pasted: {opens: '^\s*nodePortAddresses:', continues: '^\s*- '}
    fields:
      ranges: {path: nodePortAddresses, required: true}
    samples:
      - command: ''
        text: "nodePortAddresses:\n- 10.7.0.0/24"
        facts: [{ranges: [10.7.0.0/24]}]
signals:
  - id: kube_proxy.mode_without_loopback
    patterns: ['Using (?<mode>ipvs|nftables) Proxier']
    lasting: true
    source: ['binary kube-proxy 1.23.6']
    unchecked: true
rules:
  - id: service.node-port-address-excluded
    kind: cause
    title: Node ports are not served on the address that the client uses
    about: >-
      Only kube-proxy's iptables mode serves node ports on 127.0.0.1, and none does on ::1. The nftables
      mode serves them only on the node's primary address by default, and `nodePortAddresses` narrows any
      mode. The same port answers on the node's primary address.
    frequency: rare
    explains: [network.connection-refused, network.connection-timeout, network.node-unreachable, image.registry-unreachable]
    proofs:
      - confidence: likely
        match:
          request: &loopback {fact: probe.request.to_node_port, where: "request.host == 'localhost' || request.ip.isLoopback()"}
          mode: {fact: cluster.uses, where: "mode.name in ['proxy-ipvs', 'proxy-nftables'] && !mode.mentioned_only"}
        summary: Port {request.port} is asked for on loopback, which kube-proxy does not serve in this mode.
        nodes: []
      - confidence: likely
        match:
          request: {fact: probe.request.not_connected, where: "request.port >= 30000 && request.port <= 32767 && (request.ip.isPrivate() || request.ip.isLoopback())"}
          served: {fact: kube_proxy.node_port_addresses, where: "served.ranges.size() > 0 && !served.ranges.exists(r, r.containsIP(request.ip))"}
        summary: kube-proxy serves node ports only in {served.ranges}, and the client uses {request.ip}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          request: *loopback
        summary: Port {request.port} fails on loopback, where node ports are often not served.
        nodes: []
      - confidence: likely
        match: {request: *loopback}
        optional:
          picked: {fact: paste.setting, where: "picked.key in ['mode', 'proxy-mode'] && picked.value in ['ipvs', 'nftables'] || picked.key == 'localhostNodePorts' && picked.value == 'false'"}
          logged: kube_proxy.mode_without_loopback
        where: has(picked.key) || has(logged.mode)
        summary: Port {request.port} is asked for on loopback, which kube-proxy does not serve with these settings.
        nodes: []
      - confidence: likely
        match:
          dial: {fact: failure, where: "dial.pasted && dial.class in ['refused', 'timeout'] && dial.port >= 30000 && dial.port <= 32767 && dial.text.matches(r'(localhost|127\\.0\\.0\\.1):3')"}
        optional:
          picked: {fact: paste.setting, where: "picked.key in ['mode', 'proxy-mode'] && picked.value in ['ipvs', 'nftables']"}
          logged: kube_proxy.mode_without_loopback
          mode: {fact: cluster.uses, where: "mode.name in ['proxy-ipvs', 'proxy-nftables'] && !mode.mentioned_only"}
        where: has(picked.key) || has(logged.mode) || has(mode.name)
        summary: Port {dial.port} is asked for on loopback, which kube-proxy does not serve in this mode.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          request: {fact: probe.request.to_node_port, where: "request.outcome == 'refused'"}
          other: {fact: probe.request, join: {port: request.port}, where: "other.outcome == 'answered' && other.host != request.host"}
        unless_seen: {cilium: cluster.uses.cilium, local: k8s.service.local_traffic}
        summary: Port {request.port} answers at {other.host}, and is refused at {request.host}.
        nodes: []
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No node port is seen to fail on one address alone.
    next:
      - {command: "%{KUBE_PROXY_SETTINGS}", why: Look at `mode` and `nodePortAddresses`.}
    fix:
      - Use the node's primary address, or add the other to kube-proxy's `nodePortAddresses`. That does not bring back loopback in the IPVS mode.
    links: [https://kubernetes.io/docs/reference/networking/virtual-ips/]
