format: 1
signals:
  - id: metallb.config_reloaded
    patterns: ['"event": ?"config reloaded"']
    source: &source ['metallb/metallb internal/k8s/controllers/config_controller.go', 'metallb/metallb internal/k8s/controllers/pool_controller.go']
  - id: metallb.config_rejected
    patterns:
      - '(?:Config|Pool)Reconciler.{0,40}failed to parse the configuration(?:", ?"error": ?"(?<reason>.{1,200}?)"[,}])?'
      # The JSON logger keeps only the last of two values for `error`.
      - '"controller": ?"(?:Config|Pool)Reconciler", ?"error": ?"(?<reason>(?:parsing |invalid |CIDR |duplicate |failed to parse |peer ).{1,200}?)"[,}]'
      - '"controller": ?"(?:Config|Pool)Reconciler", ?"error": ?"(?<reason>(?:pool |found duplicate |bfd |native BGP |secret |node ip |can not have ).{1,200}?)"[,}]'
      - 'Reconciler.{0,60}?(?<reason>CIDR \S+ in pool \S+ overlaps with already defined CIDR [^ ,}]+)'
      - 'failed to parse the configuration.{0,200}(?:Config|Pool)Reconciler'
      - '"error": ?"(?<reason>.{1,200}?)", ?"event": ?"configStale"'
      - '^metallb_k8s_client_config_stale_bool(?:\{[^}]*\})? 1(?:\.0)?$'
    lasting: true
    cleared_by: [metallb.config_reloaded]
    source: ['metallb/metallb internal/k8s/controllers/config_controller.go', 'metallb/metallb internal/config/config.go', 'metallb/metallb website/content/troubleshooting/_index.md']
    unchecked: true
facts:
  - id: metallb.configuration_state
    about: What the controller or a speaker makes of MetalLB's configuration.
    from:
      kind: ConfigurationState
      group: metallb.io
      rows: '^\S+\s+(?<result>Valid|Invalid|Unknown)(?:\s+(?<error>\S.*?)\s+\d\w*$)?'
      pasted: {opens: '^(NAMESPACE\s+)?NAME\s+RESULT\s+ERRORSUMMARY'}
    fields:
      result: {path: status.result}
      error: {path: status.errorSummary}
    samples:
      - text: '{"apiVersion": "metallb.io/v1beta1", "kind": "ConfigurationState", "metadata": {"name": "controller"}, "status": {"result": "Invalid"}}'
        facts: [{name: controller, result: Invalid}]
rules:
  - id: metallb.config-stale
    kind: cause
    title: MetalLB rejects its configuration, and keeps the last good one
    about: >-
      MetalLB loads its pools, peers and advertisements as one whole. One invalid object, such as a pool that overlaps
      another or a peer that names a missing profile, makes it ignore every later change. After a restart it has no
      configuration at all. A later "config reloaded" shows that this is over.
    frequency: common
    uses: [metallb]
    explains: [service.address-pending, service.address-silent, metallb.no-address-available]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: metallb.config_rejected, where: refusal.pasted}
        summary: &summary "MetalLB rejects its configuration: {refusal.reason ?? its log tells why}."
        nodes: []
      # Undoing the change logs no reload.
      - confidence: likely
        risk_without_harm: true
        match:
          refusal: {fact: metallb.config_rejected, where: "!refusal.pasted"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          state: {fact: metallb.configuration_state, where: "state.result == 'Invalid'"}
        summary: "MetalLB's {state.name} rejects its configuration: {state.error ?? its log tells why}."
        nodes: []
    clues:
      - weight: -3
        match:
          open: symptom
        summary: MetalLB is not seen to reject anything.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.metallb
        summary: Nothing shows that MetalLB is in use.
    next:
      - {command: 'kubectl -n %{METALLB_NAMESPACE} get ipaddresspools,l2advertisements,bgpadvertisements,bfdprofiles -o yaml', why: The error names one of these or a peer.}
      - {command: 'kubectl -n %{METALLB_NAMESPACE} get bgppeers', why: It shows each peer's address and BFD profile.}
    fix:
      - Correct the object that the error names. MetalLB then reloads by itself.
    links: ['https://metallb.io/troubleshooting/']
