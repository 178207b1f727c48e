format: 1
signals:
  - id: cilium.l2_lease_lost
    patterns: ['[Ff]ailed to renew lease.{0,60}cilium-l2announce-']
    source: [kubernetes/client-go tools/leaderelection/leaderelection.go]
    refines: [controller.lease_lost]
rules:
  - id: cilium.l2-lease-throttled
    kind: cause
    title: Cilium's own rate limit keeps it from renewing its announcement leases
    about: >-
      Each announced Service has a Lease that is renewed every few seconds. With many Services these requests exceed the
      agent's limit, so leases lapse and addresses stop answering for a while. A slow API server would delay other
      components' leases too.
    frequency: rare
    uses: [cilium]
    explains: [service.address-silent]
    message:
      id: cilium.lease_throttled
      patterns:
        - 'cilium-l2announce-.{0,200}(?:client rate limiter Wait returned an error|would exceed context deadline)'
        - '(?:client rate limiter Wait returned an error|due to client-side throttling).{0,300}cilium-l2announce-'
      source: [cilium/cilium Documentation/network/l2-announcements.rst, kubernetes/client-go rest/request.go, kubernetes/client-go tools/leaderelection/leaderelection.go]
      printed_by: [cilium]
      where: it.pasted || it.count >= 5
      summary: The Cilium agent on {it.node ?? a node} holds back its own requests for announcement leases.
      fires_on:
        - 'time="2025-03-04T10:02:11Z" level=error msg="error retrieving resource lock kube-system/cilium-l2announce-shop-web: client rate limiter Wait returned an error: context deadline exceeded" subsys=klog'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=info msg="successfully acquired lease kube-system/cilium-l2announce-shop-web" subsys=klog'
    proofs:
      - confidence: likely
        match:
          lost: {fact: cilium.l2_lease_lost, where: lost.pasted || lost.count >= 5}
          limiter: {fact: failure, join: {pod: lost.pod, path: lost.path}, where: "limiter.text.matches('client rate limiter Wait|would exceed context deadline')"}
        summary: The Cilium agent on {lost.node ?? a node} holds back its own requests, and loses announcement leases.
      - confidence: possible
        weight: 6
        match:
          lost: {fact: cilium.l2_lease_lost, where: lost.pasted || lost.count >= 5}
        summary: The Cilium agent on {lost.node ?? a node} does not renew announcement leases in time.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get leases | grep -c cilium-l2announce', why: This number divided by the renew deadline is the rate that is needed.}
    fix:
      - Raise the Helm values `k8sClientRateLimit.qps` and `k8sClientRateLimit.burst` above that rate, and restart the agents.
    links: ['https://docs.cilium.io/en/stable/network/l2-announcements/']
