format: 1
signals:
  - id: net.dial_timeout
    patterns:
      - 'dial (?:tcp|udp)[46]? (?<target>%{IP}):(?<port>\d+): (?:i/o timeout|(?:connect|getsockopt): connection timed out)'
      - 'read (?:tcp|udp) \S+->(?<target>%{IP}):(?<port>\d+): i/o timeout'
      - 'https?://(?<target>%{IP}):(?<port>\d+)\S* (?:net/http: request canceled while waiting for connection|dial tcp: i/o timeout)'
      - 'https://(?<target>%{IP}):(?<port>443)/(?:apis?/|version)\S* context deadline exceeded'
      - 'connection to server at "(?<target>%{IP})", port (?<port>\d+) failed: (?:timeout expired|Connection timed out)'
      - 'ConnectionPool\(host=.(?<target>%{IP})., port=(?<port>\d+)\).{0,300}(?:ConnectTimeoutError|Errno 110)'
    source: [binary kubelet 1.34.3, urllib3/urllib3 src/urllib3/connectionpool.py]
    fields: {target: address, port: int}
    cleared_by: [kubelet.registered, apiserver.serving]
  - id: net.dial_no_route
    patterns:
      - '(?:dial (?:tcp|udp)[46]? |->)(?<target>%{IP}):(?<port>\d+): (?:connect|getsockopt|read|write): (?<reason>no route to host|network is unreachable)'
    source: [binary kubelet 1.34.3]
    fields: {target: address, port: int}
    cleared_by: [kubelet.registered, apiserver.serving]
  - id: net.dial_refused
    patterns:
      - '(?:dial (?:tcp|udp)[46]? |->)(?<target>%{IP}):(?<port>\d+): (?:(?:connect|getsockopt|read): )?connection refused'
    source: [binary kubelet 1.34.3]
    fields: {target: address, port: int}
    cleared_by: [kubelet.registered, apiserver.serving]
  - id: net.tls_handshake_timeout
    patterns:
      - 'https://(?<host>%{IP}|%{NAME})\S* net/http: TLS handshake timeout'
      - 'net/http: TLS handshake timeout'
    source: [binary kubelet 1.34.3]
rules:
  - id: network.pod-unreachable
    kind: symptom
    title: A pod's address does not answer
    phrases:
      - pod|container + not + reach*|ping*|talk*|communicat*|connect*|access*|see|curl*|traffic|network*|rout*|unreachable + other node|another node|different node|across node|between node|cross node|inter node|remote node|other host|another host|different host|across host|cross host|other worker|another worker|different worker|different machine|other machine
      - not + reach*|ping*|talk*|communicat*|connect*|access*|see|curl*|traffic|network*|rout*|unreachable + across node|between node|cross node|inter node|cross host|across host
      - not + pod to pod|inter pod|between pod|pod network*|pod ip|overlay network
      - pod|container + not + reach*|ping*|talk*|communicat*|connect*|access*|see|curl*|traffic|network*|rout*|unreachable + each other|other pod|another pod|other container
      - pod|container + only + same node|same host
      - pod + on one + not + reach*|ping*|connect*|talk* + on the other|on another
      - nodeport|node port + only + node with|nodes with|node where|nodes where|node which|node that|same node|node running|node the pod
    explains: [service.timeout, dns.timeout, ingress.timeout, webhook.call-failing]
    proofs:
      - match:
          ping: {fact: probe.ping, where: "ping.outcome in ['lost', 'unreachable', 'prohibited', 'no-route']"}
          role: {fact: address.role.pod, join: {ip: ping.ip}}
        summary: Pings to the pod address {ping.ip} get no answer.
      - match:
          request: probe.request.lost
          role: {fact: address.role.pod, join: {ip: request.ip}}
        summary: A connection to the pod address {request.ip} gets no answer.
      - match:
          dial: {fact: net.dial_timeout, where: "!dial.text.contains('probe')"}
          role: {fact: address.role.pod, join: {ip: dial.target}}
        summary: Connections to the pod address {dial.target}:{dial.port} time out.
      - match:
          dial: net.dial_no_route
          role: {fact: address.role.pod, join: {ip: dial.target}}
        summary: Connections to the pod address {dial.target}:{dial.port} fail with "{dial.reason}".
      - match:
          flow:
            fact: flow
            where: >-
              flow.purpose == 'pod-to-pod' && flow.verdict != 'delivered' && flow.certain && flow.obstacle != 'mtu'
              && !flow.owner.matches('calico|cilium|weave|kube-router') && (flow.tunnel != '' || !flow.specific)
        summary: A replayed packet from a pod on {flow.from_node} to a pod on {flow.to_node} does not get there and back.
      - match:
          dial: {fact: nginx.upstream_not_connected, where: "dial.pasted && dial.reason.matches('timed out|unreachable|No route')"}
          role: {fact: address.role.pod, join: {ip: dial.target}}
        summary: 'The proxy gets no connection to the pod at {dial.target}: "{dial.reason}".'

  - id: network.node-unreachable
    kind: symptom
    title: A port on a node does not answer
    phrases:
      - not + reach*|ping*|access*|connect* + node port|host port|hostport|from outside
      - nodeport|node port + not + from outside|externally|from the host|from my|other interface|second interface
    proofs:
      - match:
          dial: {fact: net.dial_timeout, where: "!(dial.port in [53, 6443, 16443])"}
          role: {fact: address.role.node, join: {ip: dial.target}}
        summary: Connections to port {dial.port} of {role.node ?? a node} ({dial.target}) time out.
      - match:
          dial: {fact: net.dial_no_route, where: "!(dial.port in [53, 6443, 16443])"}
          role: {fact: address.role.node, join: {ip: dial.target}}
        summary: Connections to port {dial.port} of {role.node ?? a node} ({dial.target}) fail with "{dial.reason}".
      - match:
          request: probe.request.lost
          role: {fact: address.role.node, join: {ip: request.ip}}
        summary: A connection to {role.node ?? a node} ({request.ip}) gets no answer.

  - id: network.connection-timeout
    kind: symptom
    title: An address that is no known pod, Service or node does not answer
    phrases:
      - pod|container + not + reach*|access*|connect*|ping*|curl* + internet|outside|external network|outbound|egress
      - pod|container + no internet|no outbound|no egress
      - pod|container + not + connect out
    explains: [dns.upstream-timeout]
    explains_in_subject: [pod.crash-loop, pod.not-ready, juju.unit-stuck]
    proofs:
      - match:
          dial: {fact: net.dial_timeout, where: "!(dial.port in [53, 6443, 16443])"}
          role: {fact: address.role.other, join: {ip: dial.target}}
        summary: Connections to {dial.target}:{dial.port} time out.
      - match:
          dial: {fact: net.dial_no_route, where: "!(dial.port in [53, 6443, 16443]) && dial.target.family() == 4"}
          role: {fact: address.role.other, join: {ip: dial.target}}
        summary: Connections to {dial.target}:{dial.port} fail with "{dial.reason}".
      - match:
          request: probe.request.lost
        unless_seen:
          role: {fact: address.role, join: {ip: request.ip}, where: role.role != 'other'}
        summary: A connection to {request.host ?? an address} gets no answer.
      - match:
          ping: {fact: probe.ping, where: "ping.outcome in ['lost', 'unreachable', 'prohibited', 'no-route']"}
          role: {fact: address.role.node_or_other, join: {ip: ping.ip}}
        summary: Pings to {ping.ip} get no answer.

  - id: network.connection-refused
    kind: symptom
    title: Nothing accepts connections at an address and port
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - match:
          dial:
            fact: net.dial_refused
            where: "!(dial.port in [53, 2379, 2380, 6443, 16443, 10248]) && !dial.target.isLoopback() && !dial.text.contains('probe')"
          role: {fact: address.role.not_of_service, join: {ip: dial.target}}
        unless_seen:
          lost: {fact: k8s.node, join: {internal_ip: dial.target}, where: "lost.ready == 'Unknown' && dial.port == 10250"}
        summary: Connections to {dial.target}:{dial.port} are refused.
      - match:
          request: probe.request.refused
        unless_seen:
          role: {fact: address.role.of_service, join: {ip: request.ip}}
        summary: A connection to {request.host ?? an address} is refused.

  - id: network.transfer-stalls
    kind: symptom
    title: Connections open and then hang
    phrases:
      - large|big|larger + packet|response|payload|download|request|file|transfer + not
      - connection|download|handshake|transfer + hang*|stall*|freez*
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - match:
          stall: net.tls_handshake_timeout
        unless_seen:
          # A server that is starting accepts connections before it answers them.
          down: {fact: net.dial_refused, where: string(down.target) == stall.host}
        summary: The TLS handshake with {stall.host ?? the server} times out after the connection opens.
      - match:
          request: {fact: probe.request, where: request.outcome == 'stalled'}
        summary: A connection to {request.host ?? a server} opens and then times out.
