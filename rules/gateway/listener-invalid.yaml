format: 1
rules:
  - id: gateway.listener-invalid
    kind: cause
    title: A listener's certificate, port or protocol cannot be used
    about: >-
      The controller leaves that listener out, and the others still serve. Its Secret is missing or is no
      certificate, it collides with another listener, or the controller has no such port. Where cert-manager is
      to make the Secret, the reason why it has not is the cause.
    frequency: occasional
    proofs:
      - confidence: likely
        match:
          status: {fact: k8s.condition, where: "status.reason in ['InvalidCertificateRef', 'PortUnavailable', 'ProtocolConflict', 'HostnameConflict', 'UnsupportedProtocol'] && !status.object_kind.endsWith('Route')"}
        unless_seen:
          young: {fact: capture, where: "!status.pasted && young.time - status.since < 120"}
        summary: "The controller cannot use a listener of {status.object_kind} {status.object} ({status.reason}): {status.message}"
        subjects: ['{status.object_kind.lowerAscii()}/{status.namespace}/{status.object}']
      - confidence: likely
        match:
          shown: {fact: gateway.reason_shown, where: "shown.pasted && shown.reason in ['InvalidCertificateRef', 'PortUnavailable', 'ProtocolConflict', 'HostnameConflict', 'UnsupportedProtocol']"}
        summary: "The controller cannot use a listener of a Gateway: {shown.reason}."
        nodes: []
      - confidence: likely
        match:
          listener: gateway.listener_fault
        unless_seen:
          young: {fact: capture, where: "!listener.pasted && young.time - listener.since < 120"}
        summary: "The controller cannot use a listener of the Gateway {listener.name} ({listener.reason}): {listener.message ?? no more is said}"
        subjects: ['gateway/{listener.namespace}/{listener.name}']
    next:
      - {command: 'kubectl describe gateways.gateway.networking.k8s.io,httproutes -A', why: Each listener and each parent of a route has conditions of its own.}
    fix:
      - Put a TLS Secret where `certificateRefs` says, or give the listener a port, protocol and host name that the controller offers and no other listener has.
    links: [https://gateway-api.sigs.k8s.io/]
