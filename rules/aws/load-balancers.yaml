format: 1
rules:
  - id: aws.lb-subnets-untagged
    kind: cause
    title: The AWS load balancer controller finds no subnet to use
    about: >-
      The controller picks subnets by the tag kubernetes.io/role/elb for a public balancer, and
      kubernetes.io/role/internal-elb for an internal one, which is its default. It passes over those that are nearly
      full or tagged only for other clusters, and an ALB needs two zones. If the message goes on to a refused call or a
      time-out, that is the fault.
    uses: [aws]
    explains: [service.address-pending, ingress.no-address]
    instead_of: [service.no-load-balancer]
    message:
      patterns:
        - '(?<reason>unable to (?:resolve|discover) at least one subnet)'
        - '(?<reason>subnets count less than minimal required count)'
        - '(?<reason>could not find any suitable subnets) for creating the ELB'
        - '(?<reason>couldn.t auto-discover subnets)[^:]{0,3}$'
        - '(?<reason>failed to resolve \d+ qualified subnets?)'
      source: ['kubernetes-sigs/aws-load-balancer-controller pkg/networking/subnet_resolver.go', 'kubernetes/cloud-provider-aws pkg/providers/v1/aws.go']
      unchecked: true
      printed_by: &controllers [aws, alb, ingress, service, gateway, controller, targetGroupBinding, eks]
      summary: "No load balancer can be placed: {it.reason}."
      nodes: []
      fires_on:
        - "Warning  FailedBuildModel  9s (x12 over 3m)  ingress  Failed build model due to couldn't auto-discover subnets: unable to resolve at least one subnet (0 match VPC and tags: [kubernetes.io/role/elb])"
        - 'Warning  SyncLoadBalancerFailed  9s  service-controller  Error syncing load balancer: failed to ensure load balancer: could not find any suitable subnets for creating the ELB'
      near_misses: ["Failed build model due to couldn't auto-discover subnets: RequestError: send request failed"]
    ruled_out: &elsewhere
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['aws']"}
        summary: Nothing shows that the cluster is on AWS.
    next:
      - command: aws ec2 describe-subnets --filters Name=vpc-id,Values=<vpc> --query 'Subnets[].[SubnetId,AvailabilityZone,AvailableIpAddressCount,Tags]'
        why: It shows each subnet's zone, room and tags.
    fix:
      - Tag a subnet in each zone with `kubernetes.io/role/elb=1` or `kubernetes.io/role/internal-elb=1` to fit the balancer's scheme, or name the subnets in an annotation.
    links: [https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/main/docs/deploy/subnet_discovery.md]

  - id: aws.lb-target-type-mismatch
    kind: cause
    title: An instance target group points at a Service with no node port
    about: >-
      Targets of the type `instance`, the default, are reached through a node port. A ClusterIP Service has none, so the
      controller builds nothing although the Service and its endpoints are sound.
    frequency: rare
    uses: [aws]
    explains: [service.address-pending, ingress.no-address]
    instead_of: [service.no-load-balancer]
    message:
      patterns:
        - 'TargetGroup port is empty\. '
        - 'unsupported service type \\*"\w+\\*" for load balancer target type'
        - 'minimum field value of 1, CreateTargetGroupInput\.Port'
        - 'CreateTargetGroup.{0,300}Value .{1,2}0.{1,2} at .{1,2}port.{1,2} failed to satisfy'
        - 'service type must be either .{1,2}NodePort.{1,2} or .{1,2}LoadBalancer'
      source:
        - kubernetes-sigs/aws-load-balancer-controller pkg/ingress/model_build_target_group.go
        - kubernetes-sigs/aws-load-balancer-controller pkg/service/model_build_target_group.go
        - kubernetes-sigs/aws-load-balancer-controller pkg/backend/endpoint_resolver.go
      unchecked: true
      printed_by: *controllers
      summary: The load balancer's targets are instances, and its Service has no node port.
      nodes: []
      fires_on:
        - "Warning  FailedBuildModel  9s  ingress  Failed build model due to ingress: shop/front: TargetGroup port is empty. When using Instance targets, your service be must of type 'NodePort' or 'LoadBalancer'"
      near_misses: ['Normal  SuccessfullyReconciled  9s  ingress  Successfully reconciled']
    proofs:
      - confidence: possible
        weight: 8
        match:
          front: {fact: ingress.object, where: "front.pasted && front.target_type.orValue('instance') == 'instance' && front.address.orValue('') == '' && 'alb' in [front.class, front.legacy_class]"}
          backend: {fact: k8s.ingress_backend, join: {ingress: front.name}}
          svc: {fact: k8s.service, join: {name: backend.service}, where: svc.service_type == 'ClusterIP'}
        summary: The Ingress {front.name} does not ask for targets by address, and its Service {svc.name} has no node port.
        nodes: []
    ruled_out: *elsewhere
    next:
      - {command: 'kubectl -n {namespace} get services', why: The backend's type must be NodePort or LoadBalancer.}
    fix:
      - "Annotate the Ingress with `alb.ingress.kubernetes.io/target-type: ip`, or make the Service a NodePort."
    links: ['https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/main/docs/how-it-works.md']

  - id: aws.security-group-tag-ambiguous
    kind: cause
    title: A node has no security group that is tagged for the cluster, or several
    about: >-
      The controller opens the nodes to a load balancer in the one group that has the tag kubernetes.io/cluster/NAME. If
      a node has two such groups, as when the cluster's primary group is attached beside the nodes' own, or none, it
      changes nothing. The balancer may then exist with no healthy target.
    frequency: rare
    uses: [aws]
    explains: [service.address-pending, service.address-silent, ingress.no-address]
    instead_of: [service.no-load-balancer]
    message:
      patterns:
        - 'Multiple (?:un)?tagged security groups found for instance (?<holder>i-[0-9a-z]+)?'
        - 'expect(?:ed)? exactly one securityGroup tagged with(?: .{1,200}? for eni (?<holder>eni-[0-9a-z]+))?'
      unchecked: true
      source: ['kubernetes/cloud-provider-aws pkg/providers/v1/aws.go', 'kubernetes-sigs/aws-load-balancer-controller pkg/networking/networking_manager.go']
      printed_by: *controllers
      summary: The controller cannot tell which security group of {it.holder ?? a node} to open to the load balancer.
      nodes: []
      fires_on:
        - 'Warning  FailedNetworkReconcile  9s  targetGroupBinding  expected exactly one securityGroup tagged with kubernetes.io/cluster/shop for eni eni-0a1b, got: [sg-01 sg-02] (clusterName: shop)'
        - 'Error syncing load balancer: failed to ensure load balancer: Multiple tagged security groups found for instance i-0a1b; ensure only the k8s security group is tagged'
      near_misses: ['error querying for tagged security groups: "RequestCanceled"']
    ruled_out: *elsewhere
    next:
      - command: aws ec2 describe-security-groups --filters Name=tag-key,Values=kubernetes.io/cluster/<cluster> --query 'SecurityGroups[].[GroupId,GroupName]'
        why: Each node must have exactly one of these.
    fix:
      - Leave the cluster's tag on exactly one of each node's security groups.
    links: ['https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/main/docs/deploy/security_groups.md']
