format: 1
rules:
  - id: ingress.no-controller
    kind: cause
    title: The cluster has Ingresses and no controller
    about: >-
      Kubernetes stores Ingresses and does nothing with them. A controller has to be installed, or enabled
      as an add-on. With a wrong class a controller runs and ignores the Ingress. GKE and EKS Auto Mode
      run theirs outside the cluster.
    frequency: common
    explains: [ingress.no-address]
    proofs:
      - confidence: likely
        match:
          bare: ingress.object.pasted_without_address
        absent: &no_pod
          controller: k8s.pod.ingress_controller
        unless_seen: &no_sign
          class: ingress.class
          served: {fact: ingress.object, where: "served.address != ''"}
          hosted: {fact: cluster.uses, where: "hosted.name == 'gke'"}
        summary: &summary The Ingress {bare.name} has no address, and no pod is an ingress controller.
        subjects: ['ingress/{bare.namespace}/{bare.name}']
      - confidence: likely
        risk_without_harm: true
        match:
          bare: {fact: ingress.object.without_address, where: "!bare.pasted"}
        absent: *no_pod
        unless_seen: *no_sign
        summary: *summary
        subjects: ['ingress/{bare.namespace}/{bare.name}']
      - confidence: likely
        match:
          bare: {fact: ingress.object, where: "bare.pasted && bare.address.orValue('') == ''"}
        absent:
          class: ingress.class
        unless_seen:
          # These two serve Ingresses only if they are told to, and then bring a class.
          controller: {fact: k8s.pod.ingress_controller, where: "!controller.name.matches('^(cilium|istiod)-')"}
          served: {fact: ingress.object, where: "served.address != ''"}
          hosted: {fact: cluster.uses, where: "hosted.name == 'gke'"}
          log: ingress.class_ignored
          synced: ingress.taken_up
        summary: The Ingress {bare.name} has no address, and the cluster has no IngressClass, which a controller would bring.
        subjects: ['ingress/{bare.namespace}/{bare.name}']
      - confidence: possible
        weight: 0
        match:
          request: {fact: probe.request.refused, where: "request.port in [80, 443] && !has(request.pod)"}
          edge: cluster.uses.ingress
        unless_seen:
          service: {fact: address.role.of_service, join: {ip: request.ip}, where: service.ip == request.ip}
        summary: Nothing listens on port {request.port} of {request.host ?? that address}, so no controller is there or it is not exposed.
        nodes: []
    ruled_out:
      - match:
          controller: k8s.pod.ingress_controller
        summary: "{controller.name} is an ingress controller."
      - match:
          class: ingress.class
        summary: The cluster has the IngressClass {class.name}.
    next:
      - {command: 'kubectl get ingressclasses,pods -A', why: A controller brings a pod and an IngressClass.}
    fix:
      - Install an ingress controller, or enable the distribution's own, and name its class in the Ingress.
    links: ['https://kubernetes.io/docs/concepts/services-networking/ingress-controllers/']
