format: 1
signals:
  - id: cloud.probe_not_found
    patterns:
      - '" 404 \d+ "-" "Load Balancer Agent"'
      - '168\.63\.129\.16 .{0,60}"GET / HTTP/1\.[01]" 404 '
    unchecked: true
rules:
  - id: cloud.lb-health-probe-wrong
    kind: cause
    title: Azure's load balancer probes a path that the ingress controller answers with 404
    about: >-
      From Kubernetes 1.24, Azure probes a port whose appProtocol is http or https with a request for `/`. An ingress
      controller answers 404 there, so every node counts as down. The external address times out while node ports and
      the cluster address work. Under the Local traffic policy another port is probed.
    frequency: common
    uses: [azure]
    explains: [service.address-silent, ingress.not-found]
    proofs:
      - confidence: likely
        match:
          azure: &azure {fact: cluster.uses, where: azure.name == 'azure'}
          port: &port {fact: cloud.service_protocol, where: "port.protocol in ['http', 'https']"}
          svc: &svc
            fact: k8s.service
            join: {name: port.name, namespace: port.namespace}
            where: >-
              svc.service_type == 'LoadBalancer' && svc.name.matches('ingress|nginx|traefik|gateway')
              && svc.external_traffic_policy.orValue('') != 'Local'
              && !svc.annotations.exists(key, key.matches('health-probe[_-](request-path|protocol)|no_probe_rule')).orValue(false)
          request: {fact: probe.request.lost, where: "has(svc.external_ips) ? request.ip in svc.external_ips : svc.pasted && request.port in [80, 443] && !has(request.pod)"}
        summary: "{request.host ?? Its address} does not answer, and Azure probes the Service {svc.name} by HTTP with no path set."
        nodes: []
        subjects: &subjects ['service/{svc.namespace}/{svc.name}']
      - confidence: likely
        match:
          probe: {fact: cloud.probe_not_found, where: probe.pasted || probe.count >= 10}
        summary: Azure's health probe is answered with 404, so the load balancer sends no traffic.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          azure: *azure
          port: *port
          svc: *svc
        where: svc.pasted
        summary: Azure probes the Service {svc.name} by HTTP, and no path is set for it.
        nodes: []
        subjects: *subjects
      - confidence: possible
        match:
          azure: *azure
          port: *port
          svc: {fact: k8s.service, join: {name: port.name, namespace: port.namespace}, where: svc.pasted && svc.service_type == 'LoadBalancer' && svc.external_traffic_policy != 'Local'}
        where: "!svc.annotations.exists(key, key.contains('probe')).orValue(false)"
        summary: Azure probes the Service {svc.name} by HTTP, and no path is set for it.
        nodes: []
        subjects: *subjects
      - confidence: possible
        match:
          azure: *azure
          shown: {fact: paste.setting, where: "shown.key == 'appProtocol' && shown.value in ['http', 'https']"}
        unless_seen:
          set: {fact: paste.setting, where: set.key.contains('health-probe')}
        summary: A port's appProtocol is {shown.value}, so Azure probes it with a request for `/`.
        nodes: []
    clues:
      - weight: 6
        match:
          azure: *azure
          edge: {fact: k8s.service.load_balancer_with_address, where: "edge.name.matches('ingress|nginx')"}
          request: {fact: probe.request.lost, where: request.ip in edge.external_ips}
        summary: The address that does not answer is an ingress controller's on Azure.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['azure']"}
        summary: Nothing shows that the cluster is on Azure.
    next:
      - {command: 'kubectl -n {svc.namespace} get service {svc.name} -o yaml', why: It shows appProtocol and the probe's annotations.}
    fix:
      - Annotate the Service with `service.beta.kubernetes.io/azure-load-balancer-health-probe-request-path=/healthz`, or another path that answers 200.
    links: ['https://cloud-provider-azure.sigs.k8s.io/topics/loadbalancer/#custom-load-balancer-health-probe']
