format: 1
signals:
  - id: talos.waits_for_time
    patterns:
      - 'Waiting for .{0,120}\btime sync\b'
      - '\(Waiting\): [Ww]aiting for .{0,80}service "timed" to be'
    unchecked: true
    cleared_by: [talos.time_adjusted]
    source: [siderolabs/talos internal/app/machined/pkg/system/service_runner.go, siderolabs/talos pkg/machinery/resources/time/condition.go]
  - id: talos.time_query_failed
    patterns: ['(?:time|ntp) query error\b', 'failed looking up .{1,200}time\.SyncController']
    cleared_by: [talos.time_adjusted]
    source: [siderolabs/talos internal/pkg/ntp/ntp.go]
    unchecked: true
  - id: talos.time_adjusted
    patterns: ['adjusting time \((?:jump|slew)\)', 'service\[(?:etcd|kubelet)\]\((?:Preparing|Running)\)']
    source: [siderolabs/talos internal/pkg/ntp/ntp.go, siderolabs/talos internal/app/machined/pkg/system/service_runner.go]
rules:
  - id: talos.time-not-synced
    kind: cause
    title: Talos waits for a time server that it cannot reach
    about: >-
      Talos starts neither etcd nor the kubelet until its clock has been set, by default from a server on the internet.
      Where UDP port 123 or DNS is closed, it waits for ever, even if the clock is right. Every boot waits for a few
      seconds, and a failed query on a running node does no harm.
    frequency: occasional
    uses: [talos]
    explains: [api.unreachable]
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          waiting: talos.waits_for_time
          query: {fact: talos.time_query_failed, join: {node: waiting.node}}
        summary: Services on {waiting.node ?? the node} wait for the time, and its queries to the time server fail.
      - confidence: possible
        weight: 6
        match:
          query: {fact: talos.time_query_failed, where: query.pasted}
        summary: Queries to the time server fail.
      - confidence: possible
        match:
          waiting: {fact: talos.waits_for_time, where: waiting.pasted}
        summary: Services wait for the time to be set.
      - confidence: likely
        match:
          waiting: {fact: talos.waits_for_time, where: "waiting.pasted && waiting.text.matches('[ (]([5-9]m|[0-9]{2}m|[0-9]+h)[0-9ms]* ago')"}
        summary: Services on {waiting.node ?? the node} have waited for the time for many minutes.
    ruled_out:
      - match:
          reporting: k8s.node_condition.self_reported
        unless_seen:
          other: {fact: symptom.of_node, where: other.node != reporting.node}
        summary: The kubelet on {reporting.node ?? the node} runs and reports to the API server.
    next:
      - {command: 'talosctl -n {node} get timestatus', why: It shows whether the time is in sync.}
      - {command: 'talosctl -n {node} get timeservers', why: It shows whom the node asks.}
    fix:
      - Name a time server that the node can reach in its machine configuration, or open UDP port 123 and DNS to the present one.
    links: ['https://github.com/siderolabs/talos/blob/main/internal/app/machined/pkg/system/service_runner.go']
