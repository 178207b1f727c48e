format: 1
signals:
  - id: apiserver.group_undiscovered
    patterns:
      - 'unable to retrieve the complete list of server APIs: (?<group>[a-z0-9.-]+)/v\w+: (?:the server|stale GroupVersion|an error on the server|service unavailable)'
      - "couldn't get resource list for (?<group>[a-z0-9.-]+)/v\\w+: the server is currently unable"
      - 'stale GroupVersion discovery: (?<group>[a-z0-9.-]+)/v'
      - 'the server is currently unable to handle the request \(get \S+?\.(?<group>(?:custom\.|external\.)?metrics\.k8s\.io)'
      - 'loading OpenAPI spec for "v\w+\.(?<group>[a-z0-9.-]+)" failed with: .{0,120}(?:ResponseCode: 503|service unavailable)'
      - 'Error updating APIService "v\w+\.(?<group>[a-z0-9.-]+)" with err: .{0,200}(?:ResponseCode: 503|service unavailable)'
      - '\b(?<group>[a-z0-9-]+\.[a-z0-9.-]+)/v\w+: the server is currently unable to handle'
    source: ['binary kube-apiserver 1.34.3', binary kubectl 1.32.4]
  - id: apiserver.extension_without_backend
    patterns:
      - '\bv\w+\.(?<group>[a-z0-9.-]+) \S+/\S+ False \((?:MissingEndpoints|ServiceNotFound|EndpointsNotFound|ServicePortError)\)'
      - 'for service/(?<service>[a-z0-9-]+) in "[a-z0-9-]+" have no addresses'
      - 'service/(?<service>[a-z0-9-]+) in "[a-z0-9-]+" is not (?:present|listening on port)'
      - 'cannot find endpoint(?:slice)?s for service/(?<service>[a-z0-9-]+) in "'
      - '^"?[Rr]eason"?: "?(?:MissingEndpoints|EndpointsNotFound)"?,?$'
    source: ['binary kube-apiserver 1.34.3', binary kube-apiserver 1.23.6]
  - id: apiserver.extension_check_failed
    patterns:
      - 'failing or missing response from https://(?<target>[^/ ]+)/apis/(?<group>[a-z0-9.-]+)/'
      - '\bv\w+\.(?<group>[a-z0-9.-]+) \S+/\S+ False \(FailedDiscoveryCheck\)'
    source: ['binary kube-apiserver 1.34.3']
  - id: client.no_metrics_api
    patterns:
      - 'error: Metrics API not available'
      - 'could not find the requested resource \(get (?:nodes|pods)\.metrics\.k8s\.io'
    source: [binary kubectl 1.34.3, binary kube-controller-manager 1.34.3]
views:
  - id: k8s.condition.api_service_down
    about: An APIService that is not available.
    fact: k8s.condition
    where: it.object_kind.lowerAscii().startsWith('apiservice') && it.condition == 'Available'
  - id: symptom.beneath_any_pod
    about: A fault of the nodes, the network or the control plane, which takes add-ons down with it.
    fact: symptom
    where: it.id.matches('^(node|cni|kubelet|etcd|control-plane|api|bgp|dns|kubeadm)[.]|^service.api-unreachable|^pod.(sandbox-failing|pending|image-pull-failing|not-starting|evicted)')
rules:
  - id: apiserver.aggregated-api-down
    kind: cause
    title: An APIService has no working backend
    about: >-
      An APIService hands a whole API group, such as metrics.k8s.io, to a Service. While that has no ready pod, or
      was uninstalled and left the APIService behind, discovery fails for every client: kubectl warns, Helm stops,
      and namespaces stay Terminating. A check that times out while the pods are ready is a fault of the path from
      the control plane. For a minute after a start this is normal.
    frequency: very-common
    explains: [object.stuck-terminating]
    proofs:
      - confidence: likely
        match:
          down: {fact: k8s.condition.api_service_down, where: "(down.reason.orValue('') + down.message.orValue('')).contains('ServiceNotFound')"}
        summary: The APIService {down.object} names a Service that does not exist.
        subjects: &subject ['apiservice/{down.object}']
      - confidence: likely
        match:
          down: {fact: k8s.condition.api_service_down, where: "(down.reason.orValue('') + down.message.orValue('')).matches('MissingEndpoints|EndpointsNotFound|ServicePortError')"}
        unless_seen:
          deeper: symptom.beneath_any_pod
          crash: symptom.pod.crash-loop
          # metrics-server is not ready while it can read no kubelet, and that has causes of its own.
          scrape: &scrape {fact: failure, where: "scrape.message.matches('Failed to scrape node|unable to fully (scrape|collect)')"}
          starting: {fact: capture, where: "!down.pasted && starting.time - down.since < 120"}
        summary: The Service behind the APIService {down.object} has no ready pod on its port.
        subjects: *subject
      - confidence: likely
        match:
          empty: {fact: apiserver.extension_without_backend, where: empty.pasted}
        unless_seen:
          deeper: symptom.beneath_any_pod
          crash: symptom.pod.crash-loop
          scrape: *scrape
        summary: The Service behind the APIService for {empty.group ?? an API group} is gone, or has no ready pod.
        nodes: []
      - confidence: likely
        match:
          lost: {fact: apiserver.group_undiscovered, where: lost.pasted}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(program|object|event)[.]')"}
          scrape: *scrape
          path: {fact: apiserver.extension_check_failed, where: "path.text.matches('[Tt]imeout|deadline|no route|: 40[13]')"}
          # kubectl prints its warning over the output of any command.
          unrelated: {fact: failure, where: "lost.text.contains('memcache.go') && !unrelated.message.contains(lost.group) && !unrelated.who.orValue('').contains(lost.group)"}
        summary: The API server gets no answer from the extension that serves {lost.group}.
        nodes: []
      - confidence: likely
        match:
          check: {fact: apiserver.extension_check_failed, where: "check.pasted && check.text.contains('connection refused')"}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(object|event)[.]|^program.error|^network.connection-refused|^service.refused')"}
          scrape: *scrape
        summary: Nothing listens at {check.target}, where the API server seeks the extension that serves {check.group}.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          down: {fact: k8s.condition.api_service_down, where: "(down.reason.orValue('') + down.message.orValue('')).matches('Endpoints|ServicePortError|FailedDiscoveryCheck')"}
        unless_seen:
          deeper: symptom.beneath_any_pod
        summary: "The APIService {down.object} is not available: {down.message ?? no reason is given}"
        subjects: *subject
      - confidence: possible
        weight: 0
        match:
          check: {fact: apiserver.extension_check_failed, where: check.pasted}
        unless_seen:
          deeper: symptom.beneath_any_pod
        summary: The API server's check of the extension that serves {check.group} fails.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          lost: {fact: apiserver.group_undiscovered, where: lost.pasted}
        unless_seen:
          deeper: symptom.beneath_any_pod
        summary: Discovery of {lost.group} fails.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          top: {fact: client.no_metrics_api, where: top.pasted}
        unless_seen:
          deeper: symptom.beneath_any_pod
        summary: Nothing serves metrics.k8s.io, so metrics-server is not ready or not installed.
        nodes: []
      - confidence: likely
        match:
          backend: {fact: k8s.pod, where: "backend.status == 'CrashLoopBackOff' && backend.name.matches('metrics|adapter|apiserver')"}
        optional:
          empty: {fact: apiserver.extension_without_backend, where: empty.pasted}
          lost: {fact: apiserver.group_undiscovered, where: "lost.pasted && lost.group.contains('metrics') && backend.name.matches('metrics-(api)?server|adapter')"}
        where: has(empty.line) || has(lost.line)
        unless_seen:
          deeper: symptom.beneath_any_pod
          killed: {fact: k8s.container, where: has(killed.exit_code)}
          reason: {fact: failure, where: "reason.class != 'vague' && !reason.message.matches('currently unable|ServiceUnavailable|Endpoints|no addresses|Metrics API')"}
        summary: The Service behind the APIService for {empty.group.orValue(lost.group) ?? an API group} has no ready pod, and {backend.name} keeps exiting.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          empty: {fact: apiserver.extension_without_backend, where: empty.pasted}
        unless_seen:
          deeper: {fact: symptom.beneath_any_pod, where: "!deeper.id.startsWith('pod.')"}
        summary: The Service behind the APIService for {empty.group ?? an API group} has no ready pod.
        nodes: []
    next:
      - {command: kubectl get apiservices, why: "The rows that are not True name the Service, and the reason."}
      - {command: kubectl get endpointslices -A, why: It shows whether that Service has a backend.}
    fix:
      - If the add-on is wanted, mend or reinstall the pods behind its Service. Their own log says why they are not ready.
      - do: If it was uninstalled, run `kubectl delete apiservice <name>`.
        loses: that API group, until the add-on is installed again
        backup: kubectl get apiservice <name> -o yaml > apiservice-backup.yaml
    links: [https://kubernetes.io/docs/concepts/extend-kubernetes/api-extension/apiserver-aggregation/]
