format: 1
views:
  - id: config.setting.calico_ebpf
    about: Calico is set to use its eBPF dataplane.
    fact: config.setting
    where: it.product == 'felix' && it.key == 'bpfEnabled' && it.value == 'true' || it.key == 'calicoNetwork.linuxDataplane' && it.value == 'BPF'
signals:
  - id: calico.no_endpoint_map
    patterns: ['\(NotFound\): configmaps "kubernetes-services-endpoint" not found']
    source: [kubernetes/apimachinery pkg/api/errors/errors.go]
rules:
  - id: calico.ebpf-api-endpoint-unset
    kind: cause
    title: Calico's eBPF mode replaces kube-proxy and does not know the API server's own address
    about: >-
      Without kube-proxy, the API Service's address works only once calico-node has programmed it, and calico-node needs
      the API server first. The ConfigMap `kubernetes-services-endpoint` gives it the real address. A node keeps working
      on kube-proxy's old rules until it is rebooted.
    frequency: rare
    uses: [calico]
    explains: [service.api-unreachable, cni.agent-down, calico.node-not-running, kube-proxy.not-running]
    proofs:
      - confidence: likely
        match:
          ebpf: config.setting.calico_ebpf
          failure: &failure {fact: symptom.service.api-unreachable, where: "(!has(failure.pod) || failure.pod.matches('^(calico-(node|typha)|tigera-operator)'))"}
        unless_seen:
          proxy: k8s.pod.kube_proxy
          told: &told {fact: k8s.config_map, where: "told.name == 'kubernetes-services-endpoint' && 'KUBERNETES_SERVICE_HOST' in told.keys"}
        summary: &summary Calico is in eBPF mode and the API Service does not answer, with neither kube-proxy nor the server's own address in sight.
        nodes: []
      - confidence: likely
        match:
          ebpf: &picked {fact: paste.setting, where: "ebpf.key == 'linuxDataplane' && ebpf.value == 'BPF' || ebpf.key.matches('(?i)bpfEnabled') && ebpf.value == 'true'"}
          failure: *failure
        unless_seen:
          proxy: k8s.pod.kube_proxy
          deployed: k8s.workload.kube_proxy
          told: *told
          host: {fact: paste.setting, where: "host.key == 'KUBERNETES_SERVICE_HOST'"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          missing: calico.no_endpoint_map
          failure: *failure
        unless_seen: {proxy: k8s.pod.kube_proxy, deployed: k8s.workload.kube_proxy}
        summary: The API Service does not answer, and the ConfigMap with the server's own address does not exist.
        nodes: []
    clues:
      - weight: 8
        match: {ebpf: config.setting.calico_ebpf}
        summary: Calico is in eBPF mode.
      - weight: 8
        match: {ebpf: *picked}
        summary: Calico is in eBPF mode.
    ruled_out:
      - match: {told: *told}
        summary: Calico is given the API server's own address.
      - match: {proxy: k8s.pod.kube_proxy}
        summary: kube-proxy is there.
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: kubectl get configmaps -A --field-selector metadata.name=kubernetes-services-endpoint -o yaml, why: It must name the API server's real address.}
    fix:
      - >-
        Create the ConfigMap `kubernetes-services-endpoint` with `KUBERNETES_SERVICE_HOST` and `KUBERNETES_SERVICE_PORT`, in
        tigera-operator or, without the operator, in kube-system. Then restart the operator and calico-node.
    links: ['https://docs.tigera.io/calico/latest/operations/ebpf/enabling-ebpf']
