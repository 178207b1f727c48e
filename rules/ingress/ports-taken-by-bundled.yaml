format: 1
rules:
  - id: ingress.ports-taken-by-bundled
    kind: cause
    title: The distribution's own ingress already takes ports 80 and 443
    about: >-
      k3s ships Traefik and RKE2 ships a controller too, on every node's ports 80 and 443. A second controller
      then waits for those ports, and the first answers its requests with 404. Host ports are forwarded by
      NAT, so `ss` shows no listener.
    frequency: rare
    uses: [k3s|rke2]
    explains: [ingress.not-found, ingress.default-certificate, scheduling.host-port-taken]
    explains_in_subject: [pod.pending, service.address-pending]
    afflicts: [svclb, ingress]
    proofs:
      - confidence: likely
        match:
          waiting: {fact: k8s.pod.pending, where: "waiting.name.matches('^svclb-.*(ingress|nginx|gateway|kong|haproxy|envoy|traefik)')"}
          holder: {fact: k8s.pod, where: "holder.ready && holder.name.matches('^svclb-.*(ingress|nginx|gateway|kong|haproxy|envoy|traefik)') && holder.name.contains('traefik') != waiting.name.contains('traefik')"}
        summary: "{waiting.name} waits for the host ports that {holder.name} holds."
        nodes: []
        subjects: ['pod/{waiting.namespace}/{waiting.name}', '{waiting.workload}']
      - confidence: likely
        match:
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.contains('have free ports') && refusal.pod.matches('ingress|traefik|gateway') && !refusal.pod.matches('^(rke2-|svclb-traefik)')"}
          holder: {fact: k8s.pod, where: "holder.ready && holder.name.matches('^(svclb-traefik|rke2-ingress-nginx-controller|rke2-traefik)')"}
        summary: "{refusal.pod} waits for the host ports that {holder.name} holds."
        nodes: []
        subjects: ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          waiting: {fact: k8s.service.pending, where: "waiting.name.matches('ingress|nginx|gateway|kong|haproxy|envoy') && !waiting.name.contains('traefik')"}
          holder: {fact: k8s.service.load_balancer_with_address, where: "holder.name == 'traefik' && holder.namespace.orValue('kube-system') == 'kube-system'"}
          k3s: {fact: cluster.uses, where: k3s.name == 'k3s'}
        unless_seen:
          pooled: cluster.uses.metallb
        summary: The Service {waiting.name} gets no address while that of the bundled Traefik has the nodes' ports.
        nodes: []
        subjects: ['service/{waiting.namespace}/{waiting.name}']
      - confidence: likely
        match:
          refusal: {fact: scheduler.no_node_fits, where: "refusal.pasted && refusal.reasons.contains('have free ports') && !refusal.pod.orValue('').matches('^rke2-|traefik')"}
        optional:
          bundled: {fact: cluster.uses, where: "bundled.name in ['traefik', 'rke2']"}
          asked: {fact: paste.command, where: "!has(refusal.pod) && 'describe' in asked.arguments && asked.text.matches('ingress|gateway') && !asked.text.matches('rke2-|traefik')"}
        where: has(bundled.name) && (has(asked.line) || refusal.pod.matches('ingress|gateway')) || refusal.pod.matches('^svclb-.*(ingress|gateway)')
        summary: "{refusal.pod ?? A second controller} finds its host ports taken, on a distribution that ships a controller of its own."
        nodes: []
        subjects: ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: possible
        weight: 6
        match:
          shown: {fact: ingress.default_certificate_served, where: "shown.pasted && shown.certificate.matches('(?i)traefik')"}
          meant: {fact: cluster.uses, where: "meant.name in ['ingress-nginx', 'istio']"}
        summary: Traefik answers requests that may be meant for {meant.name}.
        nodes: []
    ruled_out:
      - match:
          other: {fact: scheduler.no_node_fits, where: "!other.reasons.contains('have free ports')"}
        summary: The scheduler gives other reasons.
    next:
      - {command: 'kubectl get pods -A -o custom-columns=''NAME:.metadata.name,PORTS:.spec.containers[*].ports[*].hostPort''', why: It shows which pods ask for 80 and 443.}
    fix:
      - Use the bundled controller, or give the second one other ports.
      - do: Or list the bundled one, `traefik` or `rke2-ingress-nginx`, under `disable` in every server's config.yaml, and restart the servers.
        loses: every route that the bundled controller serves, until the other one takes them over
    links: ['https://docs.k3s.io/networking/networking-services#service-load-balancer']
