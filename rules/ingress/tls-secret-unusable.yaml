format: 1
signals:
  - id: ingress.certificate_unusable
    patterns:
      - 'Error getting SSL certificate "(?<home>[a-z0-9-]+)/(?<wanted>%{NAME})": (?<reason>.{1,120})'
      - 'SSL certificate "(?<home>[a-z0-9-]+)/(?<wanted>%{NAME})" (?<reason>does not contain a Common Name or Subject Alternative Name for server "[^" ]+")'
      - 'Unexpected error validating SSL certificate "(?<home>[a-z0-9-]+)/(?<wanted>%{NAME})" for server \S+ (?<reason>.{1,160})'
      - 'Error obtaining X\.509 certificate: (?<reason>.{1,160})'
      - 'Error configuring TLS.{0,20}?(?<reason>secret (?<home>[a-z0-9-]+)/(?<wanted>%{NAME}) does not exist)'
      - '(?<reason>secret (?<home>[a-z0-9-]+)/(?<wanted>%{NAME}) does not exist).{0,200}Error configuring TLS'
      - '(?<reason>secret (?<home>[a-z0-9-]+)/(?<wanted>%{NAME}) (?:is missing|contains) the following (?:empty )?TLS data entries: [\w., ]+)'
      - '(?<reason>local SSL certificate (?<home>[a-z0-9-]+)/(?<wanted>%{NAME}) was not found)'
    refines: [x509.name_not_listed]
    source:
      - kubernetes/ingress-nginx internal/ingress/controller/controller.go
      - kubernetes/ingress-nginx internal/ingress/controller/store/backend_ssl.go
      - traefik/traefik pkg/provider/kubernetes/ingress/kubernetes.go
      - traefik/traefik pkg/provider/kubernetes/crd/kubernetes.go
  - id: ingress.described_tls
    patterns: ['^(?<wanted>[a-z0-9.-]+) terminates [a-z0-9*][a-z0-9.,*-]*$']
    source: [binary kubectl 1.34.3]
  - id: ingress.tls_secret_row
    patterns: ['^(?<home>[a-z0-9-]+) (?<name>[a-z0-9.-]+) kubernetes\.io/tls \d']
    source: [binary kubectl 1.34.3]
rules:
  - id: ingress.tls-secret-unusable
    kind: cause
    title: The controller serves its default certificate in place of the named one
    about: >-
      The Secret must be in the Ingress's own namespace, hold a certificate with its key, and list the
      host. Otherwise the controller carries on with a certificate of its own making. Where cert-manager
      is to make the Secret, the reason why it has not is the cause.
    frequency: very-common
    explains: [ingress.default-certificate]
    proofs:
      - confidence: likely
        match:
          unusable: {fact: ingress.certificate_unusable, where: unusable.pasted}
        unless_seen: &arrived
          made: {fact: k8s.secret, join: {name: unusable.wanted, namespace: unusable.home}, where: "made.name == unusable.wanted && made.namespace == unusable.home && made.secret_type == 'kubernetes.io/tls' && unusable.reason.matches('not found|not exist')"}
        summary: &summary "The controller cannot use {unusable.wanted ?? a Secret} as a certificate: {unusable.reason}"
        nodes: []
        subjects: ['secret/{unusable.home}/{unusable.wanted}']
      - confidence: likely
        risk_without_harm: true
        match:
          unusable: {fact: ingress.certificate_unusable, where: "!unusable.pasted && unusable.count > 2"}
        unless_seen: *arrived
        summary: *summary
        nodes: []
        subjects: ['secret/{unusable.home}/{unusable.wanted}']
      - confidence: likely
        risk_without_harm: true
        match:
          tls: ingress.tls
          stored: {fact: ingress.object, join: {name: tls.name, namespace: tls.namespace}, where: has(stored.created)}
        absent:
          secret: {fact: k8s.secret, join: {name: tls.wanted, namespace: tls.namespace}}
        summary: The Ingress {tls.name} names the Secret {tls.wanted}, which its namespace lacks.
        subjects: ['ingress/{tls.namespace}/{tls.name}', 'secret/{tls.namespace}/{tls.wanted}']
      - confidence: likely
        match:
          shown: &shown {fact: ingress.default_certificate_served, where: shown.pasted}
          asked: {fact: failure, where: "asked.source == 'command' && asked.message.matches('NotFound.: secrets .[^ ]+. not found')"}
        summary: "Clients get the controller's own certificate, and kubectl says: {asked.reason}."
        nodes: []
      - confidence: likely
        match:
          shown: *shown
          tls: ingress.tls
        absent:
          secret: {fact: k8s.secret, join: {name: tls.wanted, namespace: tls.namespace}}
        summary: Clients get the controller's own certificate, and the namespace of the Ingress {tls.name} lacks its Secret {tls.wanted}.
        subjects: ['ingress/{tls.namespace}/{tls.name}', 'secret/{tls.namespace}/{tls.wanted}']
      - confidence: likely
        match:
          shown: *shown
          front: {fact: ingress.object, where: front.pasted}
          stray: {fact: k8s.secret, where: stray.secret_type == 'kubernetes.io/tls' && stray.namespace != front.namespace}
        optional:
          tls: {fact: ingress.tls, join: {name: front.name, wanted: stray.name}}
          described: {fact: ingress.described_tls, join: {wanted: stray.name}}
        where: has(tls.wanted) || has(described.wanted)
        unless_seen:
          own: {fact: k8s.secret, where: own.name == stray.name && own.namespace.orValue(front.namespace) == front.namespace}
        summary: The Secret {stray.name} is in {stray.namespace}, and the Ingress {front.name} in {front.namespace}.
        subjects: ['ingress/{front.namespace}/{front.name}']
      - confidence: likely
        match:
          shown: *shown
          described: ingress.described_tls
          front: {fact: ingress.object, where: front.line < described.line && described.line - front.line < 12}
        absent:
          secret: {fact: k8s.secret, join: {name: described.wanted, namespace: front.namespace}}
        summary: Clients get the controller's own certificate, and the namespace of the Ingress {front.name} lacks its Secret {described.wanted}.
        subjects: ['ingress/{front.namespace}/{front.name}']
      - confidence: likely
        match:
          shown: *shown
          front: {fact: ingress.object, where: front.pasted}
          row: {fact: ingress.tls_secret_row, where: row.home != front.namespace}
        optional:
          tls: {fact: ingress.tls, join: {name: front.name, wanted: row.name}}
          described: {fact: ingress.described_tls, join: {wanted: row.name}}
        where: has(tls.wanted) || has(described.wanted)
        unless_seen:
          own: {fact: ingress.tls_secret_row, join: {name: row.name, home: front.namespace}}
        summary: The Secret {row.name} is in {row.home}, and the Ingress {front.name} in {front.namespace}.
        subjects: ['ingress/{front.namespace}/{front.name}']
      - confidence: possible
        weight: 0
        match:
          shown: *shown
        summary: Clients get the controller's own certificate, {shown.certificate}.
        nodes: []
    next:
      - {command: 'kubectl get secrets -A --field-selector type=kubernetes.io/tls', why: The Secret must be in the namespace of the Ingress.}
    fix:
      - Put a TLS Secret of that name beside the Ingress, with a certificate that lists the host. List the same host under both `tls` and `rules`.
    links: ['https://kubernetes.io/docs/concepts/services-networking/ingress/#tls']
