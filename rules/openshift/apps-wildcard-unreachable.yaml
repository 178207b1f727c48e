format: 1
signals:
  - id: openshift.route_check_failed
    patterns:
      - 'CanaryChecksRepetitiveFailures'
      - 'error sending canary HTTP [Rr]equest'
      - '(?:RouteHealth(?:Available|Degraded): failed to GET route|OAuthServerRouteEndpointAccessibleController(?:Available|Degraded): )'
      - '(?:RouteHealth_FailedGet|OAuthServerRouteEndpointAccessibleController_\w+|CanaryChecksSucceeding=False)'
      - 'failed to GET route \(https://'
    unchecked: true
rules:
  - id: openshift.apps-wildcard-unreachable
    kind: cause
    title: OpenShift's *.apps name does not lead to the routers
    about: >-
      The ingress, console and authentication operators each fetch a route by its public name. They degrade together
      where the wildcard record is missing, or its balancer does not pass ports 80 and 443 to the nodes that run
      routers. If the router pods are not ready, that comes first.
    frequency: common
    uses: [openshift]
    explains: [dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          check: {fact: openshift.route_check_failed, where: "(check.pasted || check.count > 20) && check.text.matches('[Cc]anary|no such host|refused|no route|EOF|deadline|timeout') && !check.text.contains('x509')"}
        unless_seen:
          router: &router {fact: k8s.pod, where: "router.name.startsWith('router-') && !router.ready"}
          replicas: {fact: failure, where: "replicas.message.matches('DeploymentAvailable=False|PodsScheduled=False|DeploymentReplicas\\\\w+=False')"}
          network: {fact: symptom, where: "network.id.matches('^(cni|node)[.]|^dns.(server-down|timeout)')"}
        summary: The operators cannot fetch their own routes under the *.apps name.
        nodes: []
      - confidence: possible
        match:
          check: {fact: openshift.route_check_failed, where: check.pasted}
        summary: An operator cannot fetch its route.
        nodes: []
      - confidence: likely
        match:
          canary: {fact: k8s.condition, where: "canary.message.contains('CanaryChecksRepetitiveFailures') && !canary.message.matches('Deployment\\\\w+=False|PodsScheduled=False|x509')"}
        unless_seen:
          router: *router
          network: {fact: symptom, where: "network.id.matches('^(cni|node)[.]|^dns.(server-down|timeout)')"}
        summary: The ingress operator cannot fetch its canary route, and has no complaint about the routers.
        nodes: []
      - confidence: likely
        match:
          lookup: {fact: dns.lookup_failed, where: "lookup.pasted && lookup.reason == 'no such host' && lookup.name.matches('^(oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)[.]apps[.]')"}
        summary: "{lookup.name} does not resolve, so the wildcard record is missing."
        nodes: []
      - confidence: likely
        match:
          query: {fact: probe.lookup.denied, where: "query.name.matches('^(oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)[.]apps[.]')"}
        summary: "{query.name} does not resolve, so the wildcard record is missing."
        nodes: []
    ruled_out:
      - match:
          lookup: {fact: dns.lookup_failed, where: "!lookup.name.contains('.apps.')"}
        unless_seen:
          route: {fact: dns.lookup_failed, where: "route.name.contains('.apps.')"}
          check: openshift.route_check_failed
        summary: The name that fails is no route's.
    clues:
      - weight: -4
        match:
          failing: symptom.dns.name-not-found
        unless_seen:
          route: {fact: dns.lookup_failed, where: "route.name.contains('.apps.')"}
        summary: No route's name is seen to fail.
    next:
      - {command: oc -n openshift-ingress get pods -o wide, why: "It shows whether the routers are ready, and on which nodes."}
      - {command: 'curl -kI https://canary-openshift-ingress-canary.apps.<cluster domain>', why: "From a node, it must resolve to the balancer and answer 200."}
    fix:
      - Point the *.apps record at the ingress balancer in the DNS that the nodes use, and have that pass TCP ports 80 and 443 to the nodes that run routers.
    links: ['https://docs.openshift.com/container-platform/latest/networking/ingress-operator.html']
