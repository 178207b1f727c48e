format: 1
signals:
  - id: kubelet.manifest_rejected
    patterns:
      - 'couldn.t parse as pod\((?<reason>.{1,200}?)\), please check config file" path="(?<file>[^"]+)"'
      - '(?<file>/[\w./-]+): couldn.t parse as pod\((?<reason>.{1,200}?)(?:\), please check|$|, error found in)'
      - '(?:Could not process manifest file|t process config file "(?<file>[^"]+)").{0,20}(?<reason>invalid pod: .{1,160}|static pods may not reference \w+)'
      - '(?<file>/[\w./-]+): (?<reason>couldn.t parse as pod)'
    source: ['binary kubelet 1.34.3']
rules:
  - id: control-plane.manifest-unparsable
    kind: cause
    title: The kubelet cannot read a static pod's manifest
    about: >-
      After a slip in an edit, such as a tab or a wrong indent, the kubelet drops the pod. No container is made, so
      there is no crash and no log but the kubelet's, and the component just vanishes. A stray file that is no pod
      gives the same message and does no harm.
    frequency: rare
    explains: [api.unreachable, etcd.unhealthy, scheduling.scheduler-down, control-plane.controller-manager-down]
    proofs:
      - confidence: likely
        match:
          bad: {fact: kubelet.manifest_rejected, printed_by: [kubelet], where: "bad.file.orValue('/etcd.yaml').matches('/(etcd|kube-(apiserver|controller-manager|scheduler|vip))[.](ya?ml|json|manifest)$')"}
        summary: &summary "The kubelet on {bad.node ?? a node} cannot use {bad.file ?? a manifest}: {bad.reason}"
      - confidence: possible
        weight: 0
        match:
          bad: {fact: kubelet.manifest_rejected, printed_by: [kubelet], where: bad.pasted}
        summary: *summary
      - confidence: likely
        match:
          bad: {fact: kubelet.manifest_rejected, printed_by: [kubelet], where: "bad.pasted && bad.file.matches('[.](ya?ml|json)$') && bad.reason.matches('yaml: |json: |invalid pod')"}
        unless_seen:
          other: {fact: symptom, where: "!other.id.startsWith('program.')"}
        summary: *summary
    next:
      - {command: 'kubectl annotate --local -f {bad.file} parsed=yes -o name', node: node, why: It names the line that does not parse.}
    fix:
      - Correct {bad.file ?? the manifest}; the kubelet reads it again within 20 seconds. Keep copies and other files outside the manifests folder.
    links: [https://kubernetes.io/docs/tasks/configure-pod-container/static-pod/]
