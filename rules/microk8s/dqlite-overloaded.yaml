format: 1
signals:
  - id: dqlite.database_locked
    patterns:
      - '(?:error in txn|\(try: \d+\)|rpc error: code = Unknown desc|[Ff]ailed to (?:compact|list|get|create|update|ensure)|apiserver received an error).{0,160}database is locked'
      - '(?:dqlite|kubelite)\S*\[\d+\]: .{0,400}database is locked'
    unchecked: true
rules:
  - id: microk8s.dqlite-overloaded
    kind: cause
    title: dqlite cannot keep up with writes
    about: >-
      dqlite takes one write at a time, and syncs it on a majority of nodes. With slow disks or busy controllers
      writes give up on the lock, leases lapse, and kubelite restarts. A few such lines are routine.
    frequency: occasional
    uses: [microk8s|canonical-k8s]
    explains: [control-plane.restarting, node.not-ready, api.unreachable]
    proofs:
      - confidence: likely
        match:
          locked: {fact: dqlite.database_locked, printed_by: [dqlite, kubelite, apiserver, kubelet], where: "locked.pasted && (locked.count > 1 || locked.text.contains('try: 500'))"}
        unless_seen:
          kine: &kine {fact: cluster.uses, where: "kine.name in ['k3s', 'k0s']"}
        summary: &summary Writes to dqlite on {locked.node ?? a node} give up because the database stays locked.
      - confidence: likely
        match:
          locked: {fact: dqlite.database_locked, printed_by: [dqlite, kubelite], where: "locked.pasted && has(locked.component)"}
          lease: {fact: failure, where: "lease.message.matches('(?i)failed to (update|renew) (lease|lock)|leaderelection lost') && lease.line != locked.line"}
        unless_seen:
          kine: *kine
        summary: *summary
      - confidence: likely
        risk_without_harm: true
        match:
          locked: {fact: dqlite.database_locked, printed_by: [dqlite, kubelite, apiserver], where: locked.count > 50}
        unless_seen:
          kine: *kine
        summary: *summary
      - confidence: possible
        match:
          locked: {fact: dqlite.database_locked, printed_by: [dqlite, kubelite, apiserver, kubelet], where: locked.pasted}
        unless_seen:
          kine: *kine
        summary: *summary
    next:
      - {command: iostat -x 5 3, node: node, why: The slowest disk among the voters can set the pace.}
    fix:
      - Put the datastore on SSDs, and stop whatever writes objects or events in a loop. For a busy cluster, use etcd.
    links: ['https://github.com/canonical/microk8s/issues/3227']
