format: 1
signals:
  - id: aws_cni.call_denied
    patterns:
      - 'Unauthorized operation: failed to call (?<action>[\w:]+) due to missing permissions'
      - '(?:ipamd|awsutils|aws-k8s-agent|Failed to call ec2:|ENIs?\b).{0,400}UnauthorizedOperation(?:.{0,400}to perform: (?<action>ec2:\w+))?'
    refines: [cloud.call_denied]
    source: ['aws/amazon-vpc-cni-k8s pkg/awsutils/awsutils.go']
  - id: aws_cni.daemon_not_serving
    patterns:
      - 'failed to connect service \W{1,4}:50051'
      - 'AddNetwork gRPC call.{0,200}:50051: connect: connection refused'
    source: [aws/amazon-vpc-cni-k8s cmd/grpc-health-probe/main.go, aws/amazon-vpc-cni-k8s cmd/routed-eni-cni-plugin/cni.go]
views:
  - {id: paste.command.reading_ipamd, about: A command that shows the log of the AWS VPC CNI., fact: paste.command, where: "it.text.matches('ipamd|aws-routed-eni|logs .*aws-node')"}
rules:
  - id: aws.cni-role-lacks-rights
    kind: cause
    title: The IAM role of the AWS VPC CNI may not manage network interfaces
    about: >-
      ipamd asks EC2 for interfaces and addresses with the role of the aws-node service account, or else the node's.
      Without the CNI policy aws-node never turns ready, or pods get no address although the subnet has room. An IPv6
      cluster needs a policy of its own. Refused calls to list subnets or to tag are survived.
    frequency: common
    uses: [aws-vpc-cni]
    explains: [cni.aws-no-free-address, cloud.credentials-rejected]
    explains_on_node: [cni.agent-down, cni.not-ready]
    proofs:
      - confidence: likely
        match:
          denied:
            fact: aws_cni.call_denied
            printed_by: [aws-node, ipamd, aws-k8s-agent, aws-vpc-cni, kubelet]
            where: "!denied.text.matches('DescribeSubnets|CreateTags|[Ff]ailed to tag|cilium')"
        summary: EC2 refuses {denied.action ?? a call} to ipamd on {denied.node ?? a node}.
      - confidence: likely
        match:
          denied: {fact: cloud.call_denied, where: "denied.code.matches('^(UnauthorizedOperation|ec2:)') && !denied.text.matches('DescribeSubnets|CreateTags')"}
          asked: {fact: paste.command.reading_ipamd, where: asked.line < denied.line && denied.line - asked.line < 20}
        summary: EC2 refuses a call to ipamd.
      - confidence: likely
        match:
          denied: {fact: cloud.call_denied, where: "denied.pasted && denied.text.matches('(Assign(PrivateIp|Ipv6)Addresses|(Create|Attach)NetworkInterface)')"}
          addon: cluster.uses.aws_networking
        unless_seen:
          other: cluster.uses.cilium
        summary: EC2 refuses a call that gives a node addresses for its pods.
    clues:
      - weight: 8
        match:
          agent: {fact: k8s.pod, where: "agent.name.matches('^aws-node-[a-z0-9]{5}$') && !agent.ready"}
        summary: "{agent.name} is not ready."
      - weight: 8
        match:
          silent: aws_cni.daemon_not_serving
        summary: ipamd does not serve, which it does only once EC2 and the API server have answered it.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.aws_networking
        summary: Nothing shows that this add-on is in use.
    next:
      - {command: grep UnauthorizedOperation /var/log/aws-routed-eni/ipamd.log | tail, node: node, why: It names the refused call and the role.}
      - {command: kubectl -n kube-system get serviceaccount aws-node -o yaml, why: A role-arn annotation takes the place of the node's role.}
    fix:
      - Attach AmazonEKS_CNI_Policy, or the IPv6 policy, to the role that aws-node uses. Then restart its pods.
    links: [https://github.com/aws/amazon-vpc-cni-k8s/blob/master/docs/iam-policy.md]
