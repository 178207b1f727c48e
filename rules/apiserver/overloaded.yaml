format: 1
signals:
  - id: apiserver.too_many_requests
    patterns:
      - 'the server has received too many requests and has asked us to try again later'
      - 'Error from server \(TooManyRequests\): (?:Too many requests|the server has)'
      - 'Too many requests, please try again later\.'
      - '"HTTP" verb=.{0,600} resp=429\b'
      - 'Got a Retry-After \S+ response for attempt (?:[5-9]|10) to'
      - 'ApiException: \(429\)'
    source: ['binary kube-apiserver 1.34.3', kubernetes/client-go rest/with_retry.go]
    unchecked: true
  - id: apiserver.handler_timed_out
    patterns:
      - 'http: Handler timeout'
      - 'Timeout or abort while handling'
      - 'the server was unable to return a response in the time allotted'
    source: ['binary kube-apiserver 1.34.3']
  - id: apiserver.rejections_counted
    patterns: ['^apiserver_flowcontrol_rejected_requests_total\{.*priority_level="(?<level>[\w-]+)".*\} [1-9](?:\d{3}|\.\d+e\+)']
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: apiserver.overloaded
    kind: cause
    title: The API server sheds requests
    about: >-
      Once its seats and queues are full, the API server answers 429. Usually one client lists large collections in a
      loop. Time-outs without 429 more often mean a slow etcd, a client's own throttling is harmless, and an eviction
      that a disruption budget refuses has the same status with other words.
    frequency: rare
    explains: [control-plane.restarting]
    proofs:
      - confidence: likely
        match:
          shed: {fact: apiserver.too_many_requests, where: "(shed.pasted || shed.count > 20) && !shed.text.matches('(?i)pull|registry|acme|evict')"}
        unless_seen:
          disk: etcd.slow_sync
          budget: api.eviction_refused
        summary: The API server refuses requests of {shed.component ?? a client} because it has too many.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          late: {fact: apiserver.handler_timed_out, where: late.pasted}
        unless_seen:
          etcd: symptom.etcd.unhealthy
          disk: etcd.slow_sync
        summary: The API server gives up on requests that take too long.
      - confidence: likely
        match:
          counter: &counter {fact: apiserver.rejections_counted, where: counter.pasted}
          late: apiserver.handler_timed_out
        unless_seen:
          disk: etcd.slow_sync
        summary: &rejected The API server has refused thousands of requests at the priority level {counter.level}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          counter: *counter
        summary: *rejected
        nodes: []
    next:
      - {command: kubectl get --raw /debug/api_priority_and_fairness/dump_priority_levels, why: It shows which priority level queues and rejects.}
      - {command: kubectl get --raw /debug/api_priority_and_fairness/dump_requests, why: It names the clients that are waiting.}
    fix:
      - Scale down or mend the client that floods it, or give that client a FlowSchema with a small priority level.
      - If the load is legitimate, give the control plane more CPU and memory, and raise `--max-requests-inflight` in %{APISERVER_FLAGS}.
    links: [https://kubernetes.io/docs/concepts/cluster-administration/flow-control/]
