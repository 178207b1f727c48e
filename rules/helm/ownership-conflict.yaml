format: 1
rules:
  - id: helm.ownership-conflict
    kind: cause
    title: A chart's object already exists outside the release
    about: >-
      Helm takes over only objects whose label and annotations name this very release. The object was applied
      by hand, left by an earlier release, or is the distribution's own copy of the add-on. Objects outside
      namespaces also collide when one chart is installed twice.
    frequency: common
    message:
      patterns:
        - '(?:(?<kind>\w+) "(?<name>[^" ]+)" in namespace "[^" ]*" )?exists and cannot be imported into the current release'
        - 'invalid ownership metadata; (?:label|annotation) validation error'
        - 'existing resource conflict: (?:kind: (?<kind>\w+), namespace: \S*, name: (?<name>[\w.:-]+))?'
      unchecked: true
      source: [helm/helm pkg/action/validate.go]
      printed_by: [helm, flux, fleet, rancher, operator, controller, manager, terraform, cilium, argo]
      where: it.pasted || it.count > 2
      summary: "{it.kind ?? An object} {it.name ?? of the chart} exists already, and does not belong to this release."
      nodes: []
      fires_on: ['Error: INSTALLATION FAILED: Unable to continue with install: IngressClass "nginx" in namespace "" exists and cannot be imported into the current release: invalid ownership metadata; label validation error: missing key "app.kubernetes.io/managed-by": must be set to "Helm"']
      near_misses: ['Error: INSTALLATION FAILED: cannot reuse a name that is still in use']
    next:
      - {command: 'kubectl get {it.kind} {it.name} -o jsonpath=''{{.metadata.labels}} {{.metadata.annotations}}''', why: It shows who manages the object now.}
    fix:
      - If another release or the distribution owns it, upgrade that one, or give this one's object another name.
      - If nothing owns it, run Helm with `--take-ownership`, or add the label and annotations that the message asks for. The release then overwrites it, and removes it when it is uninstalled.
    links: ['https://helm.sh/docs/helm/helm_install/']
