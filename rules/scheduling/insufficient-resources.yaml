format: 1
rules:
  - id: scheduling.insufficient-resources
    kind: cause
    title: No node has room for the pod's requests
    about: >-
      The scheduler adds up what pods request, not what they use, so an idle node can be full. A
      request with a wrong unit, such as 500 cores for 500m, fits nowhere. A quota would have kept the
      pod from being created at all.
    frequency: common
    explains_in_subject: [pod.pending]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.replace('Insufficient pods', '').contains('Insufficient ')"}
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
          asking: {fact: k8s.container, join: {pod: refusal.pod, namespace: refusal.namespace}, where: asking.pod == refusal.pod && !asking.init && asking.requests.size() > 0}
        summary: >-
          No eligible node has enough {refusal.reasons.replace('Insufficient pods', '').find('Insufficient ([^ ,]+)')} left
          for {refusal.pod ?? the pod}, which requests {asking.requests ?? more than is free}.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
    ruled_out:
      - match:
          other: scheduler.no_node_fits
        summary: The scheduler gives other reasons.
    next:
      - {command: kubectl describe nodes | grep -A 8 'Allocated resources', why: It shows what is already requested on each node.}
    fix:
      - Lower the requests of {owner.workload ?? the workload}, free some on a node, or add a node that is large enough.
    links: ['https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/#troubleshooting']
