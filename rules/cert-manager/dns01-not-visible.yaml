format: 1
signals:
  - id: cert_manager.dns01_failed
    patterns:
      - '(?<reason>DNS record for "(?<domain>[^" ]+)" not yet propagated)'
      - 'Waiting for (?:DNS|dns)-01 challenge propagation: (?<reason>.{1,160})'
      - '(?<reason>Could not (?:find the SOA record in the DNS tree|determine the zone for).{0,120})'
      - '(?<reason>DNS problem: \w+ looking up TXT for _acme-challenge\.(?<domain>%{NAME}))'
      - '(?<reason>(?:No TXT record|Incorrect TXT record .{1,100}) found at _acme-challenge\.(?<domain>%{NAME}))'
    cleared_by: [cert_manager.issued]
    source:
      - cert-manager/cert-manager pkg/issuer/acme/dns/dns.go
      - cert-manager/cert-manager pkg/issuer/acme/dns/util/cache.go
      - cert-manager/cert-manager pkg/controller/acmechallenges/readiness.go
      - letsencrypt/boulder bdns/problem.go
      - letsencrypt/boulder va/dns.go
  - id: cert_manager.present_failed
    patterns:
      - 'Error presenting challenge: (?<reason>.{1,200})'
      - '(?<reason>(?:while querying the Cloudflare API|Found no Zones for domain|failed to (?:change Route 53 record set|determine Route 53 hosted zone)|No matching GoogleCloud domain|error instantiating [a-z0-9 ]+ challenge solver).{0,160})'
    cleared_by: [cert_manager.issued]
    source:
      - cert-manager/cert-manager pkg/controller/acmechallenges/sync.go
      - cert-manager/cert-manager pkg/issuer/acme/dns/dns.go
      - cert-manager/cert-manager pkg/issuer/acme/dns/cloudflare/cloudflare.go
      - cert-manager/cert-manager pkg/issuer/acme/dns/route53/route53.go
      - cert-manager/cert-manager pkg/issuer/acme/dns/clouddns/clouddns.go
rules:
  - id: cert-manager.dns01-not-visible
    kind: cause
    title: The DNS-01 record is not written or not seen
    about: >-
      cert-manager finds the zone, writes a TXT record through the provider, and asks the zone's own
      servers for it. Bad credentials stop the writing. A private zone of the same name, or a firewall on
      port 53, hides a record that exists. A wait of a few minutes is usual.
    frequency: common
    explains: [cert-manager.certificate-not-ready, ingress.tls-secret-unusable]
    proofs:
      - confidence: likely
        match:
          check: {fact: cert_manager.dns01_failed, where: check.pasted || check.count >= 60}
        summary: "The DNS-01 check fails: {check.reason}"
        nodes: []
      - confidence: likely
        match:
          # An HTTP-01 challenge is presented by making a pod, a Service and a route.
          refusal: {fact: cert_manager.present_failed, where: "(refusal.pasted || refusal.count > 2) && !refusal.reason.matches('(?i)pods|ingress|services |httproute|webhook \"|cm-acme-http') && !refusal.text.matches('(?i)clean(ing)? ?up')"}
        summary: "The record cannot be written: {refusal.reason}"
        nodes: []
      - confidence: likely
        match:
          step: {fact: cert_manager.acme_step, where: "step.reason.matches('(?i)dns-01 challenge propagation: ')"}
        unless_seen:
          young: {fact: capture, where: "!step.pasted && young.time - step.created < 900"}
        summary: "The challenge for {step.domain ?? a name} does not pass: {step.reason}"
        subjects: ['challenge/{step.namespace}/{step.name}']
      - confidence: likely
        match:
          step: {fact: cert_manager.acme_step, where: "step.method.lowerAscii() == 'dns-01' && step.state == 'pending' && !step.presented.orValue(false) && step.reason != ''"}
        unless_seen:
          young: {fact: capture, where: "!step.pasted && young.time - step.created < 900"}
        summary: "The record for {step.domain ?? a name} is not written: {step.reason}"
        subjects: ['challenge/{step.namespace}/{step.name}']
    ruled_out:
      - match:
          other: cert_manager.http01_failed
        summary: The challenge is one of HTTP.
    next:
      - {command: 'dig +short TXT _acme-challenge.<domain> @1.1.1.1', why: It shows whether the record exists in public.}
      - {command: 'kubectl describe challenges -A', why: Its events hold the provider's answer.}
    fix:
      - If there is no record, correct the provider's credentials and the zone in the issuer.
      - If there is one, start cert-manager with `--dns01-recursive-nameservers-only` and a public resolver in `--dns01-recursive-nameservers`.
    links: ['https://cert-manager.io/docs/troubleshooting/acme/#dns01-troubleshooting']
