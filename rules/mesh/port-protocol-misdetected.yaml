format: 1
signals:
  - id: linkerd.detection_timed_out
    patterns: ['protocol detection timed out after \d+', 'linkerd\S*: Continuing after timeout: ']
    source: [linkerd/website linkerd.io/content/2-edge/common-errors/protocol-detection.md, linkerd/linkerd2-proxy linkerd/app/outbound/src/protocol.rs]
rules:
  - id: mesh.port-protocol-misdetected
    kind: cause
    title: The proxy takes a port for another protocol
    about: >-
      A proxy tells the protocol from the port's name, or from the client's first bytes. Where the server
      speaks first, as in MySQL or SMTP, it waits ten seconds for nothing. TLS on a port named http is
      garbled. Both work without the proxy.
    frequency: occasional
    uses: [istio|linkerd]
    explains: [mesh.upstream-reset]
    proofs:
      - confidence: likely
        match:
          wait: {fact: linkerd.detection_timed_out, where: wait.pasted}
        summary: &summary The proxy waits in vain for a client's first bytes, to learn the protocol.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          wait: {fact: linkerd.detection_timed_out, where: wait.count >= 50}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          mesh: &istio {fact: cluster.uses, where: mesh.name == 'istio'}
          port: &plain {fact: k8s.service_port, where: "port.pasted && port.name.matches('^(http|http2|grpc)(-|$)') && port.port in [25, 443, 3306, 5432, 5672, 6379, 8443, 9092, 27017]"}
          garbled: {fact: failure, where: "garbled.pasted && garbled.message.matches('(?i)wrong.version.number|HTTP response to HTTPS client|does not look like a TLS|protocol error')"}
        unless_seen:
          forced: {fact: mesh.destination_rule, where: has(forced.tls_mode)}
        summary: Port {port.port} of {port.service} is named {port.name}, which Istio takes for plain HTTP, and a connection is garbled.
        nodes: []
      - confidence: possible
        match:
          mesh: *istio
          port: *plain
          report: {fact: paste.report, join: {path: port.path}}
        summary: Port {port.port} of {port.service} is named {port.name}, which Istio takes for plain HTTP.
        nodes: []
    clues:
      - weight: 6
        match:
          reset: {fact: envoy.upstream_reset, where: "reset.reason.startsWith('protocol error')"}
        summary: The backend's answer is not in the protocol that Envoy expects.
      - match:
          port: {fact: k8s.service_port, where: "port.pasted && port.port in [443, 8443] && port.name.matches('^http(-|$)')"}
        summary: Port {port.port} of {port.service} is named {port.name}, which Istio takes for plain HTTP.
    next:
      - {command: 'kubectl -n {namespace} get services -o custom-columns=''NAME:.metadata.name,PORT:.spec.ports[*].name,PROTOCOL:.spec.ports[*].appProtocol''', why: It shows what each port is declared to be.}
    fix:
      - Set the Service port's `appProtocol` to what it carries. In Linkerd, list the port in `config.linkerd.io/opaque-ports`.
    links: [https://linkerd.io/2-edge/features/protocol-detection/]
