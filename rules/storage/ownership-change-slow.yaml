format: 1
signals:
  - id: volume.ownership_slow
    source: ['binary kubelet 1.34.3']
    patterns:
      - 'Setting volume ownership for \S+ (?:and fsGroup set|is taking longer than expected)'
      - 'Setting volume ownership for \S+, processed \d+ files'
rules:
  - id: storage.ownership-change-slow
    kind: cause
    title: The kubelet changes the owner of every file before each mount
    about: >-
      With `fsGroup`, the kubelet walks the whole volume each time that a pod starts. With millions of
      files that takes from minutes to hours, while the volume is attached and no error shows. Old kubelets
      print the warning for every such volume, however small.
    frequency: rare
    explains_in_subject: [storage.volume-not-mounting]
    proofs:
      - confidence: likely
        match:
          walk: {fact: volume.ownership_slow, where: "!walk.text.contains('and fsGroup set') && (walk.pasted || has(walk.pod))"}
        optional:
          owner: {fact: k8s.pod, join: {pod: walk.pod, namespace: walk.namespace}, where: owner.pod == walk.pod}
        where: "!owner.ready.orValue(false)"
        summary: &walks The kubelet on {walk.node ?? a node} is still changing the owner of a volume's files.
        subjects: ['{owner.workload}', 'pod/{walk.namespace}/{walk.pod}']
      - confidence: likely
        match:
          walk: {fact: volume.ownership_slow, where: "!walk.text.matches('~(configmap|secret|projected|empty-dir|downward-api)')"}
          wait: {fact: volume.wait_expired, join: {node: walk.node}, where: "!wait.volumes.matches('kube-api-access-|-token-')"}
        unless_seen:
          error: {fact: volume.operation_failed.of_storage, join: {node: walk.node}}
        summary: *walks
        subjects: ['pod/{wait.namespace}/{wait.pod}']
      - confidence: likely
        match:
          walk: {fact: volume.ownership_slow, where: "walk.pasted && walk.text.matches('~(csi|aws-ebs|gce-pd|azure-disk|rbd|iscsi|cinder)/')"}
          wait: {fact: failure, where: "wait.message.matches('Unable to (attach or )?mount volumes.*(timed out waiting|deadline exceeded|timeout expired)')"}
        unless_seen:
          error: volume.operation_failed
        summary: *walks
      - confidence: likely
        match:
          walk: {fact: volume.ownership_slow, where: "walk.pasted && walk.text.contains('~csi/')"}
        unless_seen:
          other: {fact: symptom, where: "!(other.id in ['pod.not-starting', 'storage.volume-not-mounting'])"}
          error: volume.operation_failed
          said: {fact: failure, where: "said.line != walk.line && said.source != 'pod'"}
        summary: The kubelet changes the owner of every file of a claim before the pod starts, and nothing else is seen to hold it up.
      - confidence: possible
        weight: 6
        match:
          walk: {fact: volume.ownership_slow, where: "walk.pasted && !walk.text.matches('~(configmap|secret|projected|empty-dir|downward-api)')"}
        summary: The kubelet warns that changing the owner of a volume's files may be slow.
    clues:
      - weight: 6
        match:
          wait: volume.wait_expired
          spec: {fact: k8s.pod_spec, join: {pod: wait.pod, namespace: wait.namespace}, where: spec.fs_group != ''}
        summary: "{spec.object} has an fsGroup, and its mount times out."
    next:
      - {command: "kubectl -n {namespace} get pod {pod} -o jsonpath='{{.spec.securityContext}}'", why: It shows fsGroup and its change policy.}
    fix:
      - 'Set `fsGroupChangePolicy: OnRootMismatch` in the pod''s security context, and let the present walk finish once.'
    links: ['https://kubernetes.io/docs/tasks/configure-pod-container/security-context/']
