format: 1
signals:
  - id: csi.driver_unknown
    source:
      - binary kubelet 1.34.3
      - kubernetes-csi/external-attacher pkg/controller/csi_handler.go
      - kubernetes-csi/external-provisioner pkg/controller/topology.go
    patterns:
      - 'driver name (?<driver>[\w.-]+) not found in the list of registered CSI drivers'
      - 'CSINode (?<on>%{NAME}) does not contain driver (?<driver>[\w.-]*\w)'
      - 'no topology key found (?:on CSINode|for node) (?<on>%{NAME})'
    cleared_by: [csi.driver_registered]
  - id: csi.driver_registered
    source: ['binary kubelet 1.34.3']
    patterns: ['Register new plugin with name: (?<driver>[\w.-]+) at endpoint']
facts:
  - id: k8s.csi_node
    about: The CSI drivers that have registered with a node's kubelet.
    from: {group: storage.k8s.io, kind: CSINode, namespaced: false}
    fields:
      drivers: {path: 'spec.drivers[*].name', type: list of string, default: []}
    collect: kubectl get csinodes -o yaml
    samples:
      - text: |
          apiVersion: storage.k8s.io/v1
          kind: CSINode
          metadata: {name: w1}
          spec:
            drivers: [{name: disks.example.org, nodeID: w1}]
        facts: [{name: w1, drivers: [disks.example.org]}]
rules:
  - id: storage.csi-driver-not-registered
    kind: cause
    title: The volume's CSI driver is not registered on the pod's node
    about: >-
      A driver's node plugin must run on each node that uses its volumes, and register in the kubelet's
      folder. It may not be installed, not tolerate the node's taints, crash, or look in /var/lib/kubelet
      where the distribution has another folder. The same message is usual for a minute after a boot.
    frequency: very-common
    explains_in_subject: [storage.volume-not-mounting, storage.claim-unbound]
    proofs:
      - confidence: likely
        match:
          missing: {fact: csi.driver_unknown, where: missing.pasted || missing.count > 7}
        optional:
          owner: {fact: k8s.pod, join: {pod: missing.pod, namespace: missing.namespace}, where: owner.pod == missing.pod}
        unless_seen:
          since: &since {fact: k8s.csi_node, where: since.name == missing.on.orValue(missing.node) && missing.driver in since.drivers}
          running: {fact: k8s.pod, join: {pod: missing.pod, namespace: missing.namespace}, where: running.pod == missing.pod && running.ready}
          moved: kubelet.root_dir_shown.unusual
          distribution: cluster.uses.own_kubelet_folder
        summary: &absent The driver {missing.driver ?? of the volume} is not registered on {missing.on.orValue(missing.node) ?? the pod's node}.
        nodes: ['missing.on.orValue(missing.node)']
        subjects: ['{owner.workload}', 'pod/{missing.namespace}/{missing.pod}']
      - confidence: possible
        match:
          stuck: symptom.storage.volume-not-mounting
          plugin: {fact: k8s.pod, join: {node: stuck.node}, where: "!plugin.ready && plugin.name.matches('csi-.*(node|plugin)|csi-plugin') && !plugin.name.matches('provisioner|controller')"}
        summary: The node plugin {plugin.name} is {plugin.status} and not ready.
      - confidence: possible
        match:
          missing: {fact: csi.driver_unknown, where: missing.pasted || missing.count > 7}
        unless_seen:
          since: *since
          running: {fact: k8s.pod, join: {pod: missing.pod, namespace: missing.namespace}, where: running.pod == missing.pod && running.ready}
        summary: *absent
        nodes: ['missing.on.orValue(missing.node)']
    clues:
      - weight: -7
        match:
          other: symptom
        unless_seen:
          stuck: symptom.storage.volume-not-mounting
        summary: No volume is seen to fail.
      - match:
          waiting: {fact: volume.operation_failed, where: "waiting.step.startsWith('Volume not attached') && waiting.text.contains('/csi/')"}
        weight: 8
        summary: Nothing has attached the volume, and no driver says why.
    ruled_out:
      - match:
          answer: {fact: volume.operation_failed.of_storage, where: "answer.step.startsWith('Mount') && answer.text.matches('rpc error: code = (Internal|Aborted|InvalidArgument|NotFound|FailedPrecondition)')"}
        unless_seen:
          missing: csi.driver_unknown
          elsewhere: {fact: symptom.storage.volume-not-mounting, where: elsewhere.pod != answer.pod}
        summary: The driver on the node answers the kubelet's call for {answer.volume}.
    next:
      - {command: 'kubectl get csinode {node} -o yaml', why: It lists the drivers that have registered there.}
      - {command: kubectl get pods -A -o wide | grep -i csi, why: 'A node plugin must run on that node, with all its containers ready.'}
    fix:
      - Install {missing.driver ?? the driver}, or let its DaemonSet run on {node ?? the node} by a toleration or its node selector. If its pod fails, the log of its registrar says why.
      - If the kubelet's folder is not /var/lib/kubelet, as on MicroK8s and k0s, give the driver's chart the real one.
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/']
