format: 1
rules:
  - id: cilium.kube-proxy-leftovers
    kind: cause
    title: kube-proxy's rules still act beside Cilium's replacement
    about: >-
      Deleting kube-proxy leaves its rules on every node until a reboot, and they go on sending some traffic to pods
      that are long gone. While kube-proxy still runs, its rules are up to date and seldom do harm.
    frequency: rare
    uses: [cilium]
    explains: [service.timeout, service.refused]
    proofs:
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          replaced: config.setting.cilium_replaces_proxy
          rules: &rules {fact: firewall.owner, where: rules.owner == 'kube-proxy' && rules.rules > 0}
        unless_seen: &no_proxy
          proxy: k8s.pod.kube_proxy
          process: host.process.kube_proxy_running
        summary: &summary Cilium replaces kube-proxy, and {rules.node ?? a node} still has {rules.rules} of kube-proxy's rules.
        nodes: [rules.node]
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          status: cilium.status.replaces_proxy
          rules: *rules
        unless_seen: *no_proxy
        summary: *summary
        nodes: [rules.node]
      - confidence: possible
        weight: 7
        match:
          cilium: cluster.uses.cilium
          rules: *rules
          report: paste.report
        optional: &replaced
          set: config.setting.cilium_replaces_proxy
          picked: paste.setting.cilium_replaces_proxy
          status: cilium.status.replaces_proxy
        where: rules.pasted && (has(set.key) || has(picked.key) || has(status.replacement))
        summary: *summary
        nodes: [rules.node]
      - confidence: likely
        match:
          rules: *rules
          harm: &harm {fact: symptom, where: "harm.id in ['service.timeout', 'service.refused', 'service.api-unreachable', 'dns.timeout']"}
        optional: *replaced
        where: rules.pasted && rules.text.matches('KUBE-S(EP|VC)-') && (has(set.key) || has(picked.key) || has(status.replacement))
        unless_seen:
          proxy: k8s.pod.kube_proxy
          process: host.process.kube_proxy_running
          deployed: k8s.workload.kube_proxy
          wider: symptom.add_on_down
        summary: *summary
        nodes: [rules.node]
      - confidence: possible
        weight: 6
        match:
          link: {fact: host.link, where: "link.pasted && link.name == 'kube-ipvs0'"}
        optional: *replaced
        where: has(set.key) || has(picked.key) || has(status.replacement)
        summary: Cilium replaces kube-proxy, and {link.node ?? a node} still has kube-proxy's device kube-ipvs0.
      - confidence: possible
        weight: 2
        match: {harm: *harm}
        optional:
          set: config.setting.cilium_replaces_proxy
          picked: paste.setting.cilium_replaces_proxy
          status: cilium.status.replaces_proxy
          proxy: k8s.pod.kube_proxy
          deployed: k8s.workload.kube_proxy
        where: (proxy.pasted.orValue(false) || deployed.pasted.orValue(false)) && (has(set.key) || has(picked.key) || has(status.replacement))
        summary: Cilium replaces kube-proxy, and kube-proxy runs too.
        nodes: []
    clues:
      - match: {replaced: config.setting.cilium_replaces_proxy, proxy: k8s.pod.kube_proxy}
        summary: Cilium replaces kube-proxy, and {proxy.name} runs too.
    ruled_out:
      - match: {kept: config.setting.cilium_keeps_proxy}
        summary: Cilium leaves Services to kube-proxy.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: iptables-save -t nat | grep KUBE-SEP, node: node, why: Compare these addresses with the Services' endpoints.}
    fix:
      - Once kube-proxy is removed, drain and reboot each node, which clears its rules.
    links: ['https://docs.cilium.io/en/stable/network/kubernetes/kubeproxy-free/']
