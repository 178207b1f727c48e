format: 1
signals:
  - id: gateway.grant_missing
    patterns: ['not permitted by any ReferenceGrant']
    source: [envoyproxy/gateway internal/gatewayapi/validate.go]
rules:
  - id: gateway.reference-not-granted
    kind: cause
    title: A backend or Secret in another namespace lacks a ReferenceGrant
    about: >-
      A route or listener may use an object of another namespace only if a ReferenceGrant there allows it. The
      object may well exist. Requests for such a backend get 500.
    frequency: occasional
    explains: [gateway.listener-invalid]
    proofs:
      - confidence: likely
        match:
          status: {fact: k8s.condition, where: "status.reason in ['RefNotPermitted']"}
        unless_seen:
          young: {fact: capture, where: "!status.pasted && young.time - status.since < 120"}
        summary: "No grant allows the reference of {status.object_kind} {status.object} ({status.reason}): {status.message}"
        subjects: ['{status.object_kind.lowerAscii()}/{status.namespace}/{status.object}']
      - confidence: likely
        match:
          shown: {fact: gateway.reason_shown, where: "shown.pasted && shown.reason in ['RefNotPermitted']"}
        summary: "No grant allows the reference of a route: {shown.reason}."
        nodes: []
      - confidence: likely
        match:
          told: {fact: gateway.grant_missing, where: told.pasted}
        summary: No grant allows a reference to another namespace.
        nodes: []
    next:
      - {command: 'kubectl describe gateways.gateway.networking.k8s.io,httproutes -A', why: Each listener and each parent of a route has conditions of its own.}
    fix:
      - Create a ReferenceGrant in the namespace of the Service or Secret, with the kind and namespace of the route or Gateway under `from`.
    links: [https://gateway-api.sigs.k8s.io/]
