format: 1
rules:
  - id: workload.scaled-to-zero
    kind: cause
    title: The workload behind a Service has no replicas
    about: >-
      The Service's selector fits the workload's template, but the workload is scaled to zero, so
      clients are refused. That may be meant, as when an autoscaler idles it, so it counts only while
      something still calls the Service. Every pod calls the DNS Service that its kubelet names.
    frequency: rare
    explains: [service.refused, service.no-endpoints, ingress.unavailable, mesh.no-upstream]
    explains_in_subject: [dns.timeout, dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          selection: &idle {fact: k8s.service_selection, where: selection.desired == 0 && selection.selected.orValue(0) == 0}
          service: &service {fact: k8s.service, join: {name: selection.service, namespace: selection.namespace}}
        optional:
          dial: {fact: net.dial_refused, join: {target: service.cluster_ip}}
          request: {fact: probe.request, where: "request.outcome != 'answered' && (request.ip == service.cluster_ip || request.host.split('.')[0] == service.name)"}
          client: {fact: k8s.service_address, join: {service: service.name}, where: client.service_namespace == service.namespace && client.workload != selection.workload && client.pasted}
          complaint: {fact: log.error, join: {namespace: service.namespace}, where: complaint.pasted && has(complaint.namespace) && complaint.text.contains(service.name)}
        where: has(complaint.template) || has(dial.target) || has(request.tool) || has(client.host)
        summary: "{selection.workload} is scaled to zero, and the Service {service.name} in front of it is still called."
        subjects: ['{selection.workload}', 'service/{service.namespace}/{service.name}']
      - confidence: likely
        match:
          selection: *idle
          service: *service
          dns: {fact: address.role.dns_service_seen, join: {ip: service.cluster_ip}}
          harm: {fact: symptom, where: "harm.id in ['dns.timeout', 'dns.name-not-found'] && (has(harm.pod) || harm.pasted)"}
        unless_seen:
          elsewhere: {fact: kubelet.config, where: size(elsewhere.cluster_dns) > 0 && !(service.cluster_ip in elsewhere.cluster_dns)}
        summary: &no_dns "{selection.workload} is scaled to zero, so nothing answers the pods' lookups at {service.cluster_ip}."
        nodes: []
        subjects: ['{selection.workload}', 'service/{service.namespace}/{service.name}', 'pod/{harm.namespace}/{harm.pod}']
      - confidence: likely
        match:
          selection: *idle
          service: *service
          kubelet: {fact: kubelet.config, where: service.cluster_ip in kubelet.cluster_dns}
        unless_seen:
          cache: {fact: coredns.server, where: service.cluster_ip in cache.bind}
        summary: *no_dns
        nodes: []
        subjects: ['{selection.workload}', 'service/{service.namespace}/{service.name}']
      - confidence: possible
        match:
          selection: {fact: k8s.service_selection, where: selection.desired == 0 && selection.selected.orValue(0) == 0 && selection.pasted}
        summary: "{selection.workload}, behind the Service {selection.service}, is scaled to zero."
        subjects: ['{selection.workload}', 'service/{selection.namespace}/{selection.service}']
    next:
      - {command: 'kubectl -n {namespace} get deployments,statefulsets,hpa', why: 'It shows the replicas, and any autoscaler that sets them.'}
    fix:
      - Unless it is meant to be idle, scale {selection.workload ?? the workload} up with `kubectl -n {service.namespace} scale --replicas=1 {selection.workload.find('^[^/]+') ?? <kind>}/{selection.workload.find('[^/]+$') ?? <name>}`.
    links: ['https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#scaling-a-deployment']
