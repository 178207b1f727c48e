format: 1
signals:
  - id: cilium.waits_for_crds
    patterns: ['Still waiting for Cilium Operator to register', 'Unable to find all Cilium CRDs necessary']
    cleared_by: [cilium.crds_found]
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/k8s/synced/crd.go']
  - id: cilium.crds_found
    patterns: ['All Cilium CRDs have been found and are available']
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/k8s/synced/crd.go']
  - id: cilium.operator_unready
    patterns: ['Deployment cilium-operator Desired: \d+, Unavailable: ']
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/cilium-cli/status/status.go']
rules:
  - id: cilium.operator-not-running
    kind: cause
    title: Cilium's agents wait for an operator that does not do its work
    about: >-
      The operator registers Cilium's resource kinds and, under cluster-pool IPAM, gives each node its pod
      range. Agents wait for both. An operator that was started before a feature was turned on does not
      register that feature's kinds. One ready replica is enough. Under `ipam.mode=kubernetes` the range comes from the
      controller manager instead.
    frequency: occasional
    uses: [cilium]
    afflicts: [cilium]
    explains: [cni.agent-down, cilium.agent-not-serving]
    proofs:
      - confidence: likely
        match:
          wait: {fact: cilium.waits_for_crds, printed_by: [cilium], where: "wait.pasted || wait.count >= 30 || wait.text.contains('Unable to find')"}
        summary: The Cilium agent waits for the operator to register its resource kinds.
        nodes: []
      - confidence: likely
        match:
          wait: cni.agent_lacks_pod_cidr
          operator: {fact: k8s.pod.cilium_operator, where: "!operator.ready"}
        unless_seen:
          ready: &ready {fact: k8s.pod.cilium_operator, where: ready.ready}
          mode: &mode {fact: config.setting, where: "mode.product == 'cilium' && mode.key in ['ipam', 'ipam.mode'] && mode.value == 'kubernetes'"}
          picked: &picked {fact: paste.setting, where: "picked.key in ['ipam', 'ipam.mode'] && picked.value == 'kubernetes'"}
        summary: The Cilium agent waits for a pod range, and the operator {operator.name}, which hands them out, is {operator.status} and not ready.
        nodes: []
      - confidence: possible
        match:
          wait: {fact: cni.agent_lacks_pod_cidr, where: wait.text.contains('required IPv')}
        unless_seen: {ready: *ready, mode: *mode, picked: *picked}
        summary: The Cilium agent waits for a pod range, which by default the operator hands out.
        nodes: []
      - confidence: likely
        match:
          wait: cni.agent_lacks_pod_cidr
          operator: {fact: k8s.workload, where: "operator.name == 'cilium-operator' && operator.kind == 'Deployment' && operator.ready == 0"}
        unless_seen: {ready: *ready, mode: *mode, picked: *picked}
        summary: The Cilium agent waits for a pod range, and the operator, which hands them out, has no ready replica.
        nodes: []
      - confidence: likely
        match:
          wait: cni.agent_lacks_pod_cidr
          tally: cilium.operator_unready
        unless_seen: {ready: *ready, mode: *mode, picked: *picked}
        summary: The Cilium agent waits for a pod range, and the operator, which hands them out, has no ready replica.
        nodes: []
    clues:
      - weight: 8
        match:
          operator: {fact: k8s.pod.cilium_operator, where: "!operator.ready"}
        unless_seen: {ready: *ready}
        summary: The operator {operator.name} is {operator.status}, and no other replica is ready.
    ruled_out:
      - match: {ready: *ready}
        unless_seen: {wait: cilium.waits_for_crds}
        summary: The operator {ready.name} is ready.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium, wait: cni.agent_lacks_pod_cidr}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get pods -l name=cilium-operator -o wide', why: One replica must be ready and newer than the last change of settings.}
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} logs deploy/cilium-operator', why: It tells why the operator fails.}
    fix:
      - Let one replica of the operator be scheduled and reach the API server.
      - If it runs already, restart it with `kubectl -n %{CILIUM_NAMESPACE} rollout restart deploy/cilium-operator`.
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
