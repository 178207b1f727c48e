format: 1
signals:
  - id: mount.stale
    source: ['binary kubelet 1.34.3', 'binary libc.so.6 2.36']
    patterns:
      - '(?<reason>[Ss]tale (?:NFS )?file handle)'
      - '(?<reason>[Tt]ransport endpoint is not connected)'
rules:
  - id: storage.stale-mount
    kind: cause
    title: A mount has outlived its export or its FUSE daemon
    about: >-
      An NFS handle goes stale when the folder behind it is removed or the server is rebuilt. A FUSE mount
      dies with its daemon, which often runs in the CSI plugin's pod and is lost when that restarts.
      Restarting the container keeps the dead mount. Sockets also say "transport endpoint is not
      connected", so it counts only for a path.
    frequency: rare
    explains_in_subject: [storage.volume-not-mounting, pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          stale:
            fact: mount.stale
            where: >-
              (stale.pasted || stale.count > 3) && !stale.text.matches('(?i)overlay|getpeername|shutdown|socket|recv|(read|write) (tcp|udp|unix)')
              && (stale.text.matches(r'/kubelet/(pods|plugins)/|MountVolume|globalmount')
              || stale.reason.contains('handle') && (stale.pasted || has(stale.pod))
              || stale.text.matches(r'''(?i)(^|[ '"‘])/[^/ ]\S*:? \(?transport|connected: ['"]/'''))
        optional:
          owner: {fact: k8s.pod, join: {pod: stale.pod, namespace: stale.namespace}, where: owner.pod == stale.pod}
        summary: 'A mount on {stale.node ?? a node} is dead: "{stale.reason}".'
        subjects: ['{owner.workload}', 'pod/{stale.namespace}/{stale.pod}']
      - confidence: possible
        weight: 6
        match:
          source: {fact: failure, where: "source.message.matches('creating mount source path .*/kubelet/pods/.*: file exists')"}
        summary: A volume's folder can neither be seen nor made, as with a dead mount.
    clues:
      - weight: -3
        match:
          other: symptom
        summary: No error names a dead mount.
    next:
      - {command: "findmnt -t nfs,nfs4,ceph,cifs; grep fuse /proc/mounts", node: node, why: It lists the mounts that can go stale.}
      - {command: kubectl get pods -A -o wide | grep -i csi, why: A plugin that is younger than the pod has lost its FUSE mounts.}
    fix:
      - Restore the export if it is gone. Then recreate every pod on {node ?? the node} that uses the volume, so that it is mounted anew.
      - do: If the kubelet cannot let go of it, run `umount -l <path>` on the node. Never remove the folder while it is mounted.
        loses: writes that have not reached the server
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/#nfs']
