format: 1
products:
  - id: istio
    words: [istio]
    related_words: [istiod, istioctl, istio-proxy, istio-init, istio-ingressgateway]
    programs: [istio, istiod, istioctl, ztunnel]
    signs:
      - {fact: k8s.container, has: {name: istio-proxy|istio-init|istio-validation}}
    images: [istio/pilot, istio/proxyv2]
    commands: [{name: istioctl, subcommands: [analyze, install, proxy-status, proxy-config, version]}]
    advice:
      terms:
        ISTIO_NAMESPACE: {namespace_of: [istiod], any: istio-system}

  - id: linkerd
    words: [linkerd]
    related_words: [linkerd-proxy]
    programs: [linkerd]
    signs:
      - {fact: k8s.container, has: {name: linkerd-proxy|linkerd-init}}
    images: [linkerd/controller]
    commands: [{name: linkerd, subcommands: [check, install, upgrade, viz, version]}]
