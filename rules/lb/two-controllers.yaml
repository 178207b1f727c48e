format: 1
rules:
  - id: lb.two-controllers
    kind: cause
    title: Two load balancer implementations serve the same Services
    about: >-
      Each controller writes its own address into every LoadBalancer Service that has no class, so the address flips, or
      is a node's in place of the pool's. k3s brings ServiceLB, whose svclb pods also take the Service's ports on every
      node. With loadBalancerClass two can share a cluster, and kube-vip that serves only the control plane is no rival.
    uses: [metallb|kube-vip]
    explains: [service.address-silent, service.address-pending]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          builtin: &builtin {fact: k8s.pod, where: builtin.name.startsWith('svclb-')}
          rival: &rival {fact: k8s.pod, where: "rival.name.matches('^(metallb-(speaker|controller)|kube-vip-cloud-provider)') || rival.name.startsWith('speaker-') && rival.namespace.contains('metallb')"}
        unless_seen: &classed
          classed: {fact: k8s.container, where: "classed.flags['lb-class'] != ''"}
        summary: &both Both {builtin.name} of k3s's ServiceLB and {rival.name} serve LoadBalancer Services.
        nodes: []
      - confidence: likely
        match:
          given: {fact: k8s.event, where: given.pasted && given.reason == 'IPAllocated' && given.count > 2}
          taken: {fact: k8s.event, where: "taken.reason in ['AppliedDaemonSet', 'UpdatedLoadBalancer'] && taken.message.matches('svclb-|with new IPs') && taken.object.orValue('') == given.object.orValue('')"}
        summary: MetalLB keeps giving {given.object ?? a Service} an address, and another controller serves it too.
        nodes: []
      - confidence: likely
        match:
          deployed: &deployed {fact: k8s.object, where: deployed.pasted && deployed.name.startsWith('svclb-')}
          other: &other {fact: cluster.uses, where: "other.name in ['metallb', 'kube-vip']"}
          svc: {fact: k8s.service.load_balancer_with_address, where: "deployed.name.startsWith('svclb-' + svc.name + '-')"}
        optional:
          before: {fact: k8s.service, past: true, join: {name: svc.name}, where: before.external_ips.size() > 0 && before.external_ips != svc.external_ips}
          node: {fact: k8s.node, where: node.internal_ip in svc.external_ips}
        where: has(before.name) || other.name == 'metallb' && (has(node.name) || svc.external_ips.filter(ip, ip.family() == 4).size() > 1)
        unless_seen: *classed
        summary: k3s's ServiceLB writes the address of the Service {svc.name}, in a cluster that has {other.name} too.
        nodes: []
        subjects: ['service/{svc.namespace}/{svc.name}']
      - confidence: likely
        match: {builtin: *builtin, rival: *rival}
        where: builtin.pasted && builtin.ready && rival.ready
        unless_seen:
          classed: {fact: k8s.container, where: "classed.flags['lb-class'] != ''"}
          other: {fact: symptom, where: "!other.id.startsWith('service.address-')"}
          said: {fact: failure, where: "said.source in ['log', 'event']"}
          # A whole listing shows them whatever it was taken for.
          unrelated: {fact: k8s.pod, where: "unrelated.name.matches('^(coredns|local-path|metrics-server)')"}
        summary: *both
        nodes: []
      - confidence: possible
        weight: 6
        match:
          pool: metallb.pool
          svc: {fact: k8s.service.load_balancer_with_address, where: svc.pasted}
          node: {fact: k8s.node, where: "node.internal_ip in svc.external_ips"}
          k3s: {fact: cluster.uses, where: k3s.name == 'k3s'}
        unless_seen:
          own: {fact: metallb.pool, where: "own.ranges.exists(r, r.containsIP(node.internal_ip))"}
        summary: The Service {svc.name} has the address of {node.name}, as ServiceLB gives it, and none of MetalLB's.
        nodes: []
      - confidence: possible
        match:
          cloud: cloud.load_balancer_failed
          own: {fact: cluster.uses, where: own.name == 'metallb'}
        summary: A cloud's controller claims a Service, in a cluster that has MetalLB.
        nodes: []
      - confidence: possible
        weight: 6
        match: {builtin: *builtin, rival: *rival}
        where: builtin.pasted
        unless_seen: *classed
        summary: *both
        nodes: []
      - confidence: possible
        match:
          deployed: *deployed
        optional:
          pool: cilium.lb_pool
          other: *other
        where: has(pool.name) || other.name == 'metallb'
        unless_seen: *classed
        summary: k3s's ServiceLB runs {deployed.name}, beside another implementation.
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          cloud: cloud.load_balancer_failed
          deployed: *deployed
          k3s: {fact: cluster.uses, where: "k3s.name in ['k3s', 'kube-vip', 'cilium']"}
        summary: Nothing shows a second implementation.
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['metallb', 'kube-vip']"}
          pool: cilium.lb_pool
        summary: Nothing shows MetalLB or kube-vip.
    next:
      - {command: kubectl get pods -A | grep -E 'svclb|metallb|kube-vip', why: It shows which implementations run.}
    fix:
      - To keep both, give each controller and each Service a `loadBalancerClass`. On a Service it can only be set as that becomes a LoadBalancer.
      - do: Or keep one. On k3s, start every server with `--disable=servicelb`.
        loses: the addresses that the other one gave to Services, and the connections to them
    links: ['https://metallb.io/configuration/k3s/']
