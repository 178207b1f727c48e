format: 1
signals:
  - id: istio.proxy_missing
    patterns:
      - '(?<reason>The pod (?:\S+ )?is missing the Istio proxy)'
      - '(?<reason>\w+ \S+ contains `image: auto` but does not match any Istio injection webhook)'
    source: [istio/istio pkg/config/analysis/msg/messages.yaml]
rules:
  - id: mesh.sidecar-not-injected
    kind: cause
    title: A pod that should be in the mesh has no proxy
    about: >-
      Istio's webhook adds the proxy when a pod is created, if the labels of the pod or its namespace name an
      installed revision. A gateway's image is the placeholder "auto" until then, so a gateway that was
      created before istiod, or where injection is off, tries to pull an image of that name.
    frequency: rare
    uses: [istio]
    afflicts: [istio, gateway]
    explains_in_subject: [pod.image-pull-failing, image.auth-missing, image.not-found, image.registry-unreachable]
    explains: [mesh.mtls-mode-mismatch, mesh.proxy-missing]
    proofs:
      - confidence: likely
        match:
          pull: {fact: kubelet.pull_failed, where: "pull.image.matches('^(docker[.]io/library/)?auto(:latest)?$')"}
        summary: "{pull.pod ?? A pod} still has the placeholder image \"auto\", which Istio's injector should have replaced."
        nodes: []
        subjects: ['pod/{pull.namespace}/{pull.pod}']
      - confidence: likely
        match:
          bare: {fact: k8s.container, where: "!bare.template && bare.image == 'auto' && bare.state == 'waiting'"}
        summary: "{bare.object} still has the placeholder image \"auto\", which Istio's injector should have replaced."
        nodes: []
        subjects: ['pod/{bare.namespace}/{bare.object}', '{bare.workload}']
      - confidence: likely
        match:
          missing: {fact: istio.proxy_missing, where: missing.pasted}
        summary: "Istio's analysis reports: {missing.reason}."
        nodes: []
    ruled_out:
      - match:
          other: kubelet.pull_failed
        summary: The image that is pulled is no placeholder.
    next:
      - {command: 'istioctl experimental check-inject -n {namespace} {pod}', why: 'It says for each injector whether it would act, and why.'}
    fix:
      - See that istiod is ready and that the namespace's `istio-injection` or `istio.io/rev` label names it. Then restart the workload, since only new pods are injected.
    links: ['https://istio.io/latest/docs/setup/additional-setup/sidecar-injection/#controlling-the-injection-policy']
