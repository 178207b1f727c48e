format: 1
rules:
  - id: service.api-endpoints-wrong
    kind: cause
    title: The kubernetes Service lists an API server address that pods cannot use
    about: >-
      Each API server puts its advertised address into the Endpoints of the kubernetes Service. If one is
      of the wrong interface, or belongs to a former control plane node that still runs, that share of
      pods' requests fails while kubectl works. Managed control planes rightly have addresses of no Node.
    frequency: rare
    explains: [service.api-unreachable]
    proofs:
      - confidence: likely
        match:
          harm: symptom.service.api-unreachable
          api: &api {fact: k8s.endpoints.some_api_server}
          member: {fact: k8s.node, where: member.control_plane && member.internal_ip in api.ready}
        list: &known
          inside: {fact: k8s.node, value: inside.internal_ip}
          outside: {fact: k8s.node, value: outside.external_ip}
        where: "api.ready.exists(a, !(a in inside) && !(a in outside))"
        unless:
          unaddressed: {fact: k8s.node, where: unaddressed.control_plane && !has(unaddressed.internal_ip)}
        summary: The kubernetes Service leads to {api.ready}, and not all of those belong to a Node.
        nodes: []
        subjects: [service/default/kubernetes]
      - confidence: possible
        weight: 6
        match:
          harm: symptom.service.api-unreachable
          api: *api
          member: {fact: k8s.node, where: member.control_plane && has(member.internal_ip)}
        list: *known
        where: "api.ready.exists(a, !(a in inside))"
        summary: The kubernetes Service leads to {api.ready}, and the control plane node {member.name} has {member.internal_ip}.
        nodes: []
        subjects: [service/default/kubernetes]
      - confidence: likely
        match:
          api: {fact: k8s.endpoints.several_api_servers, where: api.pasted}
          member: {fact: k8s.node, where: member.control_plane && member.internal_ip in api.ready}
          report: paste.report
        list: *known
        where: "api.ready.exists(a, !(a in inside) && !(a in outside))"
        unless:
          unaddressed: {fact: k8s.node, where: unaddressed.control_plane && !has(unaddressed.internal_ip)}
        summary: The kubernetes Service leads to {api.ready}, and not all of those belong to a Node.
        nodes: []
        subjects: [service/default/kubernetes]
      - confidence: possible
        weight: 7
        match:
          api: {fact: k8s.endpoints.several_api_servers, where: api.pasted}
          report: paste.report
        where: "api.ready.exists(a, api.ready.exists(b, !a.network(16).containsIP(b)))"
        summary: The kubernetes Service leads to {api.ready}, which lie in different networks.
        nodes: []
        subjects: [service/default/kubernetes]
    clues:
      - weight: -2
        match:
          other: symptom
        summary: Its Endpoints are not seen to hold a stray address.
    next:
      - {command: kubectl -n default get endpoints kubernetes; kubectl get nodes -o wide, why: Each address must be that of a live API server which every node reaches.}
    fix:
      - Correct `--advertise-address` of the API server that has the wrong one, or stop the one that should no longer run. The Endpoints then mend themselves; editing them does not last.
    links: ['https://kubernetes.io/docs/reference/command-line-tools-reference/kube-apiserver/']
