format: 1
signals:
  - id: aws.cloud_setup_enabled
    patterns: ['nm-cloud-setup\.(?:timer|service)(?:;| ) ?enabled']
    source: [binary systemctl 252.38]
rules:
  - id: aws.cloud-setup-removes-rules
    kind: cause
    title: nm-cloud-setup replaces the pods' routing rules
    about: >-
      Images of the RHEL family run nm-cloud-setup from a timer. It routes every address of the instance's interfaces
      through tables of its own, from 30200 on, and clears the rules that were made for pods. It does so even where
      NetworkManager manages no interface of a pod.
    frequency: rare
    uses: [aws]
    explains: [network.pod-unreachable, service.api-unreachable, service.timeout, network.connection-timeout, dns.timeout]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          rule: &rule {fact: host.policy_rule, where: "rule.table.matches('^30[24]0[0-9]$')"}
          addon: {fact: cluster.uses, where: "addon.name in ['aws-vpc-cni', 'eks', 'k3s', 'rke2']"}
        summary: "{rule.node ?? A node} has a rule for table {rule.table}, which nm-cloud-setup makes and {addon.name} does not work with."
      - confidence: possible
        weight: 8
        match:
          rule: *rule
        where: rule.pasted
        summary: A rule leads to table {rule.table}, which nm-cloud-setup makes.
      - confidence: possible
        weight: 8
        match:
          unit: &unit {fact: host.service, where: "unit.name.startsWith('nm-cloud-setup') && (unit.enabled || unit.state == 'active')"}
          harm: symptom.of_traffic
        where: unit.pasted
        summary: nm-cloud-setup is enabled on {unit.node ?? a node}.
      - confidence: possible
        weight: 8
        match:
          shown: {fact: aws.cloud_setup_enabled, where: shown.pasted}
          harm: symptom.of_traffic
        summary: nm-cloud-setup is enabled on {shown.node ?? a node}.
    clues:
      - weight: 8
        match:
          rule: *rule
        summary: A rule leads to table {rule.table} of nm-cloud-setup.
      - weight: 8
        match:
          unit: *unit
        summary: nm-cloud-setup is enabled.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          rule: *rule
          unit: *unit
          shown: aws.cloud_setup_enabled
          os: {fact: cluster.uses, where: os.name == 'enterprise-linux'}
        summary: Nothing shows an image that runs nm-cloud-setup.
    next:
      - {command: ip rule; systemctl is-enabled nm-cloud-setup.service nm-cloud-setup.timer, node: node, why: Tables 30200 and 30400 are its own.}
    fix:
      - Run `systemctl disable nm-cloud-setup.service nm-cloud-setup.timer` on each node. Then drain and reboot it.
    links: [https://github.com/aws/amazon-vpc-cni-k8s/blob/master/docs/troubleshooting.md]
