format: 1
signals:
  - id: cilium.prerequisite_off
    patterns:
      - '(?<reason>BPF masquerade requires NodePort)'
      - '(?<reason>egress gateway requires --enable-ipv4-masquerade\S+ and --enable-bpf-masquerade)'
      - '(?<reason>(?:Gateway API|Ingress Controller) support requires (?:either )?kube-proxy-replacement)'
    lasting: true
    unchecked: true
rules:
  - id: cilium.feature-needs-replacement
    kind: cause
    title: A Cilium feature is on that needs kube-proxy replacement
    about: >-
      L2 announcements, Gateway API, BPF masquerading and with it the egress gateway build on Cilium's own handling
      of Services. Without it, masquerading stops the agent, the Gateway's controller does not start, and
      announcements silently do nothing. Older releases also accept `nodePort.enabled`.
    frequency: occasional
    uses: [cilium]
    afflicts: [cilium]
    explains: [cni.agent-down, cilium.agent-not-serving, service.address-silent, cilium.l2-policy-unmatched, gateway.class-not-accepted]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: cilium.prerequisite_off, printed_by: [cilium], where: "!refusal.text.contains('Falling back')"}
        summary: 'Cilium says: "{refusal.reason}".'
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          kept: config.setting.cilium_keeps_proxy
          feature: {fact: config.setting, where: "feature.product == 'cilium' && feature.value == 'true' && feature.key in ['enable-l2-announcements', 'l2announcements.enabled', 'enable-gateway-api', 'gatewayAPI.enabled']"}
        unless_seen:
          partly: {fact: config.setting, where: "partly.key in ['enable-node-port', 'nodePort.enabled'] && partly.value == 'true'"}
          down: symptom.cni.agent-down
        summary: "{feature.key} is on, and {kept.key} is {kept.value}."
        nodes: []
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          status: cilium.status.keeps_proxy
          policy: cilium.l2_policy
        summary: The policy {policy.name} asks for announcements, and Cilium does not replace kube-proxy.
        nodes: []
      # Both features do nothing at all without it, so a report that shows them needs no further harm.
      - confidence: likely
        match:
          kept: config.setting.cilium_keeps_proxy
          feature: &feature {fact: config.setting, where: "feature.pasted && feature.product == 'cilium' && feature.value == 'true' && feature.key in ['enable-l2-announcements', 'l2announcements.enabled', 'enable-gateway-api', 'gatewayAPI.enabled']"}
          report: paste.report
        unless_seen: &unmended
          partly: {fact: config.setting, where: "partly.key in ['enable-node-port', 'nodePort.enabled'] && partly.value == 'true'"}
          picked: {fact: paste.setting, where: "picked.key in ['enable-node-port', 'nodePort.enabled'] && picked.value == 'true'"}
          replaced: config.setting.cilium_replaces_proxy
          changed: paste.setting.cilium_replaces_proxy
          reported: cilium.status.replaces_proxy
          elsewhere: symptom.not_of_traffic
        summary: &both "{feature.key} is on, and {kept.key} is {kept.value}."
        nodes: []
      - confidence: likely
        match:
          kept: paste.setting.cilium_keeps_proxy
          feature: &picked {fact: paste.setting, where: "feature.value == 'true' && feature.key in ['enable-l2-announcements', 'l2announcements.enabled', 'enable-gateway-api', 'gatewayAPI.enabled']"}
          report: paste.report
        unless_seen: *unmended
        summary: *both
        nodes: []
      - confidence: likely
        match:
          status: &off {fact: cilium.status, where: "status.pasted && status.replacement in ['false', 'disabled']"}
          feature: *feature
        unless_seen: *unmended
        summary: &reported "{feature.key} is on, and the agent reports that it does not replace kube-proxy."
        nodes: []
      - confidence: likely
        match: {status: *off, feature: *picked}
        unless_seen: *unmended
        summary: *reported
        nodes: []
      - confidence: possible
        weight: 8
        match:
          feature: {fact: config.setting, where: "feature.pasted && feature.value == 'true' && feature.key in ['enable-l2-announcements', 'l2announcements.enabled', 'enable-bpf-masquerade', 'bpf.masquerade', 'egressGateway.enabled', 'enable-ipv4-egress-gateway', 'enable-egress-gateway']"}
          kept: config.setting.cilium_keeps_proxy
          report: paste.report
        unless_seen:
          partly: {fact: config.setting, where: "partly.key in ['enable-node-port', 'nodePort.enabled'] && partly.value == 'true'"}
        summary: *both
        nodes: []
      - confidence: possible
        weight: 8
        match:
          kept: paste.setting.cilium_keeps_proxy
          feature: {fact: paste.setting, where: "feature.value == 'true' && feature.key in ['enable-bpf-masquerade', 'bpf.masquerade', 'egressGateway.enabled', 'enable-ipv4-egress-gateway', 'enable-egress-gateway']"}
        unless_seen: {changed: paste.setting.cilium_replaces_proxy}
        summary: *both
        nodes: []
      - confidence: possible
        weight: 9
        match: {policy: cilium.l2_policy, report: paste.report}
        optional: {status: *off, kept: config.setting.cilium_keeps_proxy, shown: paste.setting.cilium_keeps_proxy}
        where: has(status.replacement) || has(kept.key) || has(shown.key)
        unless_seen: *unmended
        summary: The policy {policy.name} asks for announcements, and Cilium does not replace kube-proxy.
        nodes: []
    clues:
      - weight: 8
        match:
          feature: {fact: paste.setting, where: "feature.value.matches('^(l2announcements|gatewayAPI)\\\\.enabled=true')"}
        unless_seen:
          replaced: {fact: paste.setting, where: "replaced.value.matches('kubeProxyReplacement=.?(true|strict)')"}
        summary: "{feature.value} is set, and kubeProxyReplacement is not."
    ruled_out:
      - match: {replaced: config.setting.cilium_replaces_proxy}
        summary: Cilium replaces kube-proxy.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get configmap cilium-config -o yaml | grep -E "kube-proxy-replacement|l2-announce|gateway|masquerade"', why: It shows the settings that the agents get.}
    fix:
      - If the feature is not needed, turn it off.
      - do: Otherwise set `kubeProxyReplacement=true` with `k8sServiceHost` and `k8sServicePort`, and restart the agents and the operator. The egress gateway also needs `bpf.masquerade=true`.
        loses: connections that are open to Services, as Cilium takes them over from kube-proxy
    links: ['https://docs.cilium.io/en/stable/network/l2-announcements/']
