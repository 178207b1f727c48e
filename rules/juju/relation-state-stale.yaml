format: 1
rules:
  - id: juju.relation-state-stale
    kind: cause
    title: A unit's saved state names a relation that is gone
    about: >-
      Some releases of Juju keep a removed relation in a unit's state. Its agent then fails at every start,
      before any hook runs, so `juju resolved` changes nothing.
    frequency: rare
    uses: [juju]
    explains_in_subject: [juju.unit-stuck, juju.agent-lost]
    message:
      patterns:
        - 'resolver loop error: unknown relation: (?<relation>\d+)'
        - 'cannot create relation state tracker: .{0,80}relation (?<relation>\d+)'
      source: [canonical/hotsos hotsos/defs/scenarios/juju/bugs/lp1895040.yaml, canonical/hotsos hotsos/defs/scenarios/juju/bugs/lp1910958.yaml]
      printed_by: [juju, unit]
      summary: The agent of {it.unit ?? a unit} stops at relation {it.relation}, which no longer exists.
      fires_on: ['2024-03-04 10:15:01 ERROR juju.worker.uniter agent.go:31 resolver loop error: unknown relation: 14']
      near_misses: ['2024-03-04 10:15:01 INFO juju.worker.uniter.relation statetracker.go:158 unknown relation 14 resolving next op']
    next:
      - {command: juju status --relations, why: It shows the relations that exist and each agent's version.}
    fix:
      - Upgrade the controller and the model to the latest release of their series, and restart the unit's agent.
    links: ['https://documentation.ubuntu.com/juju/3.6/reference/relation/']
