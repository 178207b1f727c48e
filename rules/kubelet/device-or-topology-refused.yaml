format: 1
signals:
  - id: kubelet.allocation_refused
    patterns:
      - '(?:Allocate|Update plugin resources) failed due to (?<reason>.{1,200}?)(?:, which is unexpected|$)'
      - '(?<reason>Resources cannot be allocated with Topology locality)'
      - '(?<reason>SMT Alignment Error: [^"]{1,120})'
      - '^[Rr]eason: (?<reason>TopologyAffinityError|SMTAlignmentError)$'
    source: [binary kubelet 1.34.3, binary kubelet 1.17.5]
rules:
  - id: kubelet.device-or-topology-refused
    kind: cause
    title: The kubelet cannot give a scheduled pod its devices or aligned CPUs
    about: >-
      The scheduler counts a node's devices and CPUs, and knows neither their health nor their NUMA nodes. The
      kubelet refuses the pod if the device plugin has not registered, as after a reboot, or if its topology
      policy cannot be met. A pod that stays Pending was refused by the scheduler instead.
    frequency: rare
    explains_in_subject: [pod.not-starting]
    proofs:
      - confidence: likely
        match:
          refusal: kubelet.allocation_refused
        unless_seen:
          # Refused pods stay listed long after the fault.
          over: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: "!refusal.pasted && over.pod == refusal.pod && over.phase == 'Failed'"}
        summary: "The kubelet on {refusal.node ?? a node} refuses a pod: {refusal.reason}."
      - confidence: likely
        match:
          refused: {fact: k8s.pod, where: "refused.status.matches('(UnexpectedAdmission|TopologyAffinity|SMTAlignment)Error')"}
        optional:
          short: {fact: k8s.workload, join: {workload: refused.workload}, where: short.ready < short.desired}
        where: refused.pasted || has(short.name)
        summary: The kubelet refuses {refused.name} with {refused.status}.
        subjects: ['pod/{refused.namespace}/{refused.name}', '{refused.workload}']
    next:
      - {command: 'kubectl describe node {node}', why: A device with capacity and nothing allocatable has no healthy plugin.}
    fix:
      - For a device, get its plugin running on the node. A controller then replaces the refused pod; a bare pod must be made again.
      - For CPUs, ask for whole cores that fit one NUMA node, or set `topologyManagerPolicy` to `best-effort` in %{KUBELET_CONFIG}.
    links: ['https://kubernetes.io/docs/concepts/extend-kubernetes/compute-storage-net/device-plugins/']
