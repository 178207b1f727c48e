format: 1
signals:
  - id: envoy.route_missing
    patterns:
      - '" (?:404|503|200) N[RC] (?<detail>route_not_found|cluster_not_found) '
      - '"response_code_details": ?"(?<detail>route_not_found|cluster_not_found)"'
      - 'HTTP/[\d.]+" 404 (?<detail>NR) '
      - 'HTTP/[\d.]+" 404 (?<detail>NC) '
      - 'HTTP/[\d.]+" 503 (?<detail>NR) '
      - 'HTTP/[\d.]+" 503 (?<detail>NC) '
      - '"response_flags": ?"(?<detail>N[RC])"'
    source: [envoyproxy/envoy docs/root/configuration/http/http_conn_man/response_code_details.rst, istio/istio pilot/pkg/model/telemetry_logging.go]
  - id: istio.reference_unresolved
    patterns:
      - '(?<reason>Referenced (?:host\+subset in destinationrule|mirror\+subset in destinationrule|host|gateway|selector) not found: "[^" ]+")'
      - '(?<reason>The Subset \S+ defined in the DestinationRule does not select any pods)'
      - '(?<reason>one or more host .{1,200} defined in VirtualService \S+ not found in Gateway [\w/-]+)'
    source: [istio/istio pkg/config/analysis/msg/messages.yaml]
  - id: envoy.subset_empty
    patterns: ['" 503 UH .{0,400} outbound\|\d+\|(?<subset>[\w.-]+)\|(?<host>%{NAME})']
    source: [istio/istio pilot/pkg/model/telemetry_logging.go]
rules:
  - id: mesh.route-or-subset-missing
    kind: cause
    title: A VirtualService names a host, gateway or subset that does not exist
    about: >-
      Istio accepts a VirtualService without checking what it names. The proxy then has no route (NR), no such
      backend (NC), or a subset without pods (UH), though the Service has ready endpoints. A short host or
      gateway name means one in the VirtualService's own namespace.
    frequency: common
    uses: [istio]
    explains: [mesh.no-upstream, ingress.not-found, ingress.unavailable]
    proofs:
      - confidence: likely
        match:
          broken: {fact: istio.reference_unresolved, where: broken.pasted}
        summary: "Istio's analysis reports: {broken.reason}."
        nodes: []
      - confidence: likely
        match:
          missing: {fact: envoy.route_missing, where: "missing.pasted && !missing.text.contains('filter_chain_not_found')"}
        summary: "The proxy has nowhere to send a request: {missing.detail}."
        nodes: []
      - confidence: likely
        match:
          route: mesh.destination
          rule: &rule {fact: mesh.destination_rule, where: "rule.host.split('.')[0] == route.host.split('.')[0] && rule.namespace.orValue('') == route.namespace.orValue('') && has(rule.subsets)"}
        unless_seen: &undefined
          defined: {fact: mesh.destination_rule, where: "defined.host.split('.')[0] == route.host.split('.')[0] && route.subset in defined.subsets"}
        risk_without_harm: true
        summary: &lacks The VirtualService {route.name} sends to the subset {route.subset}, and the DestinationRule {rule.name} has only {rule.subsets}.
        subjects: ['virtualservice/{route.namespace}/{route.name}']
      - confidence: likely
        match:
          route: {fact: mesh.destination, where: route.pasted}
          rule: *rule
        optional:
          report: {fact: paste.report, join: {path: route.path}}
          request: {fact: probe.request, where: request.http_status == 503}
        where: has(report.line) || has(request.line)
        unless_seen: *undefined
        summary: *lacks
        subjects: ['virtualservice/{route.namespace}/{route.name}']
      - confidence: likely
        match:
          route: {fact: mesh.destination, where: route.pasted}
        absent:
          rule: {fact: mesh.destination_rule, join: {namespace: route.namespace}}
        summary: The VirtualService {route.name} sends to the subset {route.subset}, and no DestinationRule is listed.
        subjects: ['virtualservice/{route.namespace}/{route.name}']
      - confidence: likely
        match:
          empty: {fact: envoy.subset_empty, where: empty.pasted}
        unless_seen:
          down: k8s.pod.unsteady
          none: {fact: k8s.endpoints, where: "none.ready.size() == 0 && empty.host.startsWith(none.service + '.')"}
        summary: The subset {empty.subset} of {empty.host} has no pod.
        nodes: []
      - confidence: possible
        match:
          route: {fact: mesh.destination, where: route.pasted}
          harm: symptom.mesh.no-upstream
        summary: The VirtualService {route.name} sends to the subset {route.subset}, which may select no pod.
        subjects: ['virtualservice/{route.namespace}/{route.name}']
    next:
      - {command: istioctl analyze -A, why: It names each reference that leads nowhere.}
    fix:
      - Define the subset in a DestinationRule with labels that the pods have, or correct the host or gateway. Write a gateway of another namespace as NAMESPACE/NAME.
    links: [https://istio.io/latest/docs/ops/common-problems/network-issues/]
