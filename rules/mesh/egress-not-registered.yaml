format: 1
signals:
  - id: istio.black_hole
    patterns:
      - '"[^" ]*" BlackHoleCluster '
      - '"upstream_cluster": ?"BlackHoleCluster'
      - '" 502 - direct_response .{0,400} block_all'
      - 'destination_service(?:_name)?="BlackHoleCluster"'
      - '" 502 - "-" .{0,400} block_all'
    source: [istio/istio pilot/pkg/networking/util/util.go, istio/istio pilot/pkg/model/telemetry_logging.go]
    unchecked: true
  - id: istio.registry_only_shown
    patterns: ['\bmode"?[:=] ?"?REGISTRY_ONLY']
    source: [istio/istio pilot/pkg/networking/util/util.go]
    unchecked: true
rules:
  - id: mesh.egress-not-registered
    kind: cause
    title: The mesh lets out only hosts that it knows
    about: >-
      With the outbound policy REGISTRY_ONLY, a proxy answers 502 or resets the connection for any host that
      is no Service or ServiceEntry. A Sidecar object can hide known ones too. The node, and pods without
      a proxy, reach the host.
    frequency: occasional
    uses: [istio]
    explains: [mesh.no-upstream]
    proofs:
      - confidence: likely
        match:
          dropped: {fact: istio.black_hole, where: dropped.pasted}
        summary: &summary The proxy of {dropped.pod ?? a pod} drops traffic to a host that the mesh does not know.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          dropped: {fact: istio.black_hole, where: dropped.count >= 50}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          mode: {fact: istio.registry_only_shown, where: mode.pasted}
          request:
            fact: probe.request
            where: >-
              (request.http_status == 502 || request.outcome in ['reset', 'tls']) && has(request.pod)
              && request.host.matches('[.](com|org|net|io|dev|[a-z]{2})$')
        unless_seen:
          entry: {fact: k8s.object, where: entry.kind == 'ServiceEntry'}
        summary: The mesh lets out only hosts that it knows, and {request.pod} is cut off from {request.host}.
        nodes: []
      - confidence: possible
        match:
          mode: {fact: istio.registry_only_shown, where: mode.pasted}
          report: {fact: paste.report, join: {path: mode.path}}
        summary: The outbound policy is REGISTRY_ONLY.
        nodes: []
    next:
      - {command: 'kubectl get serviceentries,sidecars -A', why: The host needs an entry that the pod's namespace can see.}
    fix:
      - If the pod should reach that host, add a ServiceEntry with its name, port and protocol.
    links: ['https://istio.io/latest/docs/tasks/traffic-management/egress/egress-control/']
