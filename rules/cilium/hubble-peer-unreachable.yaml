format: 1
signals:
  - id: hubble.peers_unreachable
    patterns:
      - 'Failed to create peer (?:client for peers synchronization|notify client for peers change notification)'
      - 'Failed to create gRPC client.{0,80}:4244\b'
    source: [cilium/cilium pkg/hubble/relay/pool/manager.go]
rules:
  - id: cilium.hubble-peer-unreachable
    kind: cause
    title: Hubble Relay cannot reach the agents' peer Service
    about: >-
      The relay finds the agents through the Service `hubble-peer`, which leads to port 4244 of its own node. It stays
      unready if a firewall closes that port to pods, or if the cluster's domain is not the one in the Service's name.
      Pod traffic is not affected. If DNS or Services fail for other pods too, mend that first.
    frequency: common
    uses: [cilium]
    afflicts: [hubble]
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing, service.timeout, service.refused, network.connection-timeout, dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          relay: &relay {fact: hubble.peers_unreachable, printed_by: [hubble], where: relay.pasted || relay.count >= 5}
        where: "!relay.text.matches('lookup .*(timeout|refused)')"
        unless_seen:
          wider: {fact: symptom, where: "wider.id in ['cni.agent-down', 'dns.server-down', 'dns.timeout', 'service.api-unreachable']"}
        summary: Hubble Relay cannot connect to the Service `hubble-peer`.
        nodes: []
        subjects: ['pod/{relay.namespace}/{relay.pod}']
      - confidence: possible
        match: {relay: *relay}
        summary: Hubble Relay cannot connect to the Service `hubble-peer`.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          probe: {fact: kubelet.probe_failed, where: "probe.pasted && probe.text.matches('NOT_SERVING|:4222')"}
          cilium: cluster.uses.cilium
        where: probe.pod.orValue('hubble-relay').startsWith('hubble-relay')
        summary: A probe fails as Hubble Relay's does while it has no connection to the agents.
        nodes: []
    clues:
      - match:
          relay: *relay
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'hubble-peer'"}
        summary: Chain {shut.chain} on {shut.node ?? a node} closes port 4244.
      - weight: 6
        match:
          pod: {fact: k8s.pod.unsteady, where: pod.name.startsWith('hubble-relay')}
        summary: "{pod.name} is not ready."
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium, relay: hubble.peers_unreachable}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get configmap hubble-relay-config -o yaml', why: The name in peer-service must end in the cluster's domain.}
      - {command: ss -ltn sport = 4244, node: node, why: The agent must listen there.}
    fix:
      - Allow TCP port 4244 on the nodes, from pods and from other nodes.
      - If the cluster's domain is not cluster.local, set the Helm value `hubble.peerService.clusterDomain`.
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
