format: 1
signals:
  - id: talos.etcd_waits_to_join
    patterns:
      - 'etcd is waiting to join the cluster, if this node is the first'
      - 'please run .talosctl bootstrap'
    cleared_by: [talos.bootstrapped]
    source: [siderolabs/talos internal/app/machined/pkg/system/services/etcd.go]
  - id: talos.bootstrapped
    patterns: ['bootstrap request received', 'service\[etcd\]\(Running\)']
    source: [siderolabs/talos internal/app/machined/internal/server/v1alpha1/v1alpha1_server.go, siderolabs/talos internal/app/machined/pkg/system/service_runner.go]
  - id: talos.service_preparing
    patterns: ['^EVENTS \[Preparing\]: Running pre state']
    source: [siderolabs/talos internal/app/machined/pkg/system/service_runner.go]
  - id: talos.etcd_preparing
    patterns: ['\betcd Preparing \?', 'service "etcd" not in expected state "Running": current state \[Preparing\]']
    source: [siderolabs/talos pkg/cluster/check/service.go]
    unchecked: true
  - id: talos.etcd_listed_running
    patterns: ['\betcd Running (?:OK|Fail|\?) ']
    unchecked: true
rules:
  - id: talos.not-bootstrapped
    kind: cause
    title: Nobody has bootstrapped etcd on Talos
    about: >-
      Every control plane node waits to join an existing etcd until one of them is told to found it. Until then there
      is no API server. If the cluster already runs on other nodes, this one cannot reach them, and must not be
      bootstrapped.
    frequency: common
    uses: [talos]
    explains: [api.unreachable, kubelet.unregistered, etcd.unhealthy]
    proofs:
      - confidence: likely
        match:
          waiting: talos.etcd_waits_to_join
        unless_seen:
          member: etcd.member
          ready: k8s.node.ready
          done: talos.bootstrapped
          running: talos.etcd_listed_running
          asked: &asked {fact: paste.command, where: "asked.program == 'talosctl' && 'bootstrap' in asked.arguments && asked.prompted"}
        summary: etcd on {waiting.node ?? a control plane node} waits for a cluster to join, and none is seen.
      - confidence: possible
        weight: 6
        match:
          waiting: talos.etcd_waits_to_join
        unless_seen:
          done: talos.bootstrapped
        summary: etcd waits for a cluster to join.
      - confidence: possible
        weight: 6
        match:
          preparing: talos.etcd_preparing
        summary: The etcd service stays in Preparing.
      - confidence: possible
        weight: 6
        match:
          preparing: talos.service_preparing
          asked: {fact: paste.command, where: "asked.program == 'talosctl' && 'etcd' in asked.arguments"}
        summary: The etcd service stays in Preparing.
      - confidence: likely
        match:
          preparing: {fact: talos.etcd_preparing, where: "preparing.count >= 3 && preparing.text.matches('Preparing +[?] +[0-9]+[mh]')"}
        unless_seen:
          member: etcd.member
          ready: k8s.node.ready
          done: talos.bootstrapped
          running: talos.etcd_listed_running
          asked: *asked
        summary: etcd has been Preparing for minutes on {preparing.count} control plane nodes, and runs on none.
        nodes: []
    ruled_out:
      - match:
          member: etcd.member
        summary: etcd has members.
    next:
      - {command: 'talosctl -n <every control plane node> service etcd', why: It is Preparing on all of them only if the cluster was never founded.}
    fix:
      - Only if etcd runs on no node, run `talosctl -n <one control plane node> bootstrap`, once.
    links: ['https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/system/services/etcd.go']
