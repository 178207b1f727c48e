format: 1
rules:
  - id: juju.relation-missing
    kind: cause
    title: A relation that a charm requires was never made
    about: >-
      A charm blocks until its required endpoints are related. It shows the same message for a while in
      every deployment, before the relation's hooks have run, and some charms keep it when the relation
      exists and the other side has sent nothing. So it counts only on an idle unit, in a model that has
      stopped installing, with no relation of that name.
    uses: [juju]
    frequency: common
    explains: [juju.unit-stuck]
    proofs:
      - confidence: likely
        match:
          stuck:
            fact: juju.unit
            where: >-
              stuck.workload == 'blocked' && stuck.agent == 'idle' && stuck.message.matches(
              '(?i)(missing|need|needs|requires?|required|add|waiting (for|on)|awaiting|no)\\b.{0,60}\\b(relation(ship)?|integration)s?\\b|\\b(relation|integration)s?\\b.{0,60}\\b(missing|required|needed|not (found|established|created))|^(please )?(relate|integrate) |\\b(must be|not|to be) (related|integrated)\\b|^(cluster needs|connect) a |^missing:? .*(\\[|cos-agent|send-remote-write|logging-consumer)')
        unless_seen:
          made:
            fact: juju.relation
            join: {application: stuck.application, model: stuck.model}
            where: >-
              made.other != made.application && (
              made.endpoint in stuck.message.lowerAscii().replace('(', ' ').replace(')', ' ').replace(':', ' ').replace(',', ' ').replace('.', ' ').replace("'", ' ').split(' ')
              || !stuck.message.matches('[a-z]:[a-z]') && made.other in stuck.message.lowerAscii().replace('.', ' ').split(' ')
              || stuck.message.contains('certificate authority') && made.endpoint == 'certificates')
          deploying:
            fact: juju.unit
            join: {model: stuck.model}
            where: deploying.agent == 'allocating' || deploying.agent == 'executing' && deploying.workload != 'active'
          # The other side of a relation that exists may be unable to send its data.
          broken:
            fact: juju.unit
            join: {model: stuck.model}
            where: >-
              broken.application != stuck.application && broken.workload != 'active' && (
              stuck.message.contains('certificate') && broken.application.matches('easyrsa|vault|certificates')
              || stuck.message.startsWith('Waiting') && stuck.message.contains(broken.application))
        summary: '{stuck.name} is blocked and idle for want of a relation: "{stuck.message}".'
        subjects: ['application/{stuck.application}']
        nodes: []
      - confidence: likely
        match:
          app:
            fact: juju.application
            where: >-
              app.status == 'blocked' && app.message.matches('(?i)missing\\b.{0,60}\\b(relation|integration)|(relation|integration)s?\\b.{0,40}\\bmissing|^(please )?(relate|integrate) ')
        unless_seen:
          listed: {fact: juju.unit, join: {application: app.name}}
          made: {fact: juju.relation, join: {application: app.name}, where: made.other != app.name && app.message.contains(made.endpoint)}
          deploying: {fact: juju.application, where: "deploying.message.matches('(?i)^installing|waiting for machine|agent initiali')"}
        summary: '{app.name} is blocked for want of a relation: "{app.message}".'
        subjects: ['application/{app.name}']
        nodes: []
      - confidence: possible
        match:
          stuck:
            fact: juju.unit
            where: "stuck.workload in ['blocked', 'waiting'] && stuck.agent == 'idle' && stuck.message.matches('(?i)(missing|waiting for).{0,60}(relation|integration)|^relate ')"
        unless_seen:
          made: {fact: juju.relation, join: {application: stuck.application}, where: stuck.message.contains(made.endpoint)}
          deploying: {fact: juju.unit, where: "deploying.agent in ['allocating', 'executing'] && deploying.workload != 'active'"}
        summary: '{stuck.name} is idle and says "{stuck.message}".'
        subjects: ['application/{stuck.application}']
        nodes: []
    clues:
      - weight: 6
        match:
          stuck: {fact: juju.unit, where: "stuck.workload in ['blocked', 'waiting'] && stuck.message.matches('(?i)relat|integrat|waiting for')"}
        summary: '{stuck.name} says "{stuck.message}".'
    next:
      - command: juju status --relations
        why: The endpoint that the message names should have a row. If it has, look at the unit at its other end.
    fix:
      - >-
        Deploy an application that offers the endpoint named in the message, if the model has none, and relate the two with
        `juju integrate` (`juju add-relation` before Juju 3). `juju info` lists a charm's endpoints.
    links: [https://documentation.ubuntu.com/juju/3.6/howto/manage-relations/]
