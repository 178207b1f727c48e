format: 1
rules:
  - id: juju.charmhub-unreachable
    kind: cause
    title: The controller cannot reach Charmhub
    about: >-
      The controller, and not the client, asks Charmhub for charms and resources. It needs a route, a resolver
      and perhaps a proxy of its own; on Kubernetes its resolver is the cluster's DNS. Snaps are fetched by
      the units, from another store.
    frequency: rare
    uses: [juju]
    explains_in_subject: [dns.name-not-found, dns.server-failure, network.connection-timeout]
    message:
      patterns:
        - '(?:https://|lookup |dial tcp )api\.charmhub\.io\b.{0,240}(?<reason>i/o timeout|no such host|server misbehaving|connection (?:refused|timed out|reset by peer)|network is unreachable|no route to host|TLS handshake timeout|context deadline exceeded|[Tt]emporary failure in name resolution|Forbidden|Client\.Timeout)'
      unchecked: true
      printed_by: [juju, api-server, controller, terraform]
      # An offline controller fails its daily check for newer revisions, to no harm.
      where: it.pasted && !it.text.contains('revision-updater')
      summary: Juju gets no answer from api.charmhub.io ({it.reason}).
      nodes: []
      fires_on:
        - 'ERROR resolving with preferred channel: Post "https://api.charmhub.io/v2/charms/refresh": dial tcp 203.0.113.9:443: i/o timeout'
      near_misses: ['ERROR selecting releases: charm or bundle not found for channel "9/stable"']
    next:
      - {command: 'juju ssh -m controller 0 curl -sSI -m 10 https://api.charmhub.io', why: It tries the path from the controller.}
    fix:
      - Open the path from the controller, or give it a proxy with `juju model-config -m controller juju-https-proxy=<url>`.
      - On Kubernetes, see that the cluster's DNS resolves outside names.
    links: ['https://documentation.ubuntu.com/juju/latest/howto/manage-your-juju-deployment/set-up-your-juju-deployment-offline']
