format: 1
signals:
  - id: mount.server_silent
    source:
      - binary mount.nfs 2.6.2
      - binary mount.cifs 7.0
      - binary iscsiadm 2.1.8
      - aws/efs-utils src/mount_efs/dns_resolver.py
      - aws/efs-utils src/efs_utils_common/network_utils.py
      - aws/efs-utils src/efs_utils_common/mount_utils.py
    patterns:
      - 'mount\.nfs4?: (?<reason>Connection timed out|Connection refused|No route to host|Network is unreachable)(?: for (?<server>[^\s:]+):)?'
      - 'mount\.nfs4?: (?<reason>Failed to resolve server) (?<server>[^\s:]+)'
      - 'mount error: (?<reason>could not resolve address) for (?<server>[^\s:]+)'
      - 'mount error\(\d+\): (?<reason>could not connect to|Operation now in progress|Connection timed out|No route to host|Connection refused)'
      - 'iscsiadm: cannot make connection to (?<server>[^\s:]+):(?:\d+ \(| )(?<reason>No route to host|Connection refused|Network is unreachable)'
      - 'iscsiadm: connect to (?<server>\S+) (?<reason>timed out)'
      - 'mount to NFS server .(?<server>[^\s:'']+)\S* failed: (?<reason>timed out|RPC Error: Unable to (?:receive|send))'
      - 'mount error\(11[23]\): (?<reason>Host is down)'
      - 'iscsiadm: initiator reported error \((?:8|4) - (?<reason>connection timed out|encountered connection failure)'
      - '(?<reason>Failed to resolve) "(?<server>fs-[\w.-]+\.amazonaws\.com)"'
      - 'Connection to the mount target IP address (?<server>\S+) (?<reason>timeout)'
      - 'Mount attempt \d+/\d+ failed due to (?<reason>timeout)'
    unchecked: true
  - id: mount.ceph_silent
    source: ['binary mount.ceph 16.2.15']
    patterns: ['mount error: no mds server is up', 'mount error 110 = Connection timed out']
  - id: nfs.server_not_responding
    source: ['torvalds/linux net/sunrpc/clnt.c']
    patterns: ['nfs: server (?<server>\S+) not responding, (?:still trying|timed out)']
    cleared_by: [nfs.server_back]
  - id: nfs.server_back
    source: ['torvalds/linux net/sunrpc/clnt.c']
    patterns: ['nfs: server (?<server>\S+) OK']
rules:
  - id: storage.server-unreachable
    kind: cause
    title: A node cannot reach its NFS, SMB, iSCSI or Ceph server
    about: >-
      The node mounts a volume, not the pod, so the node's routes, firewall and resolver count, and a
      Service's name usually does not resolve there. The server may also be down. One that answers and
      refuses is another fault.
    frequency: common
    explains_in_subject: [storage.volume-not-mounting]
    explains: [storage.operation-stuck, storage.claim-unbound]
    proofs:
      - confidence: likely
        match:
          silence: mount.server_silent
        optional:
          owner: {fact: k8s.pod, join: {pod: silence.pod, namespace: silence.namespace}, where: owner.pod == silence.pod}
        summary: '{silence.node ?? The node} does not reach {silence.server ?? the storage server}: "{silence.reason}".'
        subjects: ['{owner.workload}', 'pod/{silence.namespace}/{silence.pod}']
      - confidence: likely
        match:
          hang: {fact: nfs.server_not_responding, where: hang.pasted || hang.count > 2}
        summary: The NFS server {hang.server} has stopped answering {hang.node ?? the node}, and whatever uses its mounts hangs.
      - confidence: likely
        match:
          silence: mount.ceph_silent
        optional:
          owner: {fact: k8s.pod, join: {pod: silence.pod, namespace: silence.namespace}, where: owner.pod == silence.pod}
        summary: "{silence.node ?? The node} gets no answer from Ceph's monitors or metadata servers."
        subjects: ['{owner.workload}', 'pod/{silence.namespace}/{silence.pod}']
      - confidence: likely
        match:
          dial: {fact: failure, where: "dial.port in [2049, 3260, 3300, 6789] && dial.class in ['timeout', 'refused', 'unreachable'] && dial.message.matches('MountVolume|AttachVolume|provision volume')"}
        summary: "A volume's server at {dial.target} is not reached: {dial.reason}."
      - confidence: possible
        match:
          slow: {fact: volume.operation_failed.of_storage, where: "slow.step.startsWith('Mount') && slow.text.matches('DeadlineExceeded|deadline exceeded|time out|timed out|timeout after')"}
        summary: The mount of {slow.volume} runs out of time, as it does when the server is silent.
    clues:
      - weight: -6
        match:
          other: symptom
        unless_seen:
          stuck: symptom.storage.volume-not-mounting
        summary: No volume is seen to fail.
    next:
      - {command: nc -vz -w 3 <server> <port>, node: node, why: 'NFS uses 2049, SMB 445, iSCSI 3260, and Ceph''s monitors 3300 and 6789.'}
      - {command: getent hosts <server>, node: node, why: The node itself must resolve the server's name.}
    fix:
      - Start the server, or open its port to every node in firewalls and security groups. NFSv3 also needs ports 111 and that of mountd, and CephFS a running metadata server.
      - In the volume, name the server by an address, or by a name that the nodes resolve.
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/#nfs']
