format: 1
signals:
  - id: iscsi.initiator_unusable
    source: ['longhorn/longhorn-manager app/daemon.go', 'binary iscsiadm 2.1.8', 'binary kubelet 1.34.3']
    # The wordings of nsenter, chroot and shells were not checked.
    unchecked: true
    patterns:
      - 'make sure you have iscsiadm/open-iscsi installed'
      - '(?:failed to execute|failed to run command) .?iscsiadm.?: No such file'
      - 'iscsiadm"?: (?:executable file not found|command not found|not found)'
      - 'iscsid is not running\. Could not start'
      - 'can not connect to iSCSI daemon'
      - 'Cannot perform discovery\. (?:Initiatorname required|Invalid Initiatorname)'
      - 'failed to get any path for iscsi disk.{0,200}executable file not found'
  - id: longhorn.iscsi_package_missing
    source: ['longhorn/longhorn-manager controller/monitor/environment_check_monitor.go']
    patterns: ['Missing packages: \[[^\]]*iscsi']
rules:
  - id: storage.iscsi-tools-missing
    kind: cause
    title: A node lacks a working iSCSI initiator
    about: >-
      Longhorn, OpenEBS and the drivers of storage arrays call the node's own iscsiadm, which needs iscsid
      and an initiator name. Minimal images have none of them. Longhorn's manager exits at once without
      them; other drivers fail at the first mount.
    frequency: rare
    afflicts: [longhorn, csi, openebs, trident]
    explains_in_subject: [storage.volume-not-mounting, pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          failure: {fact: iscsi.initiator_unusable, where: "failure.pasted || has(failure.pod) || failure.text.contains('Volume')"}
        optional:
          owner: {fact: k8s.pod, join: {pod: failure.pod, namespace: failure.namespace}, where: owner.pod == failure.pod}
        summary: iscsiadm is missing on {failure.node ?? a node}, or has no daemon to talk to.
        subjects: ['{owner.workload}', 'pod/{failure.namespace}/{failure.pod}']
      - confidence: likely
        risk_without_harm: true
        match:
          check: longhorn.iscsi_package_missing
        summary: Longhorn finds no iSCSI package on {check.node ?? a node}.
      - confidence: likely
        match:
          stuck: symptom.storage.volume-not-mounting
          unit: {fact: host.service, join: {node: stuck.node}, where: "unit.pasted && unit.name.startsWith('iscsid') && (unit.load_state in ['not-found', 'masked'] || unit.state == 'failed')"}
        summary: A volume does not attach or mount, and {unit.node ?? the node} has no iscsid that could start.
      - confidence: possible
        weight: 8
        match:
          # Its socket may start it on demand.
          unit: {fact: host.service, where: "unit.pasted && unit.name.startsWith('iscsid') && unit.state != 'active'"}
        summary: iscsid is not running on {unit.node ?? the node}.
    next:
      - {command: iscsiadm --version; systemctl status iscsid; cat /etc/iscsi/initiatorname.iscsi, node: node, not_for: [talos], why: All three must be there.}
      - {command: 'talosctl -n {node} get extensions', for: [talos], why: iscsi-tools must be among them.}
    fix:
      - do: On every node, install open-iscsi (Debian, Ubuntu, SUSE) or iscsi-initiator-utils (RHEL), and run `systemctl enable --now iscsid`.
        not_for: [talos]
      - do: Upgrade the nodes to an image with the iscsi-tools extension.
        for: [talos]
    links: ['https://github.com/longhorn/website/blob/master/content/kb/troubleshooting-open-iscsi-on-rhel.md']
