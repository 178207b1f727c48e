format: 1
signals:
  - id: calico.bird_probe_failed
    patterns: ['calico/node is not ready: bird(?:/confd)? is not live']
    source: [projectcalico/calico node/pkg/health/health.go]
  - id: calico.probe_asks_for_bird
    patterns: ['calico-node.{0,30} "?--?bird-(?:ready|live)', '^\s*- --?bird-(?:ready|live)$']
    source: [projectcalico/calico manifests/calico.yaml]
rules:
  - id: calico.bird-expected-in-vxlan
    kind: cause
    title: calico-node's probes ask for BIRD, which its backend does not run
    about: >-
      With the backend `vxlan` or `none`, calico-node starts no BIRD. Probes that still have `-bird-ready` or `-bird-live`
      then never pass, although the network works. With the backend `bird`, the same message passes within seconds.
    frequency: rare
    uses: [calico]
    afflicts: [calico, canal]
    explains: [cni.agent-down, bgp.session-down]
    explains_in_subject: [pod.probe-failing, pod.not-ready, pod.crash-loop]
    proofs:
      - confidence: likely
        match:
          probe: &probe {fact: calico.bird_socket_unavailable, where: probe.text.contains('not ready')}
          backend: &map {fact: k8s.config_map, where: "backend.settings['calico_backend'] in ['vxlan', 'none']"}
        summary: &summary A probe of calico-node asks for BIRD, which does not run with this backend.
        nodes: []
      - confidence: likely
        match:
          probe: calico.bird_probe_failed
          backend: *map
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          probe: *probe
          backend: &token {fact: paste.setting, where: "backend.key.matches('(?i)calico_(networking_)?backend') && backend.value in ['vxlan', 'none']"}
        summary: *summary
        nodes: []
      - confidence: likely
        match: {probe: calico.bird_probe_failed, backend: *token}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          probe: *probe
          backend: {fact: k8s.container_setting, where: "backend.name == 'CALICO_NETWORKING_BACKEND' && backend.value in ['vxlan', 'none']"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          asks: {fact: calico.probe_asks_for_bird, where: asks.pasted}
        optional:
          token: {fact: paste.setting, where: "token.key.matches('(?i)calico_(networking_)?backend') && token.value in ['vxlan', 'none']"}
          map: {fact: k8s.config_map, where: "map.settings['calico_backend'] in ['vxlan', 'none']"}
        where: has(token.key) || has(map.name)
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          probe: *probe
          name: {fact: paste.setting, where: "name.value == 'CALICO_NETWORKING_BACKEND'"}
          backend: {fact: paste.setting, where: "backend.line == name.line + 1 && backend.value in ['vxlan', 'none']"}
        summary: *summary
        nodes: []
    clues:
      - weight: 10
        match:
          probe: *probe
          vxlan: {fact: cluster.uses, where: "vxlan.name == 'vxlan'"}
        summary: A probe finds no BIRD, and the cluster uses VXLAN.
    ruled_out:
      - match: {session: bgp.peer}
        summary: BIRD runs.
      - match: {session: calico.bgp_not_established}
        summary: BIRD runs.
      - match: {failure: symptom}
        unless_seen: {probe: calico.bird_socket_unavailable, other: calico.bird_probe_failed}
        summary: No probe is seen to miss BIRD.
    next:
      - {command: 'kubectl -n %{CALICO_NAMESPACE} get ds calico-node -o yaml | grep -e -bird-', why: The probes must not ask for BIRD.}
    fix:
      - Remove `-bird-ready` and `-bird-live` from the probes of the calico-node DaemonSet.
    links: ['https://docs.tigera.io/calico/latest/networking/configuring/vxlan-ipip']
