format: 1
facts:
  - id: gateway.object
    about: A Gateway of the Gateway API.
    from: {group: gateway.networking.k8s.io, kind: Gateway, names: [gtw, gateways]}
    fields:
      class: {path: spec.gatewayClassName, column: CLASS, required: true}
      programmed: {path: 'status.conditions[type=Programmed].status', column: PROGRAMMED}
      created: {path: metadata.creationTimestamp, type: time}
    samples:
      - command: kubectl -n shop get gateway
        text: |
          NAME   CLASS   ADDRESS   PROGRAMMED   AGE
          edge   blue              Unknown      4h
        facts: [{name: edge, class: blue, programmed: Unknown}]

  - id: gateway.class
    about: A GatewayClass.
    from: {group: gateway.networking.k8s.io, kind: GatewayClass, names: [gc, gatewayclasses], namespaced: false}
    fields:
      controller: {path: spec.controllerName, column: CONTROLLER}
      accepted: {path: 'status.conditions[type=Accepted].status', column: ACCEPTED}
    samples:
      - command: kubectl get gatewayclass
        text: |
          NAME   CONTROLLER         ACCEPTED   AGE
          blue   example.org/blue   True       4h
        facts: [{name: blue, accepted: 'True'}]
        lists: true

  - id: gateway.listener_fault
    about: A condition by which a Gateway's controller refuses one of its listeners.
    from: {group: gateway.networking.k8s.io, kind: Gateway, names: [gtw, gateways], each: 'status.listeners[*].conditions[*]'}
    fields:
      reason: {pattern: '^(?:InvalidCertificateRef|PortUnavailable|ProtocolConflict|HostnameConflict|UnsupportedProtocol)$', required: true}
      message: string
      since: {path: lastTransitionTime, type: time}
    cite: reason
    lists: false
    beside: [gateway.object]
    samples:
      - text: |
          apiVersion: gateway.networking.k8s.io/v1
          kind: Gateway
          metadata: {name: edge, namespace: shop}
          status:
            listeners:
            - conditions: [{type: Conflicted, status: 'True', reason: ProtocolConflict}, {type: Accepted, status: 'True', reason: Accepted}]
        facts: [{name: edge, reason: ProtocolConflict}]
