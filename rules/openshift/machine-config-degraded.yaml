format: 1
signals:
  - id: openshift.pool_reported_degraded
    patterns:
      - 'MachineConfigPool \S+ is not ready, retrying\. Status: \(pool degraded: true'
      - 'machineconfiguration\.openshift\.io/state"?[:=] ?"?(?:Degraded|Unreconcilable)'
    source: [openshift/machine-config-operator pkg/operator/sync.go, openshift/machine-config-operator pkg/daemon/constants/constants.go]
rules:
  - id: openshift.machine-config-degraded
    kind: cause
    title: A node's files differ from its MachineConfig, or the update cannot apply
    about: >-
      The machine config daemon checks a node against its rendered configuration before it applies the next. A file
      edited by hand, another OS image or a change that cannot be made in place marks the node and its pool
      Degraded, and updates stop there. A drain that does not finish degrades a pool too, for another reason.
    frequency: common
    uses: [openshift]
    message:
      patterns:
        - 'unexpected on-disk state(?: validating against [\w.:@/-]*\w)?(?:: (?<reason>.{1,140}))?'
        - '(?<reason>(?:content|mode) mismatch for file:? \\*"/[^"\\]+)'
        - "(?<reason>can't reconcile config rendered-.{1,200})"
        - '(?<reason>Failed to render configuration for pool .{1,160})'
        - '(?:Marking Degraded due to|is reporting): \W{0,3}(?<reason>failed to update OS|machineconfig\S* \S*rendered-\S+ not found)'
        - '(?<reason>expected target osImageURL) '
      source: [openshift/machine-config-operator pkg/daemon/daemon.go, openshift/machine-config-operator pkg/daemon/on_disk_validation.go, openshift/machine-config-operator pkg/daemon/update.go, openshift/machine-config-operator pkg/controller/render/render_controller.go]
      printed_by: [machine-config, oc, kubectl, cluster-version]
      where: "!it.text.contains('Transitioned from') && (it.pasted || !it.text.contains('Failed to render') || it.count > 10)"
      summary: "The machine configuration cannot be applied: {it.reason ?? the node is not in the state that it should be in}"
      fires_on:
        - 'E0304 10:15:01.000000     811 writer.go:231] Marking Degraded due to: unexpected on-disk state validating against rendered-worker-4be1: content mismatch for file "/etc/chrony.conf"'
      near_misses:
        - 'E0304 10:15:01.000000     811 writer.go:231] Marking Degraded due to: failed to drain node: w1 after 1 hour.'
    proofs:
      - confidence: possible
        match:
          pool: {fact: k8s.condition, where: "pool.object_kind.lowerAscii().matches('^(mcp|machineconfigpool)') && pool.condition.contains('Degraded') && !pool.message.orValue('').contains('drain')"}
        summary: The pool {pool.object} is degraded.
      - confidence: possible
        weight: 6
        match:
          told: {fact: openshift.pool_reported_degraded, where: told.pasted}
        unless_seen:
          budget: api.eviction_refused
        summary: A node or its pool is marked as degraded.
    next:
      - {command: oc describe machineconfigpools, why: Their conditions name the node and the file.}
    fix:
      - Put the file back as the rendered MachineConfig has it, and make the change through a MachineConfig. Correct a MachineConfig that cannot be rendered or applied.
      - do: Or drain the node and run `oc debug node/{node} -- touch /host/run/machine-config-daemon-force`, which applies the configuration again and reboots the node.
        loses: changes that were made by hand to the node's managed files
    links: ['https://github.com/openshift/machine-config-operator/blob/main/docs/MachineConfigDaemon.md']
