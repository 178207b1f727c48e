format: 1
signals:
  - id: olm.catalog_failing
    patterns: ['(?:lastObservedState"?: "?|Last Observed State: |state\.State=)TRANSIENT_FAILURE']
    source: [operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go]
rules:
  - id: openshift.operator-unresolvable
    kind: cause
    title: OLM cannot resolve or unpack a Subscription
    about: >-
      OLM resolves all Subscriptions of a namespace together, against every catalogue. One catalogue that does not
      answer, a wrong channel, or a ClusterServiceVersion left by an earlier install stops them all. The default
      catalogues never answer in an airgapped site.
    frequency: occasional
    message:
      patterns:
        - 'constraints not satisfiable: (?<reason>.{1,200})'
        - '(?<reason>bundle unpacking failed\. Reason: \w+)'
        - '(?<reason>(?:error using catalogsource|failed to populate resolver cache from source) [\w./-]+)'
        - '^(?:- )?[Rr]eason: (?<reason>ConstraintsNotSatisfiable|ErrorPreventedResolution)$'
        - '^(?:- )?[Tt]ype: (?<reason>BundleUnpackFailed)$'
        - '(?<reason>bundle unpacking failed with an error)'
      source: [operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go, operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/cache/cache.go, operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/solver/solve.go]
      unchecked: true
      printed_by: [catalog-operator, olm, oc, kubectl]
      where: it.pasted
      summary: "OLM cannot install an operator: {it.reason}"
      nodes: []
      fires_on:
        - 'constraints not satisfiable: no operators found in channel fast of package widgets in the catalog referenced by subscription widgets, subscription widgets exists'
      near_misses:
        - 'all available catalogsources are healthy'
    proofs:
      - confidence: likely
        match:
          stuck: {fact: k8s.condition, where: "stuck.condition in ['ResolutionFailed', 'BundleUnpackFailed'] && stuck.status == 'True'"}
        summary: "The Subscription {stuck.object} has {stuck.condition}: {stuck.message}"
        subjects: ['subscription/{stuck.namespace}/{stuck.object}']
      - confidence: possible
        weight: 6
        match:
          catalog: {fact: olm.catalog_failing, where: catalog.pasted}
        summary: OLM gets no connection to a catalogue.
        nodes: []
    next:
      - {command: 'kubectl describe subscriptions.operators.coreos.com -n {namespace}', why: Its conditions name the constraint or the catalogue.}
      - {command: kubectl get catalogsources -A -o yaml, why: The last observed state of each must be READY.}
    fix:
      - Correct the Subscription's package, channel and source. Mend a catalogue that does not answer, or turn it off; offline, set `disableAllDefaultSources` in the OperatorHub object.
      - do: If the message names a ClusterServiceVersion that no Subscription refers to, delete that and subscribe again.
        loses: the operator's running pods, until it is installed again
    links: ['https://github.com/operator-framework/operator-lifecycle-manager/blob/master/doc/design/dependency-resolution.md']
