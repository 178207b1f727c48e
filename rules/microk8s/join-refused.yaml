format: 1
rules:
  - id: microk8s.join-refused
    kind: cause
    title: MicroK8s's cluster agent refuses a join
    about: >-
      A token from `microk8s add-node` works once, and the node that gave it must resolve the joining node's name to
      the address that it connects from. The agent on port 25000 has answered; a timeout there is a filter.
    frequency: common
    uses: [microk8s]
    message:
      patterns:
        - '(?:Connection failed\.|Failed to join cluster\.) (?<reason>[Ii]nvalid token|[Nn]ot possible to join|[Tt]he (?:joining node has|port of the cluster agent)[^.]{1,60}|[Jj]oining this MicroK8s cluster requires \S+ authentication)'
        - '(?<reason>[Tt]he hostname \S+ of the joining node does not resolve to the IP(?: "[^"]+")?)'
        - 'Joining cluster failed\. (?<reason>Could not verify the identity of \S+|Fingerprint too short)'
        - '^Connection failed\. (?<reason>[A-Za-z].{4,200}) \([45]\d\d\)\.?$'
      source: [canonical/microk8s scripts/wrappers/join.py, canonical/microk8s-cluster-agent pkg/api/v2/join.go]
      unchecked: true
      printed_by: [microk8s, cluster-agent]
      where: it.pasted
      summary: "The join is refused: {it.reason}"
      fires_on:
        - 'Connection failed. Invalid token (500).'
        - 'Connection failed. The hostname (w1) of the joining node does not resolve to the IP "10.0.0.11". Refusing join (400).'
      near_misses: ['Contacting cluster at 10.0.0.10']
    next:
      - {command: getent hosts <joining node>, why: "On the node that gave the token, it must print the joining node's address."}
    fix:
      - Put the joining node's name and address in DNS or in /etc/hosts of the other nodes. Run `microk8s add-node` for a new token, and use the whole line that it prints.
    links: ['https://github.com/canonical/microk8s-cluster-agent/blob/main/pkg/api/v2/join.go']
