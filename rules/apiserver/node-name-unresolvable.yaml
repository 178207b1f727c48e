format: 1
rules:
  - id: apiserver.node-name-unresolvable
    kind: cause
    title: The API server or metrics-server dials nodes by a name that DNS lacks
    about: >-
      By default both prefer a Node's host name to its address. Where no DNS server knows that name, logs, exec and
      metrics fail while the nodes are ready. The resolver does answer; one that times out is a fault of DNS.
    frequency: rare
    explains: [kubelet.api-failing, apiserver.aggregated-api-down]
    explains_in_subject: [dns.name-not-found, dns.server-failure, pod.not-ready, pod.probe-failing]
    afflicts: [metrics-server]
    message:
      patterns:
        - 'error dialing backend: dial tcp:? lookup (?<name>%{NAME})(?: on \S+)?: (?:no such host|server misbehaving|Temporary failure|Try again|Name or service not)'
        - ':1025[05]/\S* dial tcp: lookup (?<name>%{NAME})(?: on \S+)?: (?:no such host|server misbehaving|Temporary failure|Try again|Name or service not)'
        - '(?:Failed to scrape node|unable to fetch metrics from (?:Kubelet|node)).{0,200} lookup (?<name>%{NAME})(?: on \S+)?: no such host'
      refines: [dns.lookup_failed]
      source: ['binary kube-apiserver 1.34.3', kubernetes-sigs/metrics-server pkg/scraper/scraper.go]
      printed_by: [kubectl, apiserver, metrics-server, oc]
      summary: The kubelet of {it.name} is dialled by that name, which does not resolve.
      nodes: []
      fires_on:
        - 'Error from server: error dialing backend: dial tcp: lookup w1 on 10.0.0.2:53: no such host'
        - 'Error from server: Get "https://w1:10250/containerLogs/shop/web-0/web": dial tcp: lookup w1 on 127.0.0.53:53: server misbehaving'
        - 'E0304 10:15:01.000000       1 scraper.go:149] "Failed to scrape node" err="Get \"https://w1:10250/metrics/resource\": dial tcp: lookup w1 on 10.96.0.10:53: no such host" node="w1"'
      near_misses:
        - 'Error from server: error dialing backend: dial tcp 10.0.0.11:10250: i/o timeout'
    next:
      - {command: kubectl get nodes -o wide, why: Each node needs an internal address to be dialled by.}
    fix:
      - Set `--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname` on whichever fails, the API server or metrics-server. Or add the nodes' names to DNS.
    links: [https://kubernetes.io/docs/reference/command-line-tools-reference/kube-apiserver/]
