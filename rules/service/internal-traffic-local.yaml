format: 1
rules:
  - id: service.internal-traffic-local
    kind: cause
    title: Clients on nodes without a backend get nothing, under the Local policy
    about: >-
      With internalTrafficPolicy Local, a node sends its pods' traffic only to backends on itself, and
      drops it if it has none. That suits a DaemonSet. With a Deployment, a client works or hangs by where
      it was placed, while the Service has ready endpoints.
    frequency: rare
    explains: [service.timeout, service.refused]
    proofs:
      - confidence: likely
        match:
          service: &local {fact: k8s.service, where: service.internal_traffic_policy == 'Local'}
          dial: {fact: failure, where: "dial.class in ['timeout', 'refused'] && (dial.ip == service.cluster_ip || dial.peer == 'service/' + service.namespace + '/' + service.name)"}
          chosen: {fact: k8s.service_selection, join: {service: service.name, namespace: service.namespace}}
        where: chosen.ready_nodes.size() > 0 && !(dial.node in chosen.ready_nodes)
        summary: "{dial.pod ?? A client} on {dial.node} cannot reach {service.name}, which has the Local policy and pods only on {chosen.ready_nodes}."
        nodes: []
        subjects: &subjects ['service/{service.namespace}/{service.name}']
      - confidence: likely
        match:
          service: *local
          request: {fact: probe.request.not_connected, where: "request.ip == service.cluster_ip || request.host.split('.')[0] == service.name"}
          client: {fact: k8s.pod, where: client.name == request.pod}
          chosen: {fact: k8s.service_selection, join: {service: service.name, namespace: service.namespace}}
        where: chosen.ready_nodes.size() > 0 && !(client.node in chosen.ready_nodes)
        summary: "{client.name} on {client.node} cannot reach {service.name}, which has the Local policy and pods only on {chosen.ready_nodes}."
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 8
        risk_without_harm: true
        match:
          service: *local
        optional:
          chosen: {fact: k8s.service_selection, join: {service: service.name, namespace: service.namespace}}
          bare: {fact: k8s.node.ready, where: "!bare.control_plane && chosen.ready_nodes.size() > 0 && !(bare.name in chosen.ready_nodes)"}
        where: "!chosen.workload.orValue('').startsWith('daemonset/') && (service.pasted || has(bare.name))"
        summary: The Service {service.name} answers only on nodes that run one of its pods.
        nodes: []
        subjects: *subjects
      # Without a selector, the backends are known by their names.
      - confidence: likely
        match:
          service: &shown {fact: k8s.service, where: "service.pasted && (service.internal_traffic_policy == 'Local' || service.text.matches('(?i)internal ?traffic ?policy: +Local'))"}
          request: {fact: probe.request.not_connected, where: "request.ip == service.cluster_ip || request.host.split('.')[0] == service.name"}
          backend: {fact: k8s.pod, where: "backend.ready && backend.name.startsWith(service.name + '-') && backend.node != request.node"}
        unless_seen:
          near: {fact: k8s.pod, where: "near.ready && near.name.startsWith(service.name + '-') && near.node == request.node && near.name != request.pod"}
        summary: "{request.pod ?? A client} on {request.node} cannot reach {service.name}, which has the Local policy and a pod on {backend.node}."
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 9
        match: {service: *shown, report: paste.report}
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: The Service {service.name} answers only on nodes that run one of its pods.
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 9
        match:
          picked: {fact: paste.setting, where: "picked.key == 'internalTrafficPolicy' && picked.value == 'Local'"}
          report: paste.report
        summary: A Service has the Local policy, and so answers only on nodes that run one of its pods.
        nodes: []
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No Service is seen to have that policy and lack a backend.
    next:
      - {command: 'kubectl -n {service.namespace} get pods -o wide', why: Compare the client's node with those of the backends.}
    fix:
      - 'Set `internalTrafficPolicy: Cluster`, or run a backend on every node.'
    links: [https://kubernetes.io/docs/reference/networking/virtual-ips/]
