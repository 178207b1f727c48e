format: 1
views:
  - {id: cluster.uses.mesh, about: The cluster has a service mesh., fact: cluster.uses, where: "it.name in ['istio', 'linkerd']"}
rules:
  - id: mesh.traffic-before-proxy
    kind: cause
    title: An init container or an early start uses the network before the proxy runs
    about: >-
      Once the redirect is in place, a pod's connections go to its proxy, and are refused until that runs.
      An application that starts first fails once and passes after a restart. An init container never passes,
      unless the proxy is a native sidecar.
    frequency: rare
    uses: [istio|linkerd]
    explains_in_subject: [service.refused, service.api-unreachable, network.connection-refused, pod.crash-loop]
    proofs:
      - confidence: likely
        match:
          dial: {fact: net.dial_refused, where: "has(dial.container) && !dial.target.isLoopback()"}
          early: {fact: k8s.container, join: {pod: dial.pod, namespace: dial.namespace, name: dial.container}, where: "early.pod == dial.pod && early.init && early.restarts > 0 && !early.name.matches('^(istio|linkerd)-')"}
          proxy: &proxy {fact: k8s.container, join: {pod: early.pod, namespace: early.namespace}, where: "!proxy.init && proxy.name in ['istio-proxy', 'linkerd-proxy']"}
          redirect: &redirect {fact: k8s.container, join: {pod: early.pod, namespace: early.namespace}, where: "redirect.name.matches('^(istio-(init|validation)|linkerd-(init|network-validator))$') && redirect.exit_code == 0"}
        summary: The init container {early.name} of {early.pod} is refused by {dial.target}, since its traffic goes to a proxy that starts after it.
        nodes: []
        subjects: ['pod/{early.namespace}/{early.pod}', '{early.workload}']
      - confidence: possible
        match:
          early: &early {fact: k8s.container, where: "early.init && (early.restarts > 0 || early.reason == 'CrashLoopBackOff') && !early.ready.orValue(false) && !early.name.matches('^(istio|linkerd)-')"}
          proxy: *proxy
        summary: The init container {early.name} of {early.pod} fails, and {proxy.name} starts only after it.
        nodes: []
        subjects: ['pod/{early.namespace}/{early.pod}', '{early.workload}']
      - confidence: possible
        weight: 8
        match:
          mesh: cluster.uses.mesh
          held: {fact: k8s.pod, where: "held.pasted && held.status.matches('^Init:(Crash|Error|[1-9])') && held.text.matches(' 0/[2-9] ')"}
          dial: {fact: failure, join: {pod: held.pod}, where: "dial.class == 'refused' && !dial.container.orValue('').matches('^(istio|linkerd)-') && !dial.message.matches(':150[0-9]{2}')"}
        summary: "{held.name} is refused a connection from an init container, in a cluster with {mesh.name}."
        nodes: []
        subjects: ['pod/{held.namespace}/{held.name}']
      - confidence: possible
        weight: 8
        match:
          dial: {fact: net.dial_refused, past: true, where: dial.pasted && dial.port != 15012 && !dial.target.isLoopback()}
          up: {fact: mesh.proxy_configured, past: true, join: {pod: dial.pod}, where: up.pasted && (dial.age - up.age >= 0 && dial.age - up.age < 30).orValue(true)}
        summary: "{dial.target} refuses a connection just before the proxy is ready."
        nodes: []
      - confidence: likely
        match:
          early: *early
          proxy: *proxy
          redirect: *redirect
          dial: {fact: failure, join: {pod: early.pod}, where: "dial.pasted && dial.class == 'refused' && dial.source != 'event' && !dial.message.matches('127[.]0[.]0[.]|localhost')"}
        summary: The init container {early.name} is refused a connection, since its traffic goes to {proxy.name}, which starts after it.
        nodes: []
        subjects: ['pod/{early.namespace}/{early.pod}', '{early.workload}']
      - confidence: possible
        weight: 0
        match:
          mesh: cluster.uses.mesh
          dial: {fact: failure, where: "dial.pasted && dial.class == 'refused' && !dial.message.matches('127[.]0[.]0[.]|localhost|:150[0-9]{2}|upstream|webhook|probe|xds|istiod')"}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(pod[.](crash-loop|not-starting)|service[.]refused|network[.]connection-refused)')"}
          none: {fact: k8s.endpoints, where: none.ready.size() == 0}
        summary: A connection is refused in a cluster with {mesh.name}, as it is before the pod's proxy runs.
        nodes: []
    ruled_out:
      - match:
          crash: symptom.pod.crash-loop
        unless_seen:
          refused: {fact: failure, where: refused.class == 'refused'}
        summary: No connection is seen to be refused.
    next:
      - {command: 'kubectl -n {namespace} get pod {pod} -o jsonpath=''{{.spec.initContainers[*].name}}''', why: 'It shows the order, and whether the proxy is among the init containers.'}
    fix:
      - Run the proxy as a native sidecar, or exempt the port that the init container calls from the redirect.
      - For an application that starts too early in Istio, set `holdApplicationUntilProxyStarts`.
    links: ['https://linkerd.io/2-edge/features/native-sidecars/']
