format: 1
signals:
  - id: juju.hook_failed
    patterns: ['hook "(?<hook>[a-z0-9_-]+)" (?:\(via [^)]*\) )?failed']
rules:
  - id: juju.unit-stuck
    kind: symptom
    title: A Juju unit does not become active
    proofs:
      - match:
          stuck:
            fact: juju.unit
            where: stuck.workload in ['blocked', 'error'] || stuck.workload in ['waiting', 'maintenance'] && stuck.agent == 'idle'
        summary: "Unit {stuck.name} is {stuck.workload}: {stuck.message ?? no message}"
        subjects: ['unit/{stuck.name}']
      - match:
          failure: juju.hook_failed
        unless_seen:
          listed: {fact: juju.unit, join: {unit: failure.unit}}
        summary: The {failure.hook} hook of {failure.unit ?? a unit} fails.
