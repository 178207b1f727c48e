format: 1
rules:
  - id: cilium.gateway-crds-missing
    kind: cause
    title: Cilium's Gateway API support lacks the resource kinds that it needs
    about: >-
      The operator looks for the Gateway API's kinds once, as it starts, and each Cilium release wants certain kinds and
      versions. If one is missing it runs without the Gateway controller, and Gateways stay at "Waiting for controller".
      Kinds that are installed later count only after a restart.
    frequency: rare
    uses: [cilium]
    afflicts: [cilium-operator]
    explains_in_subject: [pod.crash-loop]
    explains: [gateway.class-not-accepted, manifest.crd-missing]
    message:
      id: cilium.gateway_kinds_absent
      patterns:
        - 'Required GatewayAPI resources are not found'
        - 'failed to create gateway controller.{0,200}no matches for kind'
        - 'CRD \\*"\w+\.gateway\.networking\.k8s\.io\\*" does not have version'
      lasting: true
      source: [cilium/cilium operator/pkg/gateway-api/cell.go]
      printed_by: [cilium]
      summary: Cilium's operator does not find the Gateway API kinds that it needs, and runs no Gateway controller.
      nodes: []
      fires_on:
        - 'time="2025-03-04T10:02:11Z" level=error msg="Required GatewayAPI resources are not found, please refer to docs for installation instructions" error="customresourcedefinitions.apiextensions.k8s.io \"grpcroutes.gateway.networking.k8s.io\" not found" subsys=gateway-api'
      near_misses:
        - 'time="2025-03-04T10:02:11Z" level=info msg="Checking for required GatewayAPI resources" subsys=gateway-api'
    proofs:
      - confidence: possible
        weight: 6
        match:
          wait: {fact: k8s.condition, where: "wait.object_kind.lowerAscii().startsWith('gateway') && wait.message.contains('Waiting for controller')"}
        optional: {cilium: cluster.uses.cilium}
        where: has(cilium.name) || wait.object == 'cilium'
        summary: No controller has taken up {wait.object}, as happens when Cilium's operator missed a kind at its start.
        nodes: []
      - confidence: likely
        match:
          kind: {fact: kubectl.kind_not_served, where: "kind.group.contains('gateway.networking.k8s.io') && (kind.component.orValue('').startsWith('cilium') || kind.text.matches('subsys=|module=operator'))"}
        summary: Cilium's operator does not find the kind {kind.kind} of the Gateway API.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          class: {fact: gateway.class, where: "class.pasted && class.accepted == 'Unknown' && (class.name == 'cilium' || class.controller.startsWith('io.cilium'))"}
        summary: &untaken Cilium has not taken up its class, as happens when its operator missed a kind at its start.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          waiting: {fact: gateway.object, where: "waiting.pasted && waiting.class == 'cilium' && waiting.programmed == 'Unknown'"}
        summary: *untaken
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen:
          cilium: cluster.uses.cilium
          class: {fact: k8s.condition, where: class.object == 'cilium'}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get crds | grep gateway.networking.k8s.io, why: Compare them with those that the error names.}
    fix:
      - Install the Gateway API release that this Cilium's documentation names, then run `kubectl -n %{CILIUM_NAMESPACE} rollout restart deploy/cilium-operator`.
    links: ['https://docs.cilium.io/en/stable/network/servicemesh/gateway-api/gateway-api/']
