format: 1
signals:
  - id: ovn.subnets_overlap
    patterns: ['illegal network configuration: (?<first>[\w -]+ "?[\da-f.:]+/\d+"?) overlaps (?<second>[\w -]+ "?[\da-f.:]+/\d+"?)']
    source: [ovn-org/ovn-kubernetes go-controller/pkg/config/utils.go]
rules:
  - id: ovn.internal-subnet-overlap
    kind: cause
    title: One of OVN's internal ranges collides with a real network
    about: >-
      OVN-Kubernetes joins its routers with 100.64.0.0/16, its zones with 100.88.0.0/16, and masquerades within 169.254.0.0/16.
      It refuses to start if the pod or Service range overlaps one. If the site or a VPN uses them, it starts, and pods cannot
      reach those addresses.
    frequency: rare
    uses: [ovn]
    afflicts: [ovn]
    explains: [cni.agent-down, cni.not-ready, network.connection-timeout]
    explains_in_subject: [pod.crash-loop]
    proofs:
      - confidence: confirmed
        match:
          refusal: {fact: ovn.subnets_overlap, printed_by: [ovn], where: "refusal.text.matches('join|transit|masquerade')"}
        summary: ovnkube refuses to start, because the {refusal.first} overlaps the {refusal.second}.
        nodes: []
      - confidence: possible
        weight: 7
        match:
          ovn: cluster.uses.ovn
          dial: {fact: net.dial_timeout, where: "string(dial.target).matches('^100\\\\.(64|88)\\\\.')"}
        summary: "{dial.target} does not answer, and lies in a range that OVN uses by default."
        nodes: []
      - confidence: possible
        weight: 7
        match:
          ovn: &ovn {fact: cluster.uses, where: "ovn.name in ['ovn', 'openshift']"}
          request: {fact: probe.request.lost, where: "string(request.ip).matches('^100\\\\.(64|88)\\\\.')"}
        summary: "{request.ip} does not answer, and lies in a range that OVN uses by default."
        nodes: []
      - confidence: possible
        weight: 7
        match:
          ovn: *ovn
          ping: {fact: probe.ping, where: "ping.outcome != 'answered' && string(ping.ip).matches('^100\\\\.(64|88)\\\\.')"}
        summary: "{ping.ip} does not answer, and lies in a range that OVN uses by default."
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {ovn: cluster.uses.ovn}
        summary: Nothing shows OVN.
    next:
      - {command: kubectl get nodes -o yaml | grep -E "lrp-ifaddr|transit-switch|masquerade-subnet", why: These annotations show the ranges in use.}
    fix:
      - If the other network is not in use yet, give it a range outside OVN's internal ones.
      - do: Otherwise move the internal range to one that nothing else uses. In OpenShift it is under `ovnKubernetesConfig` in the network operator's settings.
        loses: connections that are open, while the nodes change over
    links: ['https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/config/utils.go']
