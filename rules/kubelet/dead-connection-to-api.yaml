format: 1
signals:
  - id: kubelet.connection_dead
    patterns:
      - '(?:Error updating node status|[Ff]ailed to (?:update|ensure) (?:node )?lease|Failed to (?:get|update) status for pod|Failed to (?:list|watch) \*v1\.|Unable to write event).{0,500}: (?<reason>use of closed network connection)'
      - '(?:Error updating node status|[Ff]ailed to (?:update|ensure) (?:node )?lease|Failed to (?:get|update) status for pod).{0,400}http2: (?<reason>client connection lost)'
    cleared_by: [kubelet.node_ready, kubelet.started]
    source: [binary kubelet 1.34.3]
rules:
  - id: kubelet.dead-connection-to-api
    kind: cause
    title: The kubelet keeps using a broken connection to the API server
    about: >-
      All of a kubelet's requests share one HTTP/2 connection. Old releases go on using it after a balancer
      or a restart has cut it, and the node stays NotReady until the kubelet restarts. Newer ones notice and
      dial again, so "client connection lost" matters only if it recurs. If new connections fail too, the
      API server or the path to it is at fault.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          dead: {fact: kubelet.connection_dead, printed_by: [kubelet], where: "dead.reason.startsWith('use of') && (dead.pasted || dead.count > 5)"}
        unless_seen:
          refused: &refused {fact: failure, join: {node: dead.node}, where: "refused.message.contains('dial tcp') && refused.port in [443, 6443, 16443]"}
        summary: The kubelet on {dead.node ?? a node} sends its requests over a connection that is closed.
      - confidence: possible
        match:
          dead: {fact: kubelet.connection_dead, printed_by: [kubelet], where: dead.pasted || dead.count > 5}
        unless_seen:
          refused: *refused
        summary: The kubelet on {dead.node ?? a node} loses its connection to the API server.
      - confidence: likely
        match:
          dead: {fact: kubelet.connection_dead, printed_by: [kubelet], where: dead.pasted && dead.count > 1}
          fresh: {fact: probe.request, join: {node: dead.node}, where: "fresh.outcome == 'answered' && fresh.port in [443, 6443, 8443, 16443] && dead.text.contains('//' + fresh.host)"}
        unless_seen:
          refused: *refused
        summary: The kubelet on {dead.node ?? a node} keeps losing its connection, while a new one to {fresh.host} works.
    ruled_out:
      - match:
          reporting: k8s.node_condition.self_reported
        unless_seen:
          other: {fact: symptom.of_node, where: other.node != reporting.node}
        summary: The kubelet on {reporting.node ?? the node} runs and reports to the API server.
    next:
      - {command: "ss -tnpo '( dport = :6443 or dport = :443 )'", node: node, why: 'The kubelet must have a connection, with an empty send queue.'}
    fix:
      - Restart the kubelet, and upgrade it if it is older than 1.20.
      - Raise the idle time-out of the balancer in front of the API servers.
    links: ['https://kubernetes.io/docs/reference/node/node-status/#condition']
