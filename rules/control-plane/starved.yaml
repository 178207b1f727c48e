format: 1
signals:
  - id: host.cpu_shares_shown
    patterns: ['^%Cpu\(s\): .*?(?<idle>\d+)[.,]\d id, ?(?<waiting>\d+)[.,]\d wa']
    fields: {idle: int, waiting: int}
    unchecked: true
rules:
  - id: control-plane.starved
    kind: cause
    title: A control plane node lacks CPU, so leases and probes time out
    about: >-
      When far more wants to run than the node has processors for, the API server answers late, the controllers
      cannot renew their leases within seconds, and they exit together. A slow disk raises the load too, but then
      etcd logs slow syncs.
    frequency: occasional
    explains: [control-plane.restarting]
    explains_on_node: [etcd.unhealthy]
    proofs:
      - confidence: likely
        match:
          load: &load {fact: host.load, where: load.average >= 6}
          cpus: {fact: host.processors, join: {node: load.node}, where: load.average >= cpus.number + cpus.number + cpus.number}
          lost: {fact: controller.lease_lost, join: {node: load.node}}
        unless_seen:
          disk: etcd.slow_sync
          store: k3s.slow_query
          waits: &waits {fact: host.cpu_shares_shown, where: waits.waiting >= 25}
        summary: "{load.node ?? The node} has a load of {load.average} on {cpus.number} processors, and {lost.component ?? a controller} loses its lease."
      - confidence: possible
        weight: 6
        match:
          load: *load
          harm: {fact: symptom, join: {node: load.node}, where: "harm.id in ['control-plane.restarting', 'etcd.unhealthy']"}
        unless_seen:
          cpus: {fact: host.processors, join: {node: load.node}, where: cpus.number >= load.average}
        summary: "{load.node ?? The node} has a load of {load.average} while its control plane fails."
      - confidence: likely
        match:
          load: *load
          busy: {fact: host.cpu_shares_shown, join: {node: load.node}, where: busy.idle < 5 && busy.waiting < 10}
          lost: {fact: controller.lease_lost, join: {node: load.node}}
        unless_seen:
          disk: etcd.slow_sync
        summary: "{load.node ?? The node} has a load of {load.average} and no idle time, and {lost.component ?? a controller} loses its lease."
      - confidence: likely
        match:
          load: {fact: host.load, where: load.pasted && load.average >= 4}
          cpus: {fact: host.processors, join: {node: load.node}, where: load.average >= cpus.number * 4}
          harm: {fact: failure, where: "harm.message.matches('(?i)leader ?election lost|failed to (renew|update) (lease|lock)')"}
        unless_seen:
          disk: etcd.slow_sync
          store: k3s.slow_query
          waits: *waits
        summary: "{load.node ?? The node} has a load of {load.average} on {cpus.number} processors, and leases are not renewed in time."
    clues:
      - match:
          lost: controller.lease_lost
        summary: "{lost.component ?? A controller} cannot renew its lease in time."
      - weight: -3
        match:
          failing: symptom
        unless_seen:
          lost: controller.lease_lost
          load: *load
        summary: No lease is seen to be lost.
      - weight: 10
        match:
          slow: {fact: net.tls_handshake_timeout, where: "slow.pasted && slow.text.matches('Unable to connect to the server|:(6443|8443|16443)/')"}
        summary: The API server accepts a connection, and does not finish the handshake in ten seconds.
    ruled_out:
      - match:
          idle: {fact: host.load, where: idle.average < 1}
        unless_seen:
          busy: {fact: host.load, where: busy.average >= 1}
        summary: The load is below 1.
    next:
      - {command: 'uptime; nproc; vmstat 2 5', node: node, why: "A run queue far above the processors, or steal time, is a lack of CPU. Time in wa is the disk."}
    fix:
      - Give the control plane nodes more processors of their own, and keep workloads off them.
    links: [https://kubernetes.io/docs/tasks/administer-cluster/reserve-compute-resources/]
