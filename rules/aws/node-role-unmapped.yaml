format: 1
signals:
  - id: kubelet.unauthorized
    patterns:
      - '(?:Unable to register node|Failed to ensure lease exists|waiting for CSINode publishing).{0,140}[:=] ?"?Unauthorized'
      - 'Error updating node status.{0,200}: ?"?Unauthorized'
    cleared_by: [kubelet.registered]
    source: ['awsdocs/amazon-eks-user-guide latest/ug/nodes/hybrid-nodes-troubleshooting.adoc', 'awsdocs/amazon-eks-user-guide latest/ug/troubleshooting/troubleshooting.adoc']
  - id: aws.instances_did_not_join
    patterns: ['Instances failed to join the kubernetes cluster']
    source: [awsdocs/amazon-eks-user-guide latest/ug/troubleshooting/troubleshooting.adoc]
  - id: aws.identity_not_mapped
    patterns: ['access denied.{0,300}(?:ARN|[Ii]dentity) is not mapped']
    source: [kubernetes-sigs/aws-iam-authenticator pkg/server/server.go, kubernetes-sigs/aws-iam-authenticator pkg/errutil/errors.go]
    unchecked: true
rules:
  - id: aws.node-role-unmapped
    kind: cause
    title: EKS does not know the node's IAM role
    about: >-
      A kubelet on EKS signs in with a token made from its instance's role, and has no client certificate that could
      expire. The role needs an access entry or a line in aws-auth, there without its path and not as the instance
      profile. A slip in editing aws-auth locks out all nodes at once. A wrong cluster name in the node's kubeconfig
      looks the same.
    frequency: common
    uses: [eks]
    explains: [api.unauthorized, kubelet.unregistered]
    explains_on_node: [node.not-ready, kubelet.not-running]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: kubelet.unauthorized, where: refusal.pasted || refusal.count > 5}
          eks: {fact: cluster.uses, where: eks.name == 'eks'}
        summary: EKS refuses the identity of the kubelet on {refusal.node ?? a node}.
      - confidence: likely
        match:
          refusal: {fact: api.credentials_refused, where: "refusal.pasted && refusal.component == 'kubelet'"}
          eks: {fact: cluster.uses, where: eks.name == 'eks'}
        summary: EKS refuses the identity of the kubelet on {refusal.node ?? a node}.
      - confidence: likely
        match:
          unmapped: {fact: aws.identity_not_mapped, where: "unmapped.pasted && unmapped.text.matches('(?i)role/[^ ]*(node|worker|instance)|/i-[0-9a-f]{8}')"}
        summary: The cluster's authenticator has no mapping for a node's role.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          refusal: {fact: kubelet.unauthorized, where: "refusal.text.matches('[.](ec2|compute)[.]internal')"}
        summary: The API server refuses the identity of a kubelet on EC2.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          refusal: {fact: kubelet.unauthorized, where: "refusal.text.matches('[.](ec2|compute)[.]internal')"}
          eks: {fact: cluster.uses, where: eks.name == 'eks'}
        summary: Nothing shows that the cluster is on EKS.
      - match:
          open: symptom
        unless_seen:
          refusal: kubelet.unauthorized
          other: api.credentials_refused
          lost: {fact: k8s.node, where: lost.ready == 'Unknown'}
          told: aws.instances_did_not_join
          absent: symptom.kubelet.unregistered
        summary: No kubelet is refused or silent.
    next:
      - {command: kubectl -n kube-system get configmap aws-auth -o yaml, why: 'Unless it has an access entry, the role must stand under mapRoles.'}
      - {command: aws sts get-caller-identity, node: node, why: It names the role that the node has.}
    fix:
      - Give the node's role an access entry of type EC2_LINUX, or map it in aws-auth to the groups system:bootstrappers and system:nodes.
    links: [https://docs.aws.amazon.com/eks/latest/userguide/troubleshooting.html]
