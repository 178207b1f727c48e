format: 1
rules:
  - id: cilium.socket-lb-bypasses-mesh
    kind: cause
    title: Cilium translates Service addresses before a sidecar or a virtual machine can see them
    about: >-
      When it replaces kube-proxy, Cilium swaps a Service's address for a pod's as the socket connects. A mesh's proxy
      then never sees the Service, so its routing and mutual TLS are skipped. Kata and KubeVirt guests have no such
      socket on the node, and cannot reach Services. Pod addresses work.
    frequency: rare
    uses: [cilium]
    explains: [service.timeout]
    proofs:
      - confidence: possible
        weight: 7
        risk_without_harm: true
        match:
          replaced: config.setting.cilium_replaces_proxy
          mesh: {fact: k8s.pod, where: "mesh.name.matches('^(istiod|ztunnel|linkerd-destination|virt-launcher|kata-deploy)-')"}
        unless_seen:
          limited: &limited {fact: config.setting, where: "limited.key in ['bpf-lb-sock-hostns-only', 'socketLB.hostNamespaceOnly'] && limited.value == 'true'"}
        summary: Cilium balances at the socket inside pods too, and {mesh.name} needs to see Service addresses.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          wide: {fact: config.setting, where: "wide.pasted && wide.key in ['bpf-lb-sock-hostns-only', 'socketLB.hostNamespaceOnly'] && wide.value == 'false'"}
          report: paste.report
          mesh: &mesh {fact: cluster.uses, where: "mesh.name in ['istio', 'linkerd', 'kubevirt', 'kata']"}
        unless_seen: {kept: config.setting.cilium_keeps_proxy}
        summary: &meshes Cilium balances at the socket inside pods too, and {mesh.name} needs to see Service addresses.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          mesh: *mesh
          report: paste.report
        optional:
          set: config.setting.cilium_replaces_proxy
          picked: paste.setting.cilium_replaces_proxy
          status: {fact: cilium.status, where: "status.socket_coverage == 'full'"}
        where: set.pasted.orValue(false) || has(picked.key) || status.pasted.orValue(false)
        unless_seen:
          limited: *limited
          shown: {fact: paste.setting, where: "shown.key.matches('hostns-only|hostNamespaceOnly') && shown.value == 'true'"}
        summary: *meshes
        nodes: []
    ruled_out:
      - match: {limited: *limited}
        summary: Cilium balances at the socket only on the host.
      - match: {kept: config.setting.cilium_keeps_proxy}
        summary: Cilium leaves Services to kube-proxy.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get configmap cilium-config -o yaml | grep bpf-lb-sock', why: bpf-lb-sock-hostns-only must be true.}
    fix:
      - Set the Helm value `socketLB.hostNamespaceOnly=true`, and restart the agents.
    links: ['https://docs.cilium.io/en/stable/network/kubernetes/kubeproxy-free/']
