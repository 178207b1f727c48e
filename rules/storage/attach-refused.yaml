format: 1
signals:
  - id: volume.attach_limit
    source: ['binary kubelet 1.34.3', 'kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go']
    # The clouds' own wordings are known from reports only.
    unchecked: true
    patterns:
      - 'Node has reached its volume attachment limit'
      - 'Attachment limit exceeded for volume'
      - 'AttachmentLimitExceeded|MaximumDataDisksExceeded|maximum_persistent_disks'
      - 'maximum number of data disks allowed to be attached'
      - 'maximum allowed number of disk devices'
  - id: volume.attach_error
    source: ['kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller.go', 'binary kube-controller-manager 1.34.3']
    patterns:
      - '[Cc]ould not attach volume "[^" ]+" to node "[^" ]+": (?<reason>.{1,400})'
      - 'AttachVolume\.Attach failed for volume "[^" ]+"[^:]{0,300}: (?<reason>.{1,400})'
    cleared_by: [volume.operation_succeeded]
facts:
  - id: k8s.attach_failure
    about: A VolumeAttachment that holds an error.
    from: {group: storage.k8s.io, kind: VolumeAttachment, namespaced: false}
    fields:
      reason: {path: status.attachError.message, required: true}
      attached: {path: status.attached, type: bool}
      volume: {path: spec.source.persistentVolumeName}
      wanted_on: {path: spec.nodeName}
    cite: reason
    lists: false
    samples:
      - text: |
          apiVersion: storage.k8s.io/v1
          kind: VolumeAttachment
          metadata: {name: csi-41c7}
          spec: {nodeName: w1, source: {persistentVolumeName: pv-1}}
          status: {attached: false, attachError: {message: no free slot}}
        facts: [{volume: pv-1, wanted_on: w1, reason: no free slot}]
rules:
  - id: storage.attach-refused
    kind: cause
    title: The platform will not attach the disk to the node
    about: >-
      A machine takes only so many disks, and a disk must exist, lie in the machine's zone, and be usable
      with the driver's rights and keys. The platform's own error says which. "Multi-Attach" is Kubernetes
      waiting for another node instead, and a time-out means that the driver's controller did not answer.
    frequency: common
    explains_in_subject: [storage.volume-not-mounting, pod.pending, scheduling.insufficient-resources]
    proofs:
      - confidence: likely
        match:
          limit: volume.attach_limit
        optional:
          owner: {fact: k8s.pod, join: {pod: limit.pod, namespace: limit.namespace}, where: owner.pod == limit.pod}
        summary: "{limit.node ?? The node} has as many disks attached as it can take."
        subjects: ['{owner.workload}', 'pod/{limit.namespace}/{limit.pod}']
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.matches('exceed max volume count|MaxVolumeCount')
              && (!refusal.reasons.matches('Insufficient|Too many')
              || int(refusal.reasons.find('([0-9]+) node.s. exceed max')) > int(refusal.reasons.find('([0-9]+) (?:Insufficient|Too many)')))
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        summary: The nodes that could run {refusal.pod ?? the pod} have as many disks attached as they can take.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          error:
            fact: volume.attach_error.by_platform
            where: &refused >-
              error.reason.matches(r'(?i)Unauthorized|not authorized|AccessDenied|AuthorizationFailed|Forbidden|PermissionDenied|InvalidVolume|ZoneMismatch|same (availability )?zone|NotFound|not found|could not be found|InvalidParameter|InvalidArgument|OperationNotAllowed|ResourceExhausted|exceeded limit|KMS|not supported|cannot be (attached|used)|StatusCode[:=] ?40[0349]|Error 40[034]|DoesntSupport')
        optional:
          owner: {fact: k8s.pod, join: {pod: error.pod, namespace: error.namespace}, where: owner.pod == error.pod}
        summary: &says "The volume of {error.pod ?? a pod} is not attached: {error.reason}"
        nodes: []
        subjects: ['{owner.workload}', 'pod/{error.namespace}/{error.pod}']
      - confidence: likely
        match:
          error: {fact: k8s.attach_failure, where: "error.pasted && !error.attached.orValue(false) && !error.reason.matches('(?i)csinode|VolumeInUse|already (attached|being used)|longhorn')"}
        where: *refused
        summary: "{error.volume ?? A volume} is not attached: {error.reason}"
        nodes: []
      - confidence: possible
        match:
          error: volume.attach_error.by_platform
        summary: *says
        nodes: []
      - confidence: possible
        match:
          attachment: {fact: k8s.attach_failure, where: "!attachment.attached && !attachment.reason.contains('does not contain driver')"}
        summary: "{attachment.volume ?? A volume} is not attached to {attachment.wanted_on ?? its node}: {attachment.reason}"
        nodes: []
    clues:
      - weight: -6
        match:
          other: symptom
        unless_seen:
          stuck: symptom.storage.volume-not-mounting
        summary: No volume is seen to fail.
    ruled_out:
      - match:
          mount: {fact: volume.operation_failed.of_storage, where: "mount.step in ['MountVolume.MountDevice', 'MountVolume.SetUp']"}
        unless_seen:
          error: volume.attach_error
          attachment: k8s.attach_failure
          elsewhere: {fact: symptom.storage.volume-not-mounting, where: elsewhere.pod != mount.pod}
        summary: The kubelet has gone on to mount {mount.volume}, which it does only after any attachment.
    next:
      - {command: kubectl get volumeattachments -o yaml, why: '`attachError` has the platform''s whole answer, and the list shows how many disks each node has.'}
    fix:
      - At the limit, add nodes or use a machine type that takes more disks. Network interfaces may count against it, so see that the driver reports the real limit.
      - Otherwise act on the platform's error. Give the driver's controller the right that it names, or correct the volume's id or zone.
    links: ['https://kubernetes.io/docs/concepts/storage/storage-limits/']
views:
  - id: volume.attach_error.by_platform
    about: A failed attach whose reason is not one of those that other rules name.
    fact: volume.attach_error
    where: >-
      (it.pasted || it.count > 3)
      && !it.reason.matches(r'(?i)does not contain driver|csinode|volumeattachments?\.storage|operation with the given|not scheduled|ready for workloads|longhorn|iscsiadm|VolumeInUse|already attached|already being used')
