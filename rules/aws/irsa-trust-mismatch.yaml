format: 1
signals:
  - id: aws.web_identity_refused
    patterns:
      - '(?<reason>Not authorized to perform sts:AssumeRoleWithWebIdentity)'
      - '(?<reason>No OpenIDConnect provider found) in your account'
      - 'InvalidIdentityToken.{0,80}(?<reason>Incorrect token audience|certificate doesn.t match configured thumbprint)'
      - 'STS: AssumeRoleWithWebIdentity.{0,200}(?<reason>AccessDenied)'
      - '\((?<reason>AccessDenied)\) when calling the AssumeRoleWithWebIdentity'
    refines: [cloud.call_denied]
    unchecked: true
rules:
  - id: aws.irsa-trust-mismatch
    kind: cause
    title: The IAM role does not trust this service account or cluster
    about: >-
      A pod trades its service account's token for the role that the account's annotation names. STS agrees only if the
      cluster's OIDC issuer is a provider in the account, and the role's trust policy names that provider, the namespace
      and the service account. A misspelt role is refused in the same words. A denial of any other action means that the
      role was assumed, and lacks a permission.
    frequency: common
    uses: [aws]
    explains: [service.address-pending, storage.claim-unbound, cert-manager.dns01-not-visible]
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: aws.web_identity_refused, where: refusal.pasted}
        summary: &summary "STS gives {refusal.pod ?? a pod} no role: {refusal.reason}."
        nodes: []
        subjects: &subjects ['pod/{refusal.namespace}/{refusal.pod}']
      - confidence: likely
        match:
          refusal: {fact: aws.web_identity_refused, where: refusal.count > 2}
        summary: *summary
        nodes: []
        subjects: *subjects
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          refusal: aws.web_identity_refused
        summary: STS is not seen to refuse a token.
    next:
      - {command: 'kubectl -n {namespace} get serviceaccounts -o yaml | grep -E ''role-arn| name:''', why: It shows the role that each account asks for.}
      - {command: aws iam get-role --role-name <role> --query Role.AssumeRolePolicyDocument, why: Its provider and subject must be this cluster's and this account's.}
    fix:
      - Register the cluster's OIDC issuer with IAM. In the role's trust policy, name that provider, the audience `sts.amazonaws.com` and the subject `system:serviceaccount:<namespace>:<name>`.
    links: ['https://docs.aws.amazon.com/eks/latest/userguide/iam-roles-for-service-accounts.html']
