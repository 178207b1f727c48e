format: 1
signals:
  - id: etcd.learner_refused
    patterns: ['etcdserver: (?<reason>can only promote a learner member which is in sync with leader|too many learner members in cluster)']
    cleared_by: [kubeadm.succeeded, etcd.learner_promoted]
    source: [etcd-io/etcd api/v3rpc/rpctypes/error.go]
  - id: etcd.learner_promoted
    patterns: ['was promoted as a voting member', '"promote member"']
    source: ['binary kubeadm 1.34.3', etcd-io/etcd server/etcdserver/api/membership/cluster.go]
rules:
  - id: etcd.learner-stuck
    kind: cause
    title: A joining etcd member never catches up
    about: >-
      A new member starts as a learner, and is promoted once it has the leader's log. One that never starts, or that
      the leader cannot reach at its peer URL, stays a learner and keeps the only place for one. A few refusals
      while it catches up are normal.
    frequency: rare
    explains: [kubeadm.failed]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: etcd.learner_refused, where: "refusal.count > 20 || refusal.pasted && (refusal.reason.startsWith('too many') || refusal.count > 4 || refusal.text.matches('error execution phase|^Error: '))"}
        summary: &summary "etcd answers: {refusal.reason}."
        nodes: []
      - confidence: possible
        match:
          refusal: {fact: etcd.learner_refused, where: refusal.pasted}
        unless_seen:
          joined: {fact: kubeadm.succeeded, where: joined.line > refusal.line}
          promoted: {fact: etcd.learner_promoted, where: promoted.line > refusal.line}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: etcd.learner_refused, where: refusal.pasted}
          learner: {fact: etcd.member, where: learner.learner}
        summary: "{learner.name ?? A member} is still a learner, and etcd answers: {refusal.reason}."
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: etcd.learner_refused, where: refusal.pasted && refusal.count > 1}
          log: {fact: log.stream, join: {path: refusal.path}, where: log.duration > 180}
        unless_seen:
          promoted: etcd.learner_promoted
          joined: kubeadm.succeeded
        summary: *summary
        nodes: []
      - confidence: possible
        match:
          learner: {fact: etcd.member, where: "learner.pasted && learner.learner && !learner.started"}
        summary: A learner is listed that has never started.
        nodes: []
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: etcd.learner_refused
        summary: kubeadm would have said so.
    next:
      - {command: "%{ETCD_MEMBERS}", why: "It shows the learner, and the peer URL at which the leader seeks it."}
    fix:
      - See that etcd runs on the joining node, and that the other members reach port 2380 at its peer URL.
      - do: If the learner is left from a failed attempt, run `%{ETCDCTL} member remove <id>`, and join again.
        loses: that learner's place in the cluster
        backup: "%{ETCD_SNAPSHOT}"
    links: [https://etcd.io/docs/v3.5/learning/design-learner/]
