format: 1
rules:
  - id: scheduling.taint-not-tolerated
    kind: cause
    title: Every eligible node has a taint that the pod does not tolerate
    about: >-
      A NoSchedule taint reserves a node for pods that tolerate it. The control plane's own taint is to
      blame only in a cluster without workers. Taints under node.kubernetes.io, and those of network
      plugins and cloud providers, are set by controllers and go away with the node's own fault.
    explains_in_subject: [pod.pending]
    proofs:
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.split('taint {').filter(part, part.matches('^[^ ]+: ') && !part.matches('^node(-role)?[.]')).size() > 0
              && !refusal.reasons.matches("Insufficient|Too many|didn't (match|have|find|satisfy)|volume|taint [{]node[.]")
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        summary: "{refusal.pod ?? The pod} tolerates the taints of no eligible node: {refusal.reasons}."
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: refusal.reasons.matches('[tT]aint') && !refusal.reasons.matches('Insufficient|Too many|pods? (anti-)?affinity|free ports|volume')
          reserved: {fact: k8s.node, where: "reserved.taints.exists(taint, !taint.matches('^node(-role)?[.]|PreferNoSchedule$'))"}
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
          spec: {fact: k8s.pod_spec, join: {pod: refusal.pod, namespace: refusal.namespace}, where: spec.pod == refusal.pod && spec.node_selector.size() > 0}
        where: >-
          (!refusal.reasons.contains('taint {') || reserved.taints.exists(taint, !taint.matches('^node(-role)?[.]') && refusal.reasons.contains('{' + taint.find('^[^=:]+'))))
          && (has(spec.object) ? spec.node_selector.all(key, reserved.labels[key] == spec.node_selector[key]) : !reserved.control_plane && !refusal.reasons.contains('taint {node.'))
        summary: "{reserved.name} could take {refusal.pod ?? the pod}, but has the taint {reserved.taints}."
        nodes: [reserved.name]
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.matches("^([0-9]+ node.s. had (untolerated )?taint .node-role[.][^}]*.(, that the pod didn't tolerate)?(, )?)+[.]*$")
              && (refusal.reasons.startsWith(string(refusal.total) + ' ') || refusal.reasons.split('taint').size() > 2)
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        summary: Every node is a control-plane node, and {refusal.pod ?? the pod} does not tolerate their taint.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
        fix:
          - Join a worker, or let the control plane run workloads with `kubectl taint nodes --all node-role.kubernetes.io/control-plane-`. Before 1.24 the key ends in `master`.
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.split('taint {').exists(part, part.matches('^[^ ]+: ') && !part.matches('^node(-role)?[.]'))
              && !refusal.reasons.matches('Insufficient|Too many|pods? (anti-)?affinity|free ports|volume')
          spec: {fact: k8s.pod_spec, join: {pod: refusal.pod, namespace: refusal.namespace}, where: spec.pod == refusal.pod && spec.node_selector.size() > 0}
          wanted:
            fact: k8s.node
            where: "!has(wanted.taints) && !wanted.unschedulable && spec.node_selector.all(key, wanted.labels[key] == spec.node_selector[key])"
        summary: "{wanted.name} has the labels that {refusal.pod} asks for, so a taint keeps it off: {refusal.reasons}."
        nodes: [wanted.name]
        subjects: ['{spec.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
      # Newer schedulers do not name the taint, which may then be that of a node in trouble.
      - confidence: likely
        match:
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.matches('^[0-9]+ node.s. had untolerated taint.s.[.]*$') && !refusal.pod.orValue('').matches('dns|calico|tigera|cilium|hubble')"}
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        unless_seen:
          unready: k8s.node.not_ready
          network: kubelet.network_not_ready
          unwell: {fact: k8s.node, where: "unwell.taints.exists(taint, taint.matches('^node[.]'))"}
          pressure: {fact: k8s.node_condition, where: "pressure.condition.endsWith('Pressure') && pressure.status == 'True'"}
          disk: kubelet.disk_pressure
        summary: Every node has a taint that {refusal.pod ?? the pod} does not tolerate. The scheduler does not say which.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
        fix:
          - If the taint reserves the node, add a toleration to {owner.workload ?? the workload} or join a worker. If it starts with `node.`, mend the node's own fault, and it goes away.
      - confidence: possible
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.matches('had taints|taint[(]s[)]|PodToleratesNodeTaints')
              || refusal.reasons.split('taint {').exists(part, part.matches('^[^ ]+: ') && !part.matches('^node(-role)?[.]'))
        unless_seen:
          unready: k8s.node.not_ready
          network: kubelet.network_not_ready
        summary: "Taints keep {refusal.pod ?? the pod} off some nodes: {refusal.reasons}."
        nodes: []
    ruled_out:
      - match:
          other:
            fact: scheduler.no_node_fits
            where: >-
              !other.reasons.matches('had taints|taint[(]s[)]|Taints') && !other.reasons.replace('taint {node', '').contains('taint {')
        summary: The scheduler gives other reasons.
    clues:
      - match:
          init: paste.command.kubeadm_init
        unless_seen:
          join: {fact: paste.command, where: "'join' in join.arguments || 'taint' in join.arguments"}
        weight: 6
        summary: The cluster was just made, and nothing shows a worker beside its tainted control plane.
    next:
      - command: kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints
        why: It shows each node's taints, to compare with the pod's tolerations.
    fix:
      - Add a toleration to {owner.workload ?? the workload}, or remove the taint with `kubectl taint node {node} {reserved.taints.filter(taint, !taint.matches('^node(-role)?[.]|PreferNoSchedule$')).map(taint, taint + '-') ?? <key>-}`.
    links: ['https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/']
