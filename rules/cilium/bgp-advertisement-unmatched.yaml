format: 1
signals:
  - id: cilium.bgp_selects_nothing
    patterns: ['(?<reason>No node matches spec\.nodeSelector)', '(?<reason>Referenced CiliumBGPPeerConfig\(s\) are missing)']
    source: [cilium/cilium Documentation/network/bgp-control-plane/bgp-control-plane-troubleshooting.rst]
rules:
  - id: cilium.bgp-advertisement-unmatched
    kind: cause
    title: Cilium's BGP objects select nothing to announce
    about: >-
      A CiliumBGPClusterConfig selects nodes and names a CiliumBGPPeerConfig, which selects advertisements by label,
      which select Services. Where one link of that chain fits nothing, no route is sent, even over an established session.
    uses: [cilium]
    explains: [service.address-silent, bgp.routes-missing]
    proofs:
      - confidence: likely
        match: {message: cilium.bgp_selects_nothing}
        summary: 'A CiliumBGPClusterConfig reports: "{message.reason}".'
        nodes: []
      - confidence: likely
        match:
          fault: {fact: cilium.bgp_condition, where: "fault.holds && fault.condition.matches('NoMatchingNode|MissingPeerConfigs')"}
        summary: "The CiliumBGPClusterConfig {fault.name} reports {fault.condition}: {fault.message ?? it gives no reason}."
        nodes: []
      - confidence: likely
        match:
          session: {fact: cilium.bgp_session, where: "session.state == 'established' && session.advertised == 0 && session.pasted"}
        unless_seen:
          sending: {fact: cilium.bgp_session, where: sending.advertised > 0}
          waiting: k8s.service.pending
        summary: The session with {session.peer} is established, and Cilium announces no route over it.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          selection: &selection {fact: cilium.bgp_selection, where: size(selection.labels) > 0}
          shown: &shown {fact: cilium.bgp_advertisement, where: has(shown.types)}
        unless_seen:
          chosen: &chosen {fact: cilium.bgp_advertisement, where: "selection.labels.all(k, chosen.labels[k] == selection.labels[k])"}
        summary: &summary No advertisement has the labels that the CiliumBGPPeerConfig {selection.name} asks for.
        nodes: []
      - confidence: likely
        match: {selection: *selection, shown: *shown, report: paste.report}
        where: "selection.pasted"
        unless_seen: {chosen: *chosen, elsewhere: symptom.not_of_traffic}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          fault: {fact: paste.setting, where: "fault.key.lowerAscii() == 'type' && fault.value.matches('^cilium.io/(NoMatchingNode|MissingPeerConfigs)')"}
          state: {fact: paste.setting, where: "state.key.lowerAscii() == 'status' && state.value == 'True' && state.line == fault.line - 1"}
        summary: A CiliumBGPClusterConfig reports {fault.value}.
        nodes: []
    ruled_out:
      - match: {other: cluster.uses.metallb}
        unless_seen: {session: cilium.bgp_session}
        summary: MetalLB announces the addresses.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: cilium bgp peers, why: It counts the routes that each session announces.}
      - {command: 'kubectl get ciliumbgpclusterconfigs,ciliumbgppeerconfigs,ciliumbgpadvertisements -o yaml', why: Follow the selectors from one to the next.}
    fix:
      - Make the node selector, `peerConfigRef` and the labels under `families[].advertisements` fit. An advertisement for Services needs a selector of its own.
    links: ['https://docs.cilium.io/en/stable/network/bgp-control-plane/bgp-control-plane-troubleshooting/']
