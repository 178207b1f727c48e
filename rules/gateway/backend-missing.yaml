format: 1
rules:
  - id: gateway.backend-missing
    kind: cause
    title: A route names a Service or port that does not exist
    about: >-
      The route is accepted, and requests for that backend get 500. A reference without a namespace means the
      route's own, and its port is the Service's. A Service that has no endpoints gives 503 instead.
    frequency: occasional
    proofs:
      - confidence: likely
        match:
          status: {fact: k8s.condition.of_route, where: "status.reason in ['BackendNotFound', 'PortNotFound']"}
        unless_seen:
          young: {fact: capture, where: "!status.pasted && young.time - status.since < 120"}
        summary: "There is no backend for {status.object_kind} {status.object} ({status.reason}): {status.message}"
        subjects: ['{status.object_kind.lowerAscii()}/{status.namespace}/{status.object}']
      - confidence: likely
        match:
          shown: {fact: gateway.reason_shown, where: "shown.pasted && shown.reason in ['BackendNotFound', 'PortNotFound']"}
        summary: "There is no backend for a route: {shown.reason}."
        nodes: []
    next:
      - {command: 'kubectl describe gateways.gateway.networking.k8s.io,httproutes -A', why: Each listener and each parent of a route has conditions of its own.}
    fix:
      - Correct the name, namespace or port under `backendRefs`, or create the Service.
    links: [https://gateway-api.sigs.k8s.io/]
