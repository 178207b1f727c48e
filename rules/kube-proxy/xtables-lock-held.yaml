format: 1
signals:
  - id: iptables.lock_unavailable
    source: ['binary xtables-legacy-multi 1.8.9', 'binary kube-proxy 1.34.3', 'binary kube-proxy 1.23.6', 'binary kubelet 1.34.3']
    refines: [kubelet.host_path_wrong]
    patterns:
      - 'Another app is currently holding the xtables lock'
      - 'failed to acquire (?:new|old) iptables lock'
      - 'hostPath type check failed: \S*xtables\.lock (?<folder>is not a file)'
      - '(?:can.t open lock file|failed to open iptables lock) \S*xtables\.lock.{0,60}(?<folder>[Ii]s a directory)'
rules:
  - id: kube-proxy.xtables-lock-held
    kind: cause
    title: The iptables lock is held by another program, or is a folder
    about: >-
      Programs that use legacy iptables take turns through /run/xtables.lock. One that hangs, or loads a
      huge rule set again and again, starves the rest. A hostPath mount without a type makes a folder of
      that path, and then nobody can take it. A wait now and then is routine.
    frequency: rare
    explains_on_node: [kube-proxy.sync-failing, pod.sandbox-failing]
    explains_in_subject: [pod.not-starting, storage.volume-not-mounting]
    proofs:
      - confidence: confirmed
        match:
          lock: {fact: iptables.lock_unavailable, where: has(lock.folder)}
        summary: /run/xtables.lock on {lock.node ?? the node} is a folder, so iptables cannot run.
      - confidence: likely
        match:
          lock: {fact: iptables.lock_unavailable, where: "(lock.text.contains('Stopped waiting') || !lock.text.matches('still \\\\S+ \\\\S+ time ahead|waiting \\\\(|waiting for it')) && (lock.pasted || lock.count > 20)"}
        summary: iptables on {lock.node ?? a node} gives up waiting for its lock.
      - confidence: possible
        weight: 6
        match:
          lock: {fact: iptables.lock_unavailable, where: lock.pasted && lock.count > 1}
        summary: iptables on {lock.node ?? a node} waits for its lock again and again.
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No program says that it misses the lock.
    next:
      - {command: ls -ld /run/xtables.lock; lslocks | grep xtables, node: node, why: 'It shows whether it is a file, and who holds it.'}
    fix:
      - Restart or mend the program that holds the lock. If the path is a folder, run `rmdir /run/xtables.lock`, and give every hostPath that names it the type `FileOrCreate`.
    links: ['https://kubernetes.io/docs/reference/networking/virtual-ips/']
