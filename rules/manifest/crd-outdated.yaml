format: 1
signals:
  - id: api.field_unknown
    patterns:
      - '(?<kind>\w+) in version "\w+" cannot be handled as a \w+: strict decoding error: unknown field "(?<field>[^" ]+)"'
      - 'Kind=(?<kind>\w+)\): (?:errors: )?\.(?<field>\S+): field not declared in schema'
      - 'ValidationError\((?<kind>\w+)\S*\): unknown field "(?<field>[^" ]+)" in '
      - '(?<kind>[A-Z]\w+)(?:\.[a-z0-9.-]+)? "[^" ]+" is invalid: .{0,2000}strict decoding error: unknown field "(?<field>[^" ]+)"'
    source: [binary kube-apiserver 1.34.3, cert-manager/website content/docs/troubleshooting/acme.md]
    unchecked: true
  - id: api.stored_version_dropped
    patterns: ['status\.storedVersions\[\d+\]: Invalid value: "(?<version>\w+)": (?:must appear in|missing from) spec\.versions']
    source: [binary kube-apiserver 1.34.3]
    unchecked: true
views:
  - id: api.field_unknown.of_custom_kind
    about: The schema of a kind that is not built in lacks a field.
    fact: api.field_unknown
    where: >-
      !it.text.contains(' in io.k8s.api') && !it.kind.matches('^(Pod|Deployment|StatefulSet|DaemonSet|ReplicaSet|ReplicationController|Job|CronJob|Service|Endpoints|EndpointSlice|Ingress|IngressClass|NetworkPolicy|ConfigMap|Secret|ServiceAccount|Namespace|Node|PersistentVolume(Claim)?|StorageClass|CSIDriver|(Cluster)?Role(Binding)?|HorizontalPodAutoscaler|PodDisruptionBudget|PriorityClass|RuntimeClass|ResourceQuota|LimitRange|CustomResourceDefinition|APIService|.*Configuration)$')
rules:
  - id: manifest.crd-outdated
    kind: cause
    title: The installed CRD is older than its objects or controller
    about: >-
      Helm installs a chart's CRDs once and does not upgrade them, so a newer release uses fields that the
      old schema refuses. A misspelt or misplaced field in a manifest of your own gives the same words. A
      new CRD is itself refused while objects may still be stored in a version that it drops.
    frequency: common
    proofs:
      - confidence: likely
        match:
          stored: {fact: api.stored_version_dropped, where: stored.pasted || stored.count > 2}
        summary: The new CRD drops {stored.version}, in which objects may still be stored.
        nodes: []
        fix:
          - Go through a release that serves both versions, and run the product's storage migration before the CRD that drops the old one.
      - confidence: likely
        match:
          unknown: {fact: api.field_unknown.of_custom_kind, where: "unknown.pasted && (unknown.field.startsWith('status.') || unknown.text.matches('(?i)UPGRADE FAILED|INSTALLATION FAILED|helm (upgrade|install) failed|typed patch object|Reconciler error'))"}
        summary: &summary The CRD of {unknown.kind} has no field {unknown.field}.
        nodes: []
      - confidence: likely
        match:
          unknown: {fact: api.field_unknown.of_custom_kind, where: unknown.pasted}
          upgrade: {fact: paste.command, where: upgrade.program == 'helm' && 'upgrade' in upgrade.arguments && !('--install' in upgrade.arguments)}
        summary: After a Helm upgrade, the CRD of {unknown.kind} has no field {unknown.field}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          unknown: {fact: api.field_unknown.of_custom_kind, where: unknown.pasted}
        summary: *summary
        nodes: []
    next:
      - {command: 'kubectl explain {unknown.kind} --recursive', why: It lists the fields that the installed CRD has.}
    fix:
      - Apply the CRDs of the release that you run, with `kubectl apply --server-side -f <its CRDs>`. Do not remove the old ones first, which would remove their objects.
    links: [https://helm.sh/docs/chart_best_practices/custom_resource_definitions/]
