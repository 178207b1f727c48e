format: 1
signals:
  - id: calico.kind_unavailable
    patterns:
      - 'could not find the requested resource \((?:get|post|list) (?<kind>\w+)\.crd\.projectcalico\.org'
      - '(?<kind>\w+)\.crd\.projectcalico\.org(?: "[^"]+")? is forbidden: User "system:serviceaccount:[\w-]+:(?:calico-[\w-]+|canal)" cannot (?:list|watch|get)'
      - 'Failed to perform list of current data during resync ListRoot="?/calico/resources/v3/projectcalico\.org/(?<kind>\w+).{0,200}could not find the requested resource'
    source: [projectcalico/calico libcalico-go/lib/backend/watchersyncer/watchercache.go]
    unchecked: true
rules:
  - id: calico.crd-version-skew
    kind: cause
    title: Calico's images are newer than its resource kinds or roles
    about: >-
      Each release reads further kinds, and its manifest brings their definitions and the rights to them. If only the
      images are changed, Felix and confd never finish their first listing and calico-node stays unready. Some kinds from
      before Calico 3 are meant to be absent.
    frequency: rare
    uses: [calico]
    afflicts: [calico, canal]
    explains: [cni.agent-down, bgp.session-down, rbac.permission-missing]
    proofs:
      - confidence: likely
        match:
          failure:
            fact: calico.kind_unavailable
            printed_by: [calico, felix, confd, typha, canal, kubelet, containerd, crio, docker, multus]
            where: "!failure.kind.matches('(?i)^global(felix|bgp)config') && !failure.text.matches('not installed|destroy network|teardown pod') && (failure.pasted || failure.count >= 10)"
        # Without these first kinds, Calico was not installed whole, or its account is at fault.
        where: "!failure.kind.matches('(?i)^clusterinformation') || failure.text.contains('could not find')"
        summary: Calico cannot read {failure.kind}, which the cluster does not define or does not let it read.
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: kubectl get crds | grep projectcalico.org, why: Compare them with the manifest of the version that runs.}
    fix:
      - Apply the whole manifest of the version that runs, with your own settings, so that definitions and roles match the images.
    links: ['https://docs.tigera.io/calico/latest/operations/upgrading/kubernetes-upgrade']
