format: 1
rules:
  - id: storage.volume-node-conflict
    kind: cause
    title: The pod's volume is tied to nodes that cannot take it
    about: >-
      A zonal disk or a local volume can be used only from certain nodes. If those are gone, full or
      excluded by the pod's own rules, the claim is bound and the pod still cannot be placed.
    frequency: rare
    explains_in_subject: [pod.pending]
    proofs:
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.matches("volume node affinity conflict|PersistentVolume's node affinity|no available volume zone|NoVolumeZoneConflict")
              && !refusal.reasons.matches('Insufficient|Too many')
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        summary: The volume of {refusal.pod ?? the pod} cannot be used from any node that could run it.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
    ruled_out:
      - match:
          other: scheduler.no_node_fits
        summary: The scheduler gives other reasons.
    next:
      - {command: kubectl describe pv | grep -A 4 'Node Affinity', why: It names the zone or node of each volume.}
    fix:
      - 'Provide a schedulable node where the volume is. For new claims, use a class with `volumeBindingMode: WaitForFirstConsumer`.'
    links: ['https://kubernetes.io/docs/concepts/storage/storage-classes/#volume-binding-mode']
