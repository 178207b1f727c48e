format: 1
views:
  - id: k8s.pod.dns_server
    about: A pod of the cluster's DNS.
    fact: k8s.pod
    where: it.name.matches('^(rke2-coredns-rke2-)?(coredns|kube-dns)-') && !it.name.contains('autoscaler')
rules:
  - id: dns.replicas-on-lost-node
    kind: cause
    title: Every DNS pod is on one node, and that node is down
    about: >-
      DNS pods that were started while the cluster had one node stay there. When it is lost, lookups fail
      everywhere until the pods are evicted, which takes five minutes and a working control plane. Why the
      node is down is the deeper question.
    frequency: rare
    explains: [dns.timeout]
    proofs:
      - confidence: likely
        match:
          lost: k8s.node.not_ready
          dns: &lost {fact: k8s.pod.dns_server, where: dns.node == lost.name}
          well: k8s.node.ready
          harm: symptom.dns.timeout
        unless_seen: &only
          other: {fact: k8s.pod.dns_server, where: other.node.orValue('') != lost.name && other.status != 'Pending'}
        summary: The only DNS pods are on {lost.name}, which is not ready.
        nodes: [lost.name]
      - confidence: possible
        weight: 8
        match: {lost: k8s.node.not_ready, dns: *lost, well: k8s.node.ready, report: paste.report}
        where: dns.pasted
        unless_seen: *only
        summary: The only DNS pods are on {lost.name}, which is not ready.
        nodes: [lost.name]
    clues:
      - weight: -3
        match:
          other: symptom
        summary: The DNS pods are not seen on a lost node.
    ruled_out:
      - match:
          dns: {fact: k8s.pod.dns_server, where: dns.ready}
          well: {fact: k8s.node.ready, where: well.name == dns.node}
        summary: "{dns.name} runs on {well.name}, which is ready."
    next:
      - {command: kubectl get pods -A -o wide | grep -E 'coredns|kube-dns', why: It shows their nodes.}
    fix:
      - Run `kubectl -n %{DNS_NAMESPACE} rollout restart deployment %{COREDNS}`, so that pods start on the nodes that are left.
      - Keep at least two replicas, and spread them over nodes with a topology spread constraint.
    links: ['https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/']
