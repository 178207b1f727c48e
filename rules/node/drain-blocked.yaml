format: 1
signals:
  - id: api.eviction_refused
    patterns:
      - '[Cc]annot evict pod as it would violate'
      - 'has more than one PodDisruptionBudget'
      - 'The disruption budget \S+ needs \d+ healthy pods and has \d+ currently'
      - 'would violate the pod.{1,6}s disruption budget'
      - 'Eviction failed with Too many Requests error'
      - 'evicting pod violates a PDB'
    source: [binary kube-apiserver 1.34.3, kubernetes-sigs/karpenter pkg/controllers/node/termination/terminator/eviction.go]
    unchecked: true
  - id: karpenter.budget_in_the_way
    patterns: ['(?:pdb|PDB) (?:\S+ )?prevents pod evictions']
    source: [kubernetes-sigs/karpenter pkg/controllers/state/statenode.go]
  - id: kubectl.node_drained
    patterns: ['^node/\S+ drained$']
    source: [binary kubectl 1.34.3]
  - id: node.drain_gave_up
    patterns:
      - 'error when evicting pods?\W.{0,160}global timeout reached'
      - 'PodEvictionFailure\b'
      - 'not enough pod disruption budget to move'
      - 'failed to drain node:? \S+ after '
      - 'Failed to drain node, \d+ pods are waiting to be evicted'
    source: [binary kubectl 1.34.3, awsdocs/amazon-eks-user-guide latest/ug/nodes/managed-node-update-behavior.adoc]
    unchecked: true
rules:
  - id: node.drain-blocked
    kind: cause
    title: A disruption budget allows no eviction, so the node cannot be drained
    about: >-
      A drain evicts pods only as their budgets allow, and retries for ever. A budget that wants as many pods as
      exist never allows one, and neither does one whose other pods are not ready; then those are the deeper
      fault. Refusals for a minute, while a replacement starts, are normal.
    frequency: common
    proofs:
      - confidence: likely
        match:
          refusal: {fact: api.eviction_refused, where: refusal.pasted || refusal.count > 60}
        optional:
          budget: {fact: k8s.disruption_budget, where: "budget.allowed == 0 && budget.pods.orValue(1) > 0 && refusal.text.contains(budget.namespace.orValue(''))"}
        unless_seen:
          done: {fact: kubectl.node_drained, join: {path: refusal.path}, where: done.line > refusal.line}
        summary: The API server refuses an eviction because of {budget.name ?? a disruption budget}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          budget: {fact: k8s.disruption_budget, where: budget.pasted && budget.allowed == 0 && budget.pods.orValue(1) > 0}
          cordoned: {fact: k8s.node, where: cordoned.unschedulable}
        summary: "{cordoned.name} is cordoned, and the budget {budget.name} allows no eviction."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          held: {fact: karpenter.budget_in_the_way, where: held.pasted}
        summary: Karpenter leaves a node in place, because a budget allows no eviction.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          budget: {fact: k8s.disruption_budget, where: budget.pasted && budget.allowed == 0 && budget.pods.orValue(1) > 0}
          report: paste.report
        unless_seen:
          other: symptom
        summary: The budget {budget.name} allows no eviction.
        nodes: []
      - confidence: likely
        match:
          budget: {fact: k8s.disruption_budget, where: budget.pasted && budget.allowed == 0 && budget.pods.orValue(1) > 0}
        optional:
          gave_up: node.drain_gave_up
          held: karpenter.budget_in_the_way
          typed: {fact: paste.command, where: "typed.program == 'kubectl' && 'drain' in typed.arguments && !typed.quoted"}
        where: has(gave_up.line) || has(held.line) || has(typed.line)
        unless_seen:
          done: kubectl.node_drained
          unevictable: {fact: failure, where: "unevictable.message.matches('cannot delete (DaemonSet|Pods)|waiting for pod .* to terminate')"}
        summary: A node is not emptied, and the budget {budget.name} allows no eviction.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          gave_up: {fact: node.drain_gave_up, where: gave_up.pasted}
        summary: A node's pods could not be evicted.
        nodes: []
      - confidence: likely
        match:
          held: {fact: karpenter.budget_in_the_way, where: held.pasted}
          gave_up: node.drain_gave_up
        summary: Karpenter cannot empty a node, because a budget allows no eviction.
        nodes: []
      - confidence: likely
        match:
          budget: {fact: k8s.disruption_budget, where: budget.pasted && budget.allowed == 0 && budget.pods.orValue(1) > 0}
          cordoned: {fact: k8s.node, where: cordoned.unschedulable && cordoned.ready == 'True'}
          report: paste.report
        unless_seen:
          other: symptom
          done: kubectl.node_drained
        summary: "{cordoned.name} is cordoned, and the budget {budget.name} allows no eviction."
        nodes: []
    next:
      - {command: kubectl get pdb -A, why: It shows which budgets allow no disruption.}
    fix:
      - Get the budget's other pods ready, or add a replica that can run on another node.
      - Or loosen the budget, so that `maxUnavailable` is at least 1, and see that only one budget selects each pod.
    links: ['https://kubernetes.io/docs/concepts/workloads/pods/disruptions/']
