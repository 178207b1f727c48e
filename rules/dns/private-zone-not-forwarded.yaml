format: 1
views:
  - id: coredns.forward.to_public
    about: The Corefile's default resolver is a public one.
    fact: coredns.forward
    where: it.zone == '.' && it.from == '.' && !it.ip.isPrivate() && !it.ip.isLoopback() && !it.ip.isLinkLocalUnicast() && string(it.ip) != '168.63.129.16'
  - id: dns.lookup_failed.of_site
    about: The cluster's DNS denies a name that looks like a site's own.
    fact: dns.lookup_failed.answered
    where: >-
      it.name.matches(r'[.](lan|corp|home|internal|intranet|intra|private|localdomain|home[.]arpa|local)[.]?$|[.](corp|internal|intranet)[.]')
      && !it.name.matches('[.]svc([.]|$)|cluster[.]local|(docker|minikube|google)[.]internal') && it.reason != 'server misbehaving'
facts:
  - id: host.name_known
    about: A name that a node resolves, from `getent` or `resolvectl query`.
    from:
      command: [getent hosts ..., getent ahosts ..., getent ahostsv4 ..., resolvectl query ...]
      rows:
        - '^(?<ip>\d+\.\d+\.\d+\.\d+)\s+(?:STREAM\s+)?(?<name>[a-z][\w-]*\.[\w.-]+)'
        - '^(?<name>[a-z][\w-]*\.[\w.-]+): (?<ip>\d+\.\d+\.\d+\.\d+)'
    fields: {ip: address}
    lists: false
    samples:
      - {command: getent hosts git.example.org, text: 10.6.0.9   git.example.org, facts: [{name: git.example.org, ip: 10.6.0.9}]}
rules:
  - id: dns.private-zone-not-forwarded
    kind: cause
    title: The cluster's DNS asks resolvers that do not know the site's names
    about: >-
      A node may know a name from its hosts file, or from a resolver that is set for one link or VPN.
      CoreDNS sees neither, and some distributions send it to public resolvers. Those answer that the name
      does not exist, while public names and Services resolve. A time-out is another fault.
    frequency: rare
    explains: [dns.name-not-found]
    proofs:
      - confidence: likely
        match:
          denied: &denied {fact: probe.lookup, where: "denied.outcome == 'nxdomain' && denied.name.contains('.') && !denied.name.matches('[.]svc([.]|$)|cluster[.]local|^kubernetes')"}
          cluster: {fact: address.role.cluster_dns, join: {ip: denied.server}, where: cluster.ip == denied.server}
          known: {fact: probe.lookup.answered, join: {name: denied.name}, where: "known.server != denied.server && known.addresses.exists(a, a.isPrivate())"}
        unless_seen:
          own: {fact: address.role, join: {ip: known.server}, where: "own.role in ['pod', 'dns-service']"}
          stub: {fact: coredns.forward, where: "stub.zone.matches('[a-z]') && denied.name.contains(stub.zone)"}
        summary: "{known.server} knows {denied.name}, and the cluster's DNS says that it does not exist."
        nodes: []
      - confidence: likely
        match:
          failure: {fact: dns.lookup_failed.answered, where: "failure.name.contains('.') && !failure.name.matches('[.]svc([.]|$)|cluster[.]local')"}
          cluster: {fact: address.role.cluster_dns, join: {ip: failure.server}, where: cluster.ip == failure.server}
          entry: {fact: host.hosts_entry, join: {name: failure.name}, where: "!has(entry.pod) && !entry.ip.isLoopback()"}
        where: failure.reason == 'no such host'
        summary: "{failure.name} stands in a node's hosts file, which the cluster's DNS does not read."
        nodes: []
      - confidence: likely
        match:
          failure: {fact: dns.lookup_failed.of_site, where: failure.pasted || failure.count > 5}
          public: coredns.forward.to_public
        unless_seen:
          stub: {fact: coredns.forward, where: "failure.name.contains(stub.zone) && stub.zone != '.' || failure.name.contains(stub.from) && stub.from != '.'"}
          host: {fact: address.role, join: {ip: failure.server}, where: "host.ip == failure.server && !(host.role in ['dns-service', 'node-local-dns'])"}
        summary: CoreDNS asks the public resolver {public.ip} for {failure.name}, a name of the site's own.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          failure: {fact: dns.lookup_failed.of_site, where: failure.pasted || failure.count > 5}
          cluster: {fact: address.role.cluster_dns, join: {ip: failure.server}, where: cluster.ip == failure.server}
        summary: The cluster's DNS does not know {failure.name}, which looks like a name of the site's own.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          denied: *denied
          cluster: {fact: address.role.cluster_dns, join: {ip: denied.server}, where: cluster.ip == denied.server}
        where: denied.name.matches(r'[.](lan|corp|home|internal|intranet|localdomain|local)[.]?$|[.](corp|internal)[.]')
        summary: The cluster's DNS does not know {denied.name}, which looks like a name of the site's own.
        nodes: []
      - confidence: likely
        match:
          denied: *denied
          cluster: {fact: address.role.cluster_dns, join: {ip: denied.server}, where: cluster.ip == denied.server}
        optional:
          known: {fact: host.name_known, where: "known.name == denied.name && !has(known.pod) && known.ip.isPrivate()"}
          entry: {fact: host.hosts_entry, where: "entry.name == denied.name && !has(entry.pod) && !entry.ip.isLoopback()"}
          lookup: {fact: probe.lookup.answered, where: "lookup.name == denied.name && has(denied.pod) && !has(lookup.pod) && !has(lookup.server) && lookup.addresses.exists(a, a.isPrivate())"}
          public: coredns.forward.to_public
        where: has(known.name) || has(lookup.name) || has(entry.name) || has(public.ip) && denied.name.matches(r'[.](lan|corp|home|internal|intranet|localdomain|home[.]arpa)[.]?$|[.](corp|internal)[.]')
        unless_seen:
          stub: {fact: coredns.forward, where: "stub.zone.matches('[a-z]') && denied.name.contains(stub.zone)"}
        summary: "{denied.name} is a name of the site's own, and the cluster's DNS says that it does not exist."
        nodes: []
      - confidence: likely
        match:
          failure: {fact: dns.lookup_failed.answered, where: "failure.pasted && failure.name.contains('.') && !failure.name.matches('[.]svc([.]|$)|cluster[.]local') && !failure.reason.matches('misbehaving|Temporary|AGAIN|again') && !failure.component.orValue('').matches('kubelet|containerd|crio|docker')"}
        optional:
          cluster: {fact: address.role.cluster_dns, where: cluster.ip == failure.server}
          known: {fact: host.name_known, where: "known.name == failure.name && !has(known.pod) && known.ip.isPrivate()"}
          entry: {fact: host.hosts_entry, where: "entry.name == failure.name && !has(entry.pod) && !entry.ip.isLoopback()"}
          lookup: {fact: probe.lookup.answered, where: "lookup.name == failure.name && !has(lookup.pod) && (lookup.server != failure.server).orValue(true) && lookup.addresses.exists(a, a.isPrivate())"}
        where: (has(cluster.ip) || has(failure.pod) && !has(failure.server)) && (has(known.name) || has(entry.name) || has(lookup.name))
        unless_seen:
          stub: {fact: coredns.forward, where: "stub.zone.matches('[a-z]') && failure.name.contains(stub.zone)"}
          broken: probe.lookup.api_name_failed
          silent: symptom.dns.timeout
        summary: A node knows {failure.name}, and the cluster's DNS does not.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          denied: *denied
          domain: {fact: host.resolved_domain, where: "denied.name.endsWith(domain.domain.replace('~', '')) && domain.domain.contains('.') && size(domain.domain) > 3"}
        summary: The node sends {domain.domain} to a resolver of one link, which the cluster's DNS does not ask for {denied.name}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          failure: {fact: dns.lookup_failed.answered, where: "failure.pasted && !failure.name.contains('.svc')"}
          domain: {fact: host.resolved_domain, where: "failure.name.endsWith(domain.domain.replace('~', '')) && domain.domain.contains('.') && size(domain.domain) > 3"}
        summary: The node sends {domain.domain} to a resolver of one link, which the cluster's DNS does not ask for {failure.name}.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          own: {fact: host.resolved_server, where: own.pasted && own.ip.isPrivate()}
          public: {fact: host.resolved_server, join: {node: own.node}, where: "public.device != own.device && !public.ip.isPrivate()"}
          failure: symptom.dns.name-not-found
        summary: The node asks {own.ip} over {own.device} beside the public {public.ip}, and CoreDNS does not choose between them by name.
        nodes: []
    next:
      - {command: resolvectl query <name>; grep <name> /etc/hosts, node: node, not_for: [talos], why: It shows where the node gets the name from.}
      - {command: 'kubectl -n %{DNS_NAMESPACE} get configmap %{COREDNS} -o yaml', why: Its forward lines show whom CoreDNS asks.}
    fix:
      - Add a server block for the site's zone to the Corefile, which forwards to the site's resolver. For a few names, a `hosts` block with `fallthrough` will do.
      - "%{COREFILE_IS_MANAGED}"
    links: [https://kubernetes.io/docs/tasks/administer-cluster/dns-custom-nameservers/]
