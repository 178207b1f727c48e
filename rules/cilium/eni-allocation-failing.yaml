format: 1
signals:
  - id: cilium.no_cloud_address
    patterns: ['no IPs currently available on the node', '(?:postIpamFailure|via local cilium agent:).{0,60}No more IPs available']
    unchecked: true
  - id: cilium.cloud_refuses_addresses
    patterns:
      - 'Unable to (?:maintain ip pool of node|resolve IP deficit of node|create interface on instance).{0,400}?\b(?<reason>UnauthorizedOperation|AuthorizationFailed|InsufficientFreeAddressesInSubnet|InsufficientCidrBlocks|SubnetIsFull|\w+LimitExceeded|No matching subnet available)'
      # One interface that is full is routine here, so a limit does not count.
      - 'Unable to (?:assign additional IPs to interface|synchronize EC2 \w+|retrieve (?:EC2|VPC|subnet)\w*|synchronize Azure \w+).{0,400}?\b(?<reason>UnauthorizedOperation|AuthorizationFailed|InsufficientFreeAddressesInSubnet|InsufficientCidrBlocks|SubnetIsFull)'
      - '(?<reason>UnauthorizedOperation|AuthorizationFailed|InsufficientFreeAddressesInSubnet|InsufficientCidrBlocks|SubnetIsFull).{0,900} subsys=(?:ipam|eni|azure)\b'
      - 'module=operator\S*(?:ipam|allocator).{0,600}?\b(?<reason>UnauthorizedOperation|AuthorizationFailed|InsufficientFreeAddressesInSubnet|InsufficientCidrBlocks|SubnetIsFull)'
    refines: [cloud.call_denied, cloud.no_address_left, aws_cni.call_denied, aws_cni.subnet_full]
    unchecked: true
rules:
  - id: cilium.eni-allocation-failing
    kind: cause
    title: Cilium's operator cannot get more addresses for a node from the cloud
    about: >-
      In ENI and Azure mode, pods take addresses that the operator attaches to their node. It gets none if it
      lacks cloud rights, if the subnet is full, or if the instance has all the interfaces that its type allows.
      In a burst of new pods the message passes within a minute.
    frequency: rare
    uses: [cilium]
    explains: [pod.sandbox-failing]
    instead_of: [cni.aws-no-free-address]
    proofs:
      - confidence: likely
        match:
          empty: {fact: cilium.no_cloud_address, printed_by: [cilium, kubelet, containerd, crio, docker, multus]}
        optional: {refusal: cilium.cloud_refuses_addresses}
        summary: "The Cilium agent on {empty.node ?? a node} has no address left. The cloud's answer to the operator is {refusal.reason ?? not shown}."
      - confidence: likely
        match:
          refusal: {fact: cilium.cloud_refuses_addresses, printed_by: [cilium], where: "refusal.pasted || refusal.count >= 10"}
        summary: The cloud refuses Cilium's operator more addresses, with {refusal.reason}.
        nodes: []
      - confidence: likely
        match:
          own: {fact: cilium.node, where: "own.error.matches('Unauthorized|AuthorizationFailed|InsufficientFree|InsufficientCidr|SubnetIsFull|No matching subnet')"}
        summary: 'The operator gives {own.name} no addresses: "{own.error}".'
    ruled_out:
      - match:
          failure: kubelet.sandbox_failed.at_length
        summary: The sandbox fails with another message.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} logs deploy/cilium-operator | grep -i ipam', why: It holds the cloud's refusal.}
      - {command: 'kubectl get ciliumnode {node} -o yaml', why: It shows the addresses that the node has and uses.}
    fix:
      - If the cloud denies the call, give the operator's role the rights to create interfaces and assign addresses.
      - If the subnet is full, add one. If the instance is full, lower `maxPods`, use a larger type, or turn on prefix delegation.
    links: ['https://docs.cilium.io/en/stable/network/concepts/ipam/eni/']
