format: 1
signals:
  - id: cilium.source_range_drop
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/monitor/api/drop.go']
    patterns: ['Denied by LB src range check']
  - id: kubectl.source_ranges_shown
    source: ['binary kubectl 1.34.3']
    patterns: ['^"?loadBalancerSourceRanges"?:(?:$| \[ ?"?[1-9])', '^LoadBalancer Source Ranges: [1-9]']
rules:
  - id: service.source-range-excludes
    kind: cause
    title: The client is outside the Service's allowed sources
    about: >-
      `loadBalancerSourceRanges` drops every other client in silence. What counts is the address that
      arrives, which may be that of a NAT gateway, a node or a pod. Clients in the ranges connect.
    frequency: rare
    explains: [service.address-silent]
    proofs:
      - confidence: likely
        match:
          drop: {fact: cilium.source_range_drop, where: "drop.pasted && drop.text.matches('drop [(]|DROPPED')"}
        summary: Cilium drops a client that is outside a Service's source ranges.
        nodes: []
      - confidence: possible
        weight: 10
        match:
          allowed: {fact: k8s.source_ranges, where: "allowed.ranges.size() > 0 && allowed.ranges.all(r, r.prefixLength() > 0)"}
          service: {fact: k8s.service, join: {name: allowed.name, namespace: allowed.namespace}}
          request: {fact: probe.request.lost, where: "request.ip in service.external_ips || service.pasted && !isIP(request.host)"}
        summary: The Service {service.name} admits only {allowed.ranges}, and a connection to it gets no answer.
        nodes: []
        subjects: ['service/{service.namespace}/{service.name}']
      - confidence: possible
        weight: 8
        match:
          allowed: {fact: k8s.source_ranges, where: "allowed.pasted && allowed.ranges.size() > 0 && allowed.ranges.all(r, r.prefixLength() > 0)"}
          report: paste.report
        unless_seen: {elsewhere: symptom.not_of_traffic, pending: k8s.service.pending}
        summary: The Service {allowed.name} admits only {allowed.ranges}.
        nodes: []
        subjects: ['service/{allowed.namespace}/{allowed.name}']
      - confidence: possible
        weight: 8
        match:
          picked: kubectl.source_ranges_shown
          failure: symptom.of_traffic
        unless_seen: {pending: k8s.service.pending}
        summary: Connections fail, and a Service admits only some sources.
        nodes: []
      - confidence: likely
        match:
          rule: {fact: firewall.rule, where: "rule.pasted && rule.packets > 0 && rule.text.contains('traffic not accepted by KUBE-FW-')"}
        summary: kube-proxy on {rule.node ?? a node} has dropped {rule.packets} packets from outside a Service's source ranges.
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No Service is seen to limit its sources.
    next:
      - {command: "kubectl get services -A -o yaml | grep -iA5 'source-\\?ranges'", why: Compare them with the client's address as the load balancer sees it.}
    fix:
      - Add the client's range to `loadBalancerSourceRanges`, if it is meant to have access.
    links: ['https://docs.cilium.io/en/stable/network/kubernetes/kubeproxy-free/']
