format: 1
signals:
  - id: cilium.no_pool_address
    patterns:
      - '(?<reason>There are no enabled CiliumLoadBalancerIPPools)'
      - '(?<reason>All enabled CiliumLoadBalancerIPPools that match this service ran out)'
      - '(?<reason>No pool exists with a CIDR containing \S+)'
      - '(?<reason>The pool with the CIDR containing \S+ doesn.{1,2}t select this service)'
      - '(?<reason>The IP \S+ is already allocated to (?:another|an incompatible) service)'
      - '"reason": ?"(?<reason>\w+)", ?"status": ?"False", ?"type": ?"(?:cilium\.io/IPAMRequestSatisfied|io\.cilium/lb-ipam-request-satisfied)"'
      - '"reason": ?"(?<reason>no_pool|out_of_ips|pool_selector_mismatch)"'
    source: [cilium/cilium operator/pkg/lbipam/lbipam.go]
  - id: cilium.pools_overlap
    patterns: ['(?<reason>Pool conflicts since (?:range|CIDR) \S+ overlaps (?:range|CIDR) \S+)']
    source: [cilium/cilium operator/pkg/lbipam/lbipam.go]
facts:
  - id: cilium.address_request
    about: Cilium's refusal to give a Service an address.
    from: {kind: Service, group: '', each: status.conditions}
    fields:
      condition: {path: type, pattern: '.*(?:IPAMRequestSatisfied|lb-ipam-request-satisfied)', required: true}
      satisfied: {path: status, type: bool}
      reason: {}
    samples:
      - text: '{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}, "status": {"conditions": [{"type": "cilium.io/IPAMRequestSatisfied", "status": "False", "reason": "no_pool"}]}}'
        facts: [{name: web, satisfied: false, reason: no_pool}]
rules:
  - id: cilium.lb-pool-missing
    kind: cause
    title: No Cilium pool has an address for a LoadBalancer Service
    about: >-
      Cilium gives a Service an address from a CiliumLoadBalancerIPPool that is enabled, selects it and has one free.
      Of two pools that overlap, the newer is not used. With no pool at all, Cilium does nothing and says nothing.
    frequency: common
    uses: [cilium]
    explains: [service.address-pending]
    instead_of: [service.no-load-balancer]
    proofs:
      - confidence: confirmed
        match:
          request: {fact: cilium.address_request, where: "!request.satisfied"}
        summary: Cilium has no address for the Service {request.name}, for the reason {request.reason}.
        nodes: []
        subjects: ['service/{request.namespace}/{request.name}']
      - confidence: likely
        match: {refusal: cilium.no_pool_address}
        summary: 'Cilium has no address for a Service: "{refusal.reason}".'
        nodes: []
      - confidence: likely
        match:
          service: k8s.service.pending
          pool: {fact: cilium.lb_pool, where: pool.conflicting || pool.disabled || pool.available == 0}
        unless_seen:
          usable: {fact: cilium.lb_pool, where: "!usable.conflicting && !usable.disabled && usable.available > 0"}
        summary: "{service.name} waits for an address, and the pool {pool.name} is {pool.conflicting ? 'in conflict with another' : pool.disabled ? 'disabled' : 'used up'}."
        nodes: []
      - confidence: likely
        match: {service: k8s.service.pending, announces: config.setting.cilium_announces}
        absent: {pool: cilium.lb_pool}
        summary: "{service.name} waits for an address. Cilium is set to announce addresses, and has no pool of them."
        nodes: []
      - confidence: likely
        match:
          condition: {fact: paste.setting, where: "condition.value.matches('IPAMRequestSatisfied|lb-ipam-request-satisfied')"}
          why: {fact: paste.setting, where: "why.value.matches('^(no_pool|out_of_ips|pool_selector_mismatch|already_allocated)')"}
        summary: Cilium has no address for a Service, for the reason {why.value}.
        nodes: []
      - confidence: likely
        match:
          pool: {fact: cilium.lb_pool, where: pool.pasted && (pool.conflicting || pool.disabled || pool.available == 0)}
          report: paste.report
        optional:
          waiting: k8s.service.pending
          served: k8s.service.load_balancer_with_address
          usable: {fact: cilium.lb_pool, where: "!usable.conflicting && !usable.disabled && usable.available > 0"}
        where: "has(waiting.name) ? pool.conflicting : !has(served.name) && !has(usable.name)"
        unless_seen: {elsewhere: symptom.not_of_traffic, silent: symptom.service.address-silent}
        summary: "The pool {pool.name} is {pool.conflicting ? 'in conflict with another' : pool.disabled ? 'disabled' : 'used up'}, and gives out no address."
        nodes: []
      - confidence: likely
        match:
          service: k8s.service.pending
          pool: {fact: cilium.lb_pool, where: "pool.service_labels.exists(k, !k.startsWith('io.kubernetes.service') && service.labels[k] != pool.service_labels[k])"}
        unless_seen:
          other: {fact: cilium.lb_pool, where: other.name != pool.name}
        summary: "{service.name} waits for an address, and lacks the labels that the pool {pool.name} asks for."
        nodes: []
      - confidence: likely
        match:
          service: k8s.service.pending
          asked: {fact: paste.command, where: "asked.prompted && asked.arguments.exists(a, a.matches('(?i)^(ciliumloadbalancerippool|lbippool)'))"}
        absent: {pool: cilium.lb_pool}
        unless_seen: {other: cluster.uses.metallb}
        summary: "{service.name} waits for an address, and Cilium has no pool of them."
        nodes: []
      - confidence: likely
        match:
          conflict: {fact: cilium.pools_overlap, where: conflict.pasted}
        summary: 'Cilium does not use a pool: "{conflict.reason}".'
        nodes: []
    clues:
      - weight: 8
        match: {pool: cilium.lb_pool}
        summary: Addresses are meant to come from Cilium's pool {pool.name}.
      - weight: 5
        match: {announces: config.setting.cilium_announces}
        summary: Cilium is set to announce addresses on the local network.
    ruled_out:
      - match: {other: cluster.uses.metallb}
        unless_seen: {pool: cilium.lb_pool}
        summary: MetalLB hands out the addresses.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get ciliumloadbalancerippools, why: It shows conflicts and free addresses.}
      - {command: kubectl get services -A -o yaml | grep -B5 IPAMRequestSatisfied, why: The condition gives Cilium's reason.}
    fix:
      - Add or widen a CiliumLoadBalancerIPPool that overlaps no other, and whose `serviceSelector` selects the Service.
      - If the Service asks for one address, it must lie in such a pool and be free.
    links: ['https://docs.cilium.io/en/stable/network/lb-ipam/']
