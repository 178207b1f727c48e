format: 1
signals:
  - id: kubelet.sysctl_forbidden
    patterns:
      - 'forbidden sysctl: "?(?<sysctl>[\w./*-]+)"?(?: not (?:\w+listed|allowed with host)|(?: not)?$)'
      - '^[Rr]eason: SysctlForbidden$'
    source: [binary kubelet 1.34.3]
rules:
  - id: kubelet.sysctl-not-allowed
    kind: cause
    title: A pod asks for a sysctl that the kubelet forbids
    about: >-
      The scheduler knows nothing of sysctls, so the pod is placed and then refused. Its controller makes
      another at once, and failed pods pile up. Network sysctls are never allowed on the host's network.
    frequency: rare
    explains_in_subject: [pod.not-starting]
    proofs:
      - confidence: likely
        match:
          refusal: kubelet.sysctl_forbidden
        unless_seen:
          # Refused pods stay listed long after the fault.
          over: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: "!refusal.pasted && over.pod == refusal.pod && over.phase == 'Failed'"}
        summary: The kubelet on {refusal.node ?? a node} refuses a pod that sets {refusal.sysctl ?? a forbidden sysctl}.
      - confidence: likely
        match:
          refused: {fact: k8s.pod, where: refused.status == 'SysctlForbidden'}
        optional:
          short: {fact: k8s.workload, join: {workload: refused.workload}, where: short.ready < short.desired}
        where: refused.pasted || has(short.name)
        summary: The kubelet refuses {refused.name} for one of its sysctls.
        subjects: ['pod/{refused.namespace}/{refused.name}', '{refused.workload}']
    next:
      - {command: 'kubectl -n {namespace} describe pod {pod}', why: Its message names the sysctl.}
    fix:
      - Take the sysctl out of the pod's `securityContext`, or list it under `allowedUnsafeSysctls` in %{KUBELET_CONFIG} and restart the kubelet.
    links: ['https://kubernetes.io/docs/tasks/administer-cluster/sysctl-cluster/']
