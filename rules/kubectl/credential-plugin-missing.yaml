format: 1
rules:
  - id: kubectl.credential-plugin-missing
    kind: cause
    title: The kubeconfig's credential helper is absent or outdated
    about: >-
      Kubeconfigs for EKS, GKE, AKS and OIDC name a program that fetches a token. Where that is not on the path, or
      speaks an API version that the client has dropped, the client stops before it asks the server. A helper that
      runs and exits with an error has its own reason, such as a lapsed login.
    frequency: rare
    explains: [api.unreachable]
    message:
      patterns:
        - 'getting credentials: exec: (?<reason>executable \S+ not found)'
        - 'getting credentials: exec: (?:exec: )?(?<reason>"[^"]+": executable file not found|fork/exec \S+ no such file or directory)'
        - '(?<reason>exec plugin: invalid apiVersion "[^"]+")'
        - '(?<reason>exec plugin is configured to use API version \S+ plugin returned version [\w./]+)'
        - '(?<reason>no kind "ExecCredential" is registered for version "[^"]+")'
        - '(?<reason>no Auth Provider found for name "\w+"|The (?:gcp|azure) auth plugin has been removed)'
        - '(?<reason>gke-gcloud-auth-plugin, which is needed for continued use of kubectl, was not found)'
        - '(?<reason>unknown command "oidc-login") for "kubectl"'
        - 'exec: (?<reason>plugin api version \S+ does not match \S+)'
        - 'exec: (?<reason>executable (?:gke-gcloud-auth-plugin|kubelogin|aws-iam-authenticator|aws)(?:\.exe)? not found)'
        - '(?<reason>client-go credential plugin that is not installed)'
      source: ['binary kubeadm 1.34.3', kubernetes/client-go plugin/pkg/client/auth/exec/exec.go]
      unchecked: true
      printed_by: [kube, helm, oc, terraform, gcloud, argo, flux, k9s]
      where: it.pasted
      summary: "The client cannot get credentials: {it.reason}."
      nodes: []
      fires_on:
        - 'Unable to connect to the server: getting credentials: exec: executable gke-gcloud-auth-plugin not found'
        - 'error: exec plugin: invalid apiVersion "client.authentication.k8s.io/v1alpha1"'
      near_misses:
        - 'Unable to connect to the server: getting credentials: exec: executable aws failed with exit code 255'
    ruled_out:
      - match:
          failing: symptom.api.unreachable
        unless_seen:
          own: kubectl.credential_plugin_missing
        summary: The client would have said so.
    next:
      - {command: "kubectl config view --minify | grep -E 'command:|client.authentication'", why: "It names the helper, and the API version."}
    fix:
      - Install or update the helper, on the path of whoever runs the client. Then have the provider's tool write the kubeconfig again.
    links: [https://kubernetes.io/docs/reference/access-authn-authz/authentication/]
