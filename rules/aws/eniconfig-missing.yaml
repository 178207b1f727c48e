format: 1
signals:
  - id: aws_cni.no_eni_config
    patterns:
      - 'error while retrieving eniconfig: ENIConfig\S* \\*"(?<name>[^"\\]*)\\*" not found'
      - 'eniconfig: eniconfig is not available'
      - 'No ENIConfig could be found for this node'
      - 'Failed to get pod ENI config'
    source: ['aws/amazon-vpc-cni-k8s pkg/eniconfig/eniconfig.go', 'aws/amazon-vpc-cni-k8s pkg/ipamd/ipamd.go']
  - id: aws_cni.custom_networking_shown
    patterns:
      - 'AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"?[:=] ?"?true'
    source: [aws/amazon-vpc-cni-k8s README.md]
rules:
  - id: aws.eniconfig-missing
    kind: cause
    title: Custom networking is on, and no ENIConfig matches the node
    about: >-
      With custom networking, pods take no address from the node's own subnet. ipamd looks for the ENIConfig that a
      label or annotation of the Node names, or else for one called `default`. Without it no pod gets an address,
      however much room the subnets have.
    uses: [aws-vpc-cni]
    explains: [cni.aws-no-free-address]
    explains_on_node: [cni.agent-down, pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          lookup: {fact: aws_cni.no_eni_config, where: lookup.pasted || lookup.count > 2}
        summary: ipamd on {lookup.node ?? a node} does not find {lookup.name ?? its ENIConfig}.
      - confidence: likely
        risk_without_harm: true
        match:
          custom: &custom {fact: k8s.container, where: "custom.env['AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG'] == 'true'"}
        absent:
          config: aws.eni_config
        summary: Custom networking is on, and the cluster has no ENIConfig.
        nodes: []
      - confidence: likely
        match:
          shown: aws_cni.custom_networking_shown
          starved: aws_cni.no_address
        absent:
          config: aws.eni_config
        summary: Pods get no address, custom networking is on, and the cluster has no ENIConfig.
      - confidence: likely
        match:
          shown: aws_cni.custom_networking_shown
          starved: aws_cni.no_address
          host: {fact: k8s.node, join: {node: starved.node}, where: "host.labels['topology.kubernetes.io/zone'] != ''"}
        absent:
          config:
            fact: aws.eni_config
            where: >-
              config.name == 'default' || host.labels.exists(key, host.labels[key] == config.name)
              || host.annotations.exists(key, host.annotations[key] == config.name).orValue(false)
        summary: Pods get no address, custom networking is on, and no label of {host.name} names an ENIConfig.
        nodes: [host.name]
      - confidence: likely
        match:
          variable: {fact: paste.setting, where: variable.value == 'AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG'}
          set: {fact: paste.setting, where: set.line - variable.line == 1 && set.value == 'true'}
          starved: aws_cni.no_address
        absent:
          config: aws.eni_config
        summary: Pods get no address, custom networking is on, and the cluster has no ENIConfig.
      - confidence: possible
        weight: 6
        match:
          shown: aws_cni.custom_networking_shown
          harm: symptom.cni_or_pod_start
        summary: Custom networking is on, so each node needs an ENIConfig.
    clues:
      - weight: 8
        match:
          custom: *custom
        summary: Custom networking is on.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          custom: *custom
          shown: aws_cni.custom_networking_shown
          starved: aws_cni.no_address
        summary: Nothing shows that custom networking is on.
    next:
      - {command: kubectl get eniconfigs, why: One must bear the name that the node's label gives.}
      - {command: kubectl -n kube-system describe daemonset aws-node | grep -E 'ENI_CONFIG|CUSTOM_NETWORK', why: It shows which label is read.}
    fix:
      - Create an ENIConfig named after each zone, and set `ENI_CONFIG_LABEL_DEF=topology.kubernetes.io/zone` on aws-node.
    links: [https://github.com/aws/amazon-vpc-cni-k8s/blob/master/README.md]
