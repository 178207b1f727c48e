format: 1
signals:
  - id: juju.nothing_to_boot
    patterns:
      - '(?<reason>no matching agent binaries available)'
      - '(?<reason>no metadata for "[^"]+" images in \S+)'
      - '(?<reason>no image metadata found)'
      - '(?<reason>no "[^"]+" images in \S+) with arch'
      - '(?<reason>index file has no data for (?:cloud|product))'
    unchecked: true
rules:
  - id: juju.image-or-agent-not-found
    kind: cause
    title: Juju finds no image or agent for the machine's base
    about: >-
      Juju looks up images and its own agent in simplestreams metadata. A private cloud has none until somebody
      publishes it, and an airgapped controller cannot fetch the public one. The cloud may have plenty of machines.
    frequency: rare
    uses: [juju]
    explains: [juju.machine-stuck]
    proofs:
      - confidence: likely
        match:
          failure: juju.nothing_to_boot
        summary: "Juju cannot start a machine: {failure.reason}."
        nodes: []
      - confidence: likely
        match:
          stuck: {fact: juju.machine, where: "stuck.message.matches('no matching (agent binaries|image found)|no .* images in |no image metadata')"}
        summary: "Machine {stuck.id} does not start: {stuck.message}"
        nodes: []
        subjects: ['machine/{stuck.id}']
    next:
      - {command: juju model-config | grep -E 'metadata-url|stream', why: Its metadata URLs and streams say where Juju looks.}
    fix:
      - Publish metadata for that base, architecture and region, and name it in `image-metadata-url` or `agent-metadata-url`. Then run `juju retry-provisioning <machine>`.
    links: ['https://documentation.ubuntu.com/juju/latest/reference/metadata']
