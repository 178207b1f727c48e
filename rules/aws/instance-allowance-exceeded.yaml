format: 1
rules:
  - id: aws.instance-allowance-exceeded
    kind: cause
    title: EC2 drops packets over the instance's network allowance
    about: >-
      EC2 limits each instance's bandwidth, packet rate and tracked connections, and each interface to 1024 packets a
      second for the VPC's resolver, metadata and time services together. It drops the rest outside the kernel, whose
      own tables show nothing. The counters run since boot, so only one that still rises shows present harm.
    frequency: rare
    uses: [aws]
    explains: [dns.upstream-timeout, dns.slow, network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          counter: {fact: aws.allowance, where: counter.limit == 'linklocal' && counter.packets > 0 && counter.pasted}
          harm: {fact: symptom, where: "harm.id in ['dns.upstream-timeout', 'dns.timeout', 'dns.slow']"}
        summary: Lookups time out, and EC2 has dropped {counter.packets} packets from {counter.node ?? a node} to the VPC's own services.
      - confidence: likely
        match:
          counter: {fact: aws.allowance, where: counter.limit == 'conntrack' && counter.packets > 1000 && counter.pasted}
          harm: {fact: failure, where: "harm.class == 'timeout' && harm.pasted && !harm.message.contains('169.254.169.254')"}
        summary: Connections time out, and EC2 has dropped {counter.packets} packets of {counter.node ?? a node} for want of room to track them.
      - confidence: likely
        match:
          counter: {fact: aws.allowance, where: counter.limit == 'linklocal' && counter.packets > 1000 && counter.pasted}
          harm: {fact: failure, where: "harm.pasted && harm.message.matches('EAI_AGAIN|UnknownHost|[Tt]emporary failure in name|Resolving timed out')"}
        summary: Lookups fail, and EC2 has dropped {counter.packets} packets from {counter.node ?? a node} to the VPC's own services.
      - confidence: possible
        weight: 6
        match:
          counter: {fact: aws.allowance, where: "counter.packets > 0 && (counter.pasted || counter.limit in ['linklocal', 'conntrack'])"}
        risk_without_harm: true
        summary: "{counter.packets} packets of {counter.node ?? a node} were over its {counter.limit} allowance."
      - confidence: possible
        weight: 8
        match:
          counter: {fact: aws.allowance, where: counter.packets > 0}
          report: {fact: paste.report, join: {path: counter.path}}
        summary: "{counter.packets} packets of {counter.node ?? a node} were over its {counter.limit} allowance."
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          counter: {fact: aws.allowance, where: counter.packets > 0}
          product: {fact: cluster.uses, where: product.name == 'aws'}
        summary: Nothing shows that the nodes are on EC2.
    next:
      - {command: 'ethtool -S {counter.device} | grep allowance', node: node, why: Run it twice to see which counter rises.}
    fix:
      - For linklocal, cache DNS on each node and spread CoreDNS over more nodes. For the others, use a larger instance type or spread the load.
    links: ['https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/monitoring-network-performance-ena.html']
