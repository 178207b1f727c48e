format: 1
signals:
  - id: calico.own_node_unknown
    patterns: ['resource does not exist: Node\((?<name>[^)\s]+)\)']
    source: [projectcalico/calico libcalico-go/lib/errors/errors.go, projectcalico/calico libcalico-go/lib/backend/model/resource.go]
rules:
  - id: calico.node-name-mismatch
    kind: cause
    title: Calico knows a node by another name than the kubelet does
    about: >-
      calico-node takes its name from `NODENAME`, else from /var/lib/calico/nodename, else from the host's name, and the CNI
      plugin reads that file. After a rename, or on a cloned machine, they look up a Node that does not exist. A Node that
      was deleted while its machine runs on gives the same message.
    frequency: rare
    uses: [calico]
    afflicts: [calico, canal]
    explains_on_node: [pod.sandbox-failing, cni.agent-down, calico.node-not-running]
    proofs:
      - confidence: likely
        match:
          lookup: {fact: calico.own_node_unknown, printed_by: [calico, canal, kubelet, containerd, crio, docker, multus], where: "lookup.text.matches('(?i)sandbox|\\\\(add\\\\)|cni|ipam|startup|to set up pod')"}
        where: "!lookup.component.orValue('').contains('kube-controllers')"
        unless_seen:
          real: {fact: k8s.node, join: {name: lookup.name}}
        summary: Calico looks for the Node {lookup.name}, which does not exist.
      - confidence: possible
        weight: 8
        risk_without_harm: true
        match:
          stored: calico.node_name
          listed: k8s.node
        absent:
          real: {fact: k8s.node, join: {name: stored.name}}
        summary: Calico's file on {stored.node ?? a node} names {stored.name}, and there is no such Node.
      - confidence: likely
        match:
          stored: {fact: calico.node_name, where: stored.pasted}
          listed: k8s.node
          report: paste.report
        absent:
          real: {fact: k8s.node, join: {name: stored.name}}
        summary: Calico's file on {stored.node ?? a node} names {stored.name}, and there is no such Node.
    ruled_out:
      - match: {failure: kubelet.sandbox_failed.at_length}
        summary: The sandbox fails with another message.
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: cat /var/lib/calico/nodename, node: node, why: It must be the name that kubectl lists for this node.}
    fix:
      - Let `NODENAME` in calico-node come from `spec.nodeName`, and restart its pod, which writes the file anew.
      - If the Node was deleted, restart the kubelet so that it registers again.
    links: ['https://docs.tigera.io/calico/latest/reference/configure-calico-node']
