format: 1
signals:
  - id: client.custom_kind_unknown
    patterns:
      - 'no matches for kind [^\w ]{0,4}(?<kind>[A-Za-z0-9]+)[^\w ]{0,4} in group [^\w ]{0,4}(?<group>[a-z0-9-]+\.[a-z0-9.-]+)'
      - 'could not find the requested resource \((?:get|post) (?<kind>[a-z0-9]+)\.(?<group>[a-z0-9-]+\.[a-z0-9.-]+)\)'
      - 'if kind is a CRD, it should be installed before calling Start(?:.{1,12}kind\W{1,4}(?<kind>\w+)\.(?<group>[a-z0-9.-]+))?'
      - 'is not queryable; .{0,300}Is the CRD installed'
      - 'The Kubernetes API could not find (?:version "\w+" of )?(?<group>[a-z0-9-]+\.[a-z0-9.-]+)/(?<kind>\w+) for requested resource'
    source: [binary kube-apiserver 1.34.3, kubernetes-sigs/controller-runtime pkg/internal/source/kind.go]
    unchecked: true
  - id: kubectl.type_unknown
    patterns: ['the server doesn.t have a resource type "(?<name>[\w.-]+)"']
    source: [binary kubectl 1.34.3]
views:
  - id: kubectl.kind_not_served.custom
    about: The server lacks a kind of a group that is not built in.
    fact: kubectl.kind_not_served
    where: &custom >-
      it.group.contains('.')
      && !it.group.matches('(^|[.])metrics[.]k8s[.]io$|^(kubeadm|(kubelet|kubeproxy|kubescheduler|apiserver|kustomize)[.]config|kind[.]x-k8s|audit|(rbac[.])?authorization|authentication|apiextensions|admissionregistration|apiregistration|networking|scheduling|storage|certificates|coordination|discovery|events|node|resource|flowcontrol[.]apiserver)([.]k8s)?[.]io$')
  - {id: client.custom_kind_unknown.custom, about: A controller asks for a kind of a group that is not built in., fact: client.custom_kind_unknown, where: *custom}
rules:
  - id: manifest.crd-missing
    kind: cause
    title: A manifest or controller needs a CRD that is not installed
    about: >-
      A custom kind exists only once its CRD has been applied, in the version that is asked for. A manifest
      that holds both the CRD and its objects can fail the first time and pass the second. Many controllers
      ask once for optional kinds and carry on. The same message about a built-in group means a removed API.
    frequency: rare
    afflicts: [operator, controller-manager-, helm-install]
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: kubectl.kind_not_served.custom, where: refusal.pasted}
        unless_seen:
          probing: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: probing.pod == refusal.pod && probing.ready}
          aside: {fact: symptom, where: "!aside.id.matches('^(pod[.](crash-loop|not-ready)|helm[.]|cert-manager[.]|ingress[.]|service[.]address-pending)')"}
        summary: &summary The server has no {refusal.kind} in {refusal.group}/{refusal.version}.
        nodes: []
        subjects: ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          refusal: kubectl.kind_not_served.custom
          failing: {fact: k8s.pod.unsteady, join: {pod: refusal.pod, namespace: refusal.namespace}, where: "failing.pod == refusal.pod && failing.status != 'Completed' && refusal.text.matches('(?i)error|fatal|^[EF][0-9]')"}
        summary: The server has no {refusal.kind} in {refusal.group}/{refusal.version}, which {failing.name} needs.
        nodes: []
        subjects: ['pod/{failing.namespace}/{failing.name}', '{failing.workload}']
      - confidence: likely
        match:
          stalled: {fact: k8s.condition, where: "stalled.message.contains('ensure CRDs are installed first') && stalled.message.matches('in version \"[a-z0-9.-]+[.][a-z]+/') && !stalled.message.matches('k8s[.]io/v[0-9](alpha|beta)')"}
        summary: "{stalled.object} cannot be applied: {stalled.message}"
        nodes: []
      - confidence: likely
        match:
          watch: {fact: client.custom_kind_unknown.custom, where: "watch.pasted && watch.text.matches('before calling Start|[Ff]ailed to (list|watch)|[Ee]rror|for requested resource|^[^a-zA-Z0-9]*no matches for kind')"}
        unless_seen:
          probing: {fact: k8s.pod, join: {pod: watch.pod, namespace: watch.namespace}, where: probing.pod == watch.pod && probing.ready}
          aside: {fact: symptom, where: "!aside.id.matches('^pod[.](crash-loop|not-ready)')"}
        summary: "{watch.pod ?? A client} asks for {watch.kind} of {watch.group}, which the server does not have."
        nodes: []
        subjects: ['pod/{watch.namespace}/{watch.pod}']
      - confidence: possible
        weight: 0
        match:
          refusal: {fact: kubectl.kind_not_served.custom, where: refusal.pasted}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          hint: {fact: client.custom_kind_unknown, where: "hint.pasted && hint.text.contains('Is the CRD installed') && hint.text.matches('404|[Nn]ot ?[Ff]ound')"}
        summary: A controller asks for its custom kind, and the API server does not know it.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          # Where discovery fails, kubectl says the same of built-in kinds.
          asked: {fact: kubectl.type_unknown, where: "asked.pasted && !asked.name.matches('(?i)^(po|no|ns|cs|svc|all|ing|pvc?|(pod|node|namespace|service|deploy|deployment|secret|configmap|cronjob|job)s?|psp|podsecuritypolic.*)$')"}
        summary: The server does not know the type {asked.name}.
        nodes: []
    next:
      - {command: 'kubectl api-resources --api-group={refusal.group}', why: 'It shows whether the group is served, and in which version.'}
    fix:
      - Apply the CRDs of the product that owns the group, wait until they are established, and then apply the rest or restart the controller.
      - If the group is served in another version, use that one. If the kind is optional, turn it off in the chart.
    links: [https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/]
