format: 1
signals:
  - id: gateway.refusal_shown
    patterns:
      - '(?<message>No listeners (?:included by|match) this parent ref)'
      - '(?<message>no hostname intersections between the \w+Route)'
    source: [envoyproxy/gateway internal/gatewayapi/route.go]
rules:
  - id: gateway.route-not-attached
    kind: cause
    title: A route's Gateway refuses it
    about: >-
      A listener takes routes only from its own namespace unless allowedRoutes says otherwise, and only for
      host names that overlap its own. A parent reference without a namespace means the route's own. A route
      with no status at all was seen by no controller.
    frequency: common
    proofs:
      - confidence: likely
        match:
          status: {fact: k8s.condition.of_route, where: "status.reason in ['NotAllowedByListeners', 'NoMatchingListenerHostname', 'NoMatchingParent']"}
        unless_seen:
          young: {fact: capture, where: "!status.pasted && young.time - status.since < 120"}
        summary: "The Gateway does not take {status.object_kind} {status.object} ({status.reason}): {status.message}"
        subjects: ['{status.object_kind.lowerAscii()}/{status.namespace}/{status.object}']
      - confidence: likely
        match:
          shown: {fact: gateway.reason_shown, where: "shown.pasted && shown.reason in ['NotAllowedByListeners', 'NoMatchingListenerHostname', 'NoMatchingParent']"}
        summary: "The Gateway does not take a route: {shown.reason}."
        nodes: []
      - confidence: likely
        match:
          told: {fact: gateway.refusal_shown, where: told.pasted}
        summary: "The Gateway does not take a route: {told.message}."
        nodes: []
    next:
      - {command: 'kubectl describe gateways.gateway.networking.k8s.io,httproutes -A', why: Each listener and each parent of a route has conditions of its own.}
    fix:
      - Make the route's `parentRefs`, `sectionName` and `hostnames` fit a listener, and let that listener's `allowedRoutes` admit the route's namespace.
    links: [https://gateway-api.sigs.k8s.io/]
