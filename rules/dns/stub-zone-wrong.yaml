format: 1
views:
  - id: coredns.plugin.denying_template
    about: A template in a Corefile that answers with a code of its own for every type of query, or for addresses.
    fact: coredns.plugin
    where: "it.name == 'template' && 'rcode' in it.options && !('answer' in it.options) && it.text.matches(r'template \\w+ (ANY|A) \\S*[a-z]')"
  - id: coredns.plugin.closed_hosts
    about: A `hosts` block for every name, which does not fall through.
    fact: coredns.plugin
    where: "it.name == 'hosts' && it.zone == '.' && size(it.options) > 0 && !('fallthrough' in it.options) && it.text.matches(r'hosts( /\\S+)? *[{]')"
rules:
  - id: dns.stub-zone-wrong
    kind: cause
    title: A block of the Corefile sends some names to the wrong place
    about: >-
      A server block for a zone, or a template, hosts or rewrite entry, takes its names away from the usual
      path. If it is out of date or too wide, only those names fail, and all others resolve.
    frequency: rare
    explains: [dns.name-not-found, dns.server-failure, dns.upstream-timeout]
    proofs:
      - confidence: likely
        match:
          template: coredns.plugin.denying_template
          failure: {fact: dns.lookup_failed.answered, where: "('.' + failure.name).contains('.' + template.text.find(r'template \\w+ \\w+ (\\S*[a-z])')) || template.text.contains(' ' + failure.name + '.')"}
        summary: A template in the Corefile answers for {failure.name} with an error.
        nodes: []
      - confidence: likely
        match:
          template: coredns.plugin.denying_template
          lookup: {fact: probe.lookup.denied, where: "('.' + lookup.name).contains('.' + template.text.find(r'template \\w+ \\w+ (\\S*[a-z])')) || template.text.contains(' ' + lookup.name + '.')"}
        summary: A template in the Corefile answers for {lookup.name} with an error.
        nodes: []
      - confidence: likely
        match:
          stub: &stub {fact: coredns.forward, where: "stub.zone.matches('[a-z]') && !stub.node_local && !stub.zone.endsWith('arpa')"}
          query: {fact: coredns.query_failed.of_client, join: {upstream: stub.ip}, where: query.pasted || query.count > 5}
        unless_seen:
          general: {fact: coredns.query_failed.of_client, where: "!general.name.contains(stub.zone)"}
        summary: The Corefile sends {stub.zone} to {stub.ip}, which does not answer.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          stub: *stub
          lookup: {fact: probe.lookup, where: "lookup.outcome != 'answered' && ('.' + lookup.name).contains('.' + stub.zone)"}
        summary: "{lookup.name} fails, and the Corefile sends its zone to {stub.target}."
        nodes: []
      - confidence: possible
        weight: 8
        match:
          stub: *stub
          failure: {fact: dns.lookup_failed, where: "('.' + failure.name).contains('.' + stub.zone)"}
        summary: "{failure.name} fails, and the Corefile sends its zone to {stub.target}."
        nodes: []
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          template: {fact: coredns.plugin.denying_template, where: "template.text.matches(r'svc\\.cluster\\.local( |$)') && !template.text.contains('cluster.local.')"}
        summary: A template in the Corefile denies names of Services.
        nodes: []
      - confidence: likely
        match:
          stub: *stub
          lookup: {fact: probe.lookup, where: "lookup.outcome in ['servfail', 'nxdomain', 'refused', 'timeout'] && ('.' + lookup.name).contains('.' + stub.zone)"}
          other: {fact: probe.lookup.answered, where: "!other.name.contains(stub.zone) && other.server == lookup.server || other.name == lookup.name && other.server != stub.ip && other.server != lookup.server"}
        summary: "{lookup.name} fails where another lookup works, and the Corefile sends its zone to {stub.target}."
        nodes: []
      - confidence: likely
        match:
          hosts: coredns.plugin.closed_hosts
          failure: symptom.dns.server-failure
        summary: &closed The Corefile's `hosts` block has no `fallthrough`, so every name that it does not list fails.
        nodes: []
      - confidence: possible
        weight: 8
        match: {hosts: coredns.plugin.closed_hosts, report: paste.report}
        summary: *closed
        nodes: []
      - confidence: possible
        weight: 8
        match:
          entry: &entry {fact: coredns.plugin, where: "entry.name in ['rewrite', 'template']"}
          failure: {fact: dns.lookup_failed.answered, where: "failure.name.contains('.') && entry.text.contains(' ' + failure.name)"}
        summary: "{failure.name} fails, and the Corefile has a {entry.name} entry for it."
        nodes: []
      - confidence: possible
        weight: 8
        match:
          entry: *entry
          lookup: {fact: probe.lookup.denied, where: "lookup.name.contains('.') && entry.text.contains(' ' + lookup.name)"}
        summary: "{lookup.name} fails, and the Corefile has a {entry.name} entry for it."
        nodes: []
    clues:
      - weight: -3
        match:
          other: symptom
        summary: No block is seen to cover the failing name.
    next:
      - {command: 'kubectl -n %{DNS_NAMESPACE} get configmap %{COREDNS} -o yaml', why: 'Look for a block, template, hosts or rewrite entry that covers the name.'}
    fix:
      - Correct that block's servers or zone, or remove it.
      - "%{COREFILE_IS_MANAGED}"
    links: [https://kubernetes.io/docs/tasks/administer-cluster/dns-custom-nameservers/]
