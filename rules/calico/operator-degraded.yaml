format: 1
signals:
  - id: tigera.installation_refused
    patterns:
      - '(?<reason>kubeadm configuration is missing required podSubnet field)'
      - '(?<reason>Invalid (?:Installation provided|computed config)(?:: [^"]{1,200})?)'
      - '(?<reason>error validating IP pool configuration(?:: [^"]{1,200})?)'
      - '(?<reason>Existing Calico installation can not be managed by Tigera Operator)'
      - '(?<reason>[Cc]ould not resolve CalicoNetwork IPPool and (?:kubeadm configuration|OpenShift network))(?:$|"|: [^k])'
      - '(?<reason>error filling IP pool defaults|Error converting existing installation|bpfNetworkBootstrap is Enabled but the requirements are not met)'
      - '(?<reason>IP pool size is too small|IPv[46] pool block size must be greater than \d+)'
      - '(?<reason>\S+ is invalid for ipPool\.encapsulation)'
    source:
      - tigera/operator pkg/controller/installation/core_controller.go
      - tigera/operator pkg/controller/ippool/pool_controller.go
      - tigera/operator pkg/controller/ippool/kubeadm.go
      - tigera/operator pkg/controller/ippool/defaults.go
      - tigera/operator pkg/controller/ippool/validation.go
rules:
  - id: calico.operator-degraded
    kind: cause
    title: The Tigera operator refuses its Installation
    about: >-
      The operator checks the Installation against itself and against the cluster, and deploys nothing until it passes.
      calico-system stays empty and the nodes not ready. The reason is only in the TigeraStatus and the operator's log.
      A status that is degraded because pods are not ready has its cause in those pods.
    frequency: occasional
    uses: [calico]
    explains: [cni.not-ready, cni.not-installed]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: tigera.installation_refused, printed_by: [tigera, operator]}
        summary: 'The Tigera operator deploys nothing: "{refusal.reason}".'
        nodes: []
      - confidence: likely
        match:
          status: {fact: calico.operator_status, where: "status.degraded && status.reason in ['InvalidConfigurationError', 'ResourceValidationError', 'MigrationError']"}
        summary: 'The Tigera operator refuses the settings of {status.name}: "{status.message}".'
        nodes: []
      - confidence: possible
        match:
          status: {fact: calico.operator_status, where: "status.degraded && status.name in ['calico', 'ippools']"}
        unless_seen: &deployed
          agent: {fact: k8s.pod, where: agent.name.startsWith('calico-node-')}
        summary: The Tigera operator reports {status.name} as degraded, and no calico-node is seen.
        nodes: []
      - confidence: likely
        match:
          status: {fact: calico.operator_status, where: "status.pasted && status.degraded && status.name in ['calico', 'ippools']"}
          asked: {fact: paste.command, where: "asked.prompted && asked.arguments.exists(a, a.endsWith('calico-system'))"}
        absent:
          agent: {fact: k8s.pod, join: {namespace: "'calico-system'"}}
        summary: The Tigera operator reports {status.name} as degraded, and calico-system is empty.
        nodes: []
    clues:
      - weight: 8
        match:
          operator: {fact: k8s.pod, where: operator.name.startsWith('tigera-operator-')}
        unless_seen: *deployed
        summary: The operator {operator.name} is there, and no calico-node is seen.
    ruled_out:
      - match: *deployed
        summary: The operator has deployed {agent.name}.
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: kubectl get tigerastatus -o yaml, why: The Degraded condition gives the reason.}
      - {command: kubectl -n tigera-operator logs deploy/tigera-operator, why: It repeats the reason at each try.}
    fix:
      - Correct the field that the reason names, in the Installation `default`.
      - do: If kubeadm has no `podSubnet`, add the pool's range under `networking` in the ConfigMap kubeadm-config.
        for: [kubeadm]
    links: ['https://docs.tigera.io/calico/latest/reference/installation/api']
