format: 1
rules:
  - id: etcd.version-jump
    kind: cause
    title: etcd's data is from a version that this binary cannot follow
    about: >-
      etcd moves one minor version at a time, and goes back only by its downgrade procedure. 3.6 also refuses data
      that was written through the v2 API. The files are not damaged, and the former version still reads them.
    frequency: rare
    explains: [etcd.unhealthy]
    afflicts: [etcd]
    explains_in_subject: [pod.crash-loop]
    explains_on_node: [control-plane.restarting]
    instead_of: [etcd.data-corrupt]
    message:
      patterns:
        - '(?<reason>cluster cannot be downgraded(?: \([^)]{1,120}\))?)'
        - '(?<reason>invalid downgrade; server version is lower than determined cluster version)'
        - '(?<reason>illegal v2store content|detected disallowed custom content in v2store)'
        - '(?<reason>incompatible with current running cluster)'
        - '(?:discovery failed|[Ff]ailed to validate (?:storage )?schema).{0,120}(?<reason>version "3\.\d+\.\d+" is not supported)'
      cleared_by: [etcd.serving]
      source: [etcd-io/etcd server/etcdserver/version/downgrade.go, etcd-io/etcd server/etcdserver/bootstrap.go, etcd-io/etcd server/storage/util.go, etcd-io/etcd etcdserver/membership/cluster.go, etcd-io/etcd server/storage/schema/schema.go]
      printed_by: [etcd]
      summary: "etcd on {it.node ?? a node} will not start: {it.reason}."
      fires_on:
        - '{"level":"panic","ts":"2024-03-04T10:15:01.000Z","caller":"version/downgrade.go:49","msg":"invalid downgrade; server version is lower than determined cluster version","current-server-version":"3.5.12","determined-cluster-version":"3.6"}'
      near_misses:
        - '{"level":"info","ts":"2024-03-04T10:15:01.000Z","msg":"updated cluster version","from":"3.4","to":"3.5"}'
    clues:
      - weight: -4
        match:
          failing: symptom
        unless_seen:
          own: etcd.version_jump
        summary: Its own message is not seen.
    next:
      - {command: "%{ETCD_STATUS}", why: It shows the versions of the members that run.}
    fix:
      - Start the member with the version that last ran on its data. Then move one minor version at a time, and before 3.6 clear what `etcdutl check v2store` reports.
    links: [https://etcd.io/docs/v3.6/upgrades/upgrade_3_6/]
