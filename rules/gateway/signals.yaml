format: 1
signals:
  # For a piece of a status that is pasted without its object.
  - id: gateway.reason_shown
    patterns:
      - '\b(?:[Rr]eason"?[:=] ?"?|False[ ,(:/]{1,3})(?<reason>NotAllowedByListeners|NoMatchingListenerHostname|NoMatchingParent|RefNotPermitted|BackendNotFound|PortNotFound|UnsupportedProtocol|InvalidCertificateRef|PortUnavailable|ProtocolConflict|HostnameConflict)\b'
    source:
      - kubernetes-sigs/gateway-api apis/v1/shared_types.go
      - kubernetes-sigs/gateway-api apis/v1/gateway_types.go
      - envoyproxy/gateway internal/gatewayapi/status/error.go
  - id: gateway.waiting_shown
    patterns: ['\b[Mm]essage"?: ?"?Waiting for controller(?:"|$)']
    source: [kubernetes-sigs/gateway-api apis/v1/gateway_types.go]
views:
  - {id: k8s.condition.of_route, about: A failing condition of a route of the Gateway API., fact: k8s.condition, where: "it.object_kind in ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute']"}
