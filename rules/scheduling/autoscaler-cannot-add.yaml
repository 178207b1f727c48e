format: 1
signals:
  - id: autoscaler.node_not_added
    patterns:
      - '[Pp]od didn.t trigger scale-up.{0,300}?(?<reason>max node group size reached|in backoff after failed scale-up|max cluster [a-z, ]+ limit reached|max total nodes in cluster reached)'
      - 'Node scale up in zones .{1,80} associated with this pod failed: (?<reason>[^.]{1,80})'
      - 'Scale-up failed for group \S+ (?<reason>.{1,160})'
      - 'Skipping node group \S+ - (?<reason>max size reached)'
      - 'Failed adding \d+ nodes .{0,200}?due to (?<reason>[\w.]{1,80})'
      - 'Disabling scale-up for node group .{0,200}errorCode=(?<reason>[\w.]+)'
      - '\b(?<reason>InsufficientInstanceCapacity|ZONE_RESOURCE_POOL_EXHAUSTED|ZonalAllocationFailed)(?::| -|"|\))'
    source: [kubernetes-sigs/cluster-autoscaler pkg/core/scaleup/orchestrator/orchestrator.go, kubernetes-sigs/cluster-autoscaler pkg/core/scaleup/orchestrator/skippedreasons.go, kubernetes-sigs/cluster-autoscaler pkg/core/scaleup/orchestrator/executor.go, kubernetes-sigs/cluster-autoscaler pkg/clusterstate/clusterstate.go]
    unchecked: true
  - id: autoscaler.no_fitting_group
    patterns: ['[Pp]od didn.t trigger scale-up']
    source: [kubernetes/autoscaler cluster-autoscaler/FAQ.md]
  - id: karpenter.node_not_added
    patterns:
      - '(?<reason>all available instance types exceed limits for (?:nodepool|provisioner))'
      - '(?:Failed to schedule pod,|could not schedule pod).{0,600}?(?<reason>no instance type (?:satisfied|which|met|has)[^,;(\[{]{0,80})'
      - '(?:creating instance|NodeClaim \S+ event:).{0,40}(?<reason>insufficient capacity), '
      - '(?<reason>all requested instance types were unavailable) during launch'
    source:
      - kubernetes-sigs/karpenter pkg/controllers/provisioning/scheduling/scheduler.go
      - kubernetes-sigs/karpenter pkg/controllers/provisioning/scheduling/nodeclaim.go
      - kubernetes-sigs/karpenter pkg/cloudprovider/types.go
      - aws/karpenter-provider-aws pkg/providers/instance/instance.go
    unchecked: true
rules:
  - id: scheduling.autoscaler-cannot-add
    kind: cause
    title: The node autoscaler cannot add a fitting node
    about: >-
      The pod fits no present node, and the group that would suit it is at its limit, or the cloud has no
      quota or no such machines left. The scheduler's own message names only the effect. If the autoscaler
      says that a new node would not fit either, look at the pod's requests and selectors first.
    frequency: rare
    explains_in_subject: [pod.pending, scheduling.insufficient-resources]
    proofs:
      - confidence: likely
        match:
          limit: autoscaler.node_not_added
        optional:
          waiting: {fact: k8s.pod.pending, join: {pod: limit.pod, namespace: limit.namespace}}
        where: limit.pasted || has(waiting.name)
        unless_seen:
          # A group at its limit is counted before the autoscaler asks whether it would suit the pod.
          unfit: {fact: scheduler.no_node_fits, join: {pod: limit.pod}, where: "!unfit.reasons.matches('Insufficient|Too many pods|anti-affinity') && limit.reason.matches('^max (node group|size)')"}
        summary: "The autoscaler adds no node for {limit.pod ?? the pod}: {limit.reason}."
        nodes: []
        subjects: ['{waiting.workload}', 'pod/{limit.namespace}/{limit.pod}']
      - confidence: likely
        match:
          limit: karpenter.node_not_added
        optional:
          waiting: {fact: k8s.pod.pending, join: {pod: limit.pod, namespace: limit.namespace}}
        where: limit.pasted || has(waiting.name)
        summary: "Karpenter adds no node: {limit.reason}."
        nodes: []
        subjects: ['{waiting.workload}', 'pod/{limit.namespace}/{limit.pod}']
      - confidence: possible
        weight: 0
        match:
          refusal: {fact: autoscaler.no_fitting_group, where: refusal.pasted}
        summary: The autoscaler finds no group whose new node would take {refusal.pod ?? the pod}.
        nodes: []
    ruled_out:
      - match:
          waiting: symptom.pod.pending
        unless_seen:
          refusal: autoscaler.no_fitting_group
          limit: autoscaler.node_not_added
          karpenter: karpenter.node_not_added
          running: {fact: k8s.pod, where: "running.name.matches('cluster-autoscaler|karpenter')"}
        summary: No node autoscaler is seen.
    next:
      - {command: 'kubectl -n kube-system get configmap cluster-autoscaler-status -o yaml', why: 'It shows each group''s size, limit and last error. For Karpenter, describe the NodePools and NodeClaims.'}
    fix:
      - Raise the limit of the node group or NodePool, or the cloud's quota, or allow other machine types and zones.
    links: [https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md]
