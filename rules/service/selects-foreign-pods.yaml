format: 1
views:
  - id: k8s.service_backend.of_deployment
    about: A ready backend that belongs to a Deployment or a StatefulSet.
    fact: k8s.service_backend
    where: it.ready && it.workload.matches('^(deployment|statefulset)/')
rules:
  - id: service.selects-foreign-pods
    kind: cause
    title: A Service's selector also takes in the pods of another workload
    about: >-
      Every ready pod with the selector's labels gets its share of requests, whether it listens on the
      target port or not. So some requests fail and a retry works. A canary with the same port is meant
      to be selected, and a target port that is given by name leaves out pods that lack it.
    frequency: rare
    explains: [service.refused]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          target: &target {fact: k8s.service_target, where: "!target.named"}
          other: &other {fact: k8s.service_backend.of_deployment, join: {service: target.service, namespace: target.namespace}}
          own_port: &own_port {fact: k8s.container_port, join: {object: other.pod, namespace: other.namespace}, where: own_port.port != target.number}
          service: &service {fact: k8s.service, join: {name: target.service, namespace: target.namespace}, where: "!service.headless"}
        where: target.declared
        unless_seen:
          listens: &listens {fact: k8s.container_port, join: {object: other.pod, namespace: other.namespace, port: target.number}}
        summary: &summary The Service {target.service} sends a share of port {target.port} to {other.workload}, whose pods do not declare port {target.number} as its other pods do.
        nodes: []
        subjects: &subjects ['service/{target.namespace}/{target.service}']
      - confidence: likely
        match: {target: *target, other: *other, own_port: *own_port, service: *service, report: paste.report}
        where: "target.pasted && (target.declared)"
        unless_seen: {listens: *listens, elsewhere: symptom.not_of_traffic}
        summary: *summary
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 8
        match:
          one: &one {fact: k8s.service_backend, where: "one.pasted && one.ready && one.workload.matches('^(deployment|statefulset|daemonset|job|cronjob)/')"}
          other: &second {fact: k8s.service_backend, join: {service: one.service, namespace: one.namespace}, where: "other.ready && other.workload > one.workload && !other.workload.startsWith('pod/')"}
          report: paste.report
        where: &unlike "!(one.workload + ' ' + other.workload).matches('canary|blue|green|stable|-v[0-9]')"
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: The Service {one.service} selects the pods of both {one.workload} and {other.workload}.
        nodes: []
        subjects: ['service/{one.namespace}/{one.service}']
      - confidence: possible
        weight: 8
        match:
          backends: {fact: k8s.endpoints, where: backends.pasted && size(backends.ready) > 1}
          one: {fact: k8s.pod, where: "one.ip in backends.ready && one.name.startsWith(backends.service + '-') && !one.workload.startsWith('pod/')"}
          other: {fact: k8s.pod, where: "other.ip in backends.ready && other.ip != one.ip && other.workload != one.workload && !other.host_network.orValue(false)"}
          report: paste.report
        where: *unlike
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: The Service {backends.service} leads to the pods of both {one.workload} and {other.workload}.
        nodes: []
        subjects: ['service/{backends.namespace}/{backends.service}']
      - confidence: likely
        match:
          one: *one
          other: *second
          service: {fact: k8s.service, join: {name: one.service, namespace: one.namespace}}
          refusal: {fact: probe.request.refused, where: "refusal.ip == service.cluster_ip || refusal.ip == one.ip || refusal.ip == other.ip || refusal.host.split('.')[0] == service.name"}
        where: *unlike
        summary: The Service {one.service} refuses connections, and selects the pods of both {one.workload} and {other.workload}.
        nodes: []
        subjects: ['service/{one.namespace}/{one.service}']
    clues:
      - weight: -4
        match:
          any: symptom
        summary: No Service is seen to select unlike pods.
    next:
      - {command: 'kubectl -n {target.namespace} get endpointslices -l kubernetes.io/service-name={target.service} -o yaml', why: Each `targetRef` names a pod that gets requests.}
    fix:
      - Add a label to the selector that only the right pods have.
    links: ['https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/#is-the-service-defined-correctly']
